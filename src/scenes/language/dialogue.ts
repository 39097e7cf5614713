// The commands that show words and wait for the player.
import { allOf, apply, constant, type Expr, get } from "../../kernel/expression/expr.ts";
import { takenKey } from "../../kernel/state.ts";
import type { Json, JsonObject } from "../../kernel/value.ts";
import type { Text } from "../../kernel/vocabulary/text.ts";
import type { Move } from "../../rules/move.ts";
import { labelId } from "../ids.ts";
import type { Wait } from "../registry.ts";
import type { Statement } from "./statement.ts";
import type { Command, Unit } from "./unit.ts";

const SIDES = ["first", "second"];
const SPEECH = ["key", ...SIDES, "hide_color"];
const LINE = [...SPEECH, "wait"];
const OPTION = ["key", "goto", "if", "once", "locked"];
const AVATARS = ["avatars"];

const CONTINUE: Text = [{ key: "ui/continue", parts: ["Continue"] }];
const NO_EFFECTS: Move["effects"] = [];
const ADVANCE = { advance: true };

function speech(statement: Statement, unit: Unit, kind: Wait | undefined): { text: Text; extras: JsonObject } {
  const extras: Record<string, Json | undefined> = kind ? { kind } : {};
  for (const side of SIDES) {
    const token = statement.param(side);
    if (!token?.text) continue;
    extras[side] = token.text;
    unit.shop.checkAsset("texture", AVATARS, token.text, () => statement.at(token));
  }
  if (statement.flag("hide_color", false)) extras.hide_color = true;
  return { text: unit.text(statement, statement.words(), statement.command !== "text"), extras };
}

/** Whose portrait a script shows first. Of two, the right one is whom the player meets. */
export function speakerIn(statements: readonly Statement[]): string {
  for (const statement of statements) {
    const portrait = statement.param("second")?.text || statement.param("first")?.text;
    if (portrait) return portrait.split("/", 1)[0] as string;
  }
  return "";
}

export const line: Command = (statement, unit) => {
  statement.allow(LINE);
  const waits = statement.flag("wait", true);
  if (waits) unit.layout.settle();
  const { text, extras } = speech(statement, unit, waits ? "line" : undefined);
  unit.layout.show(unit.lineId(statement), (route) =>
    waits
      ? { text, extras, choices: [{ id: "continue", text: CONTINUE, effects: NO_EFFECTS, route, extras: ADVANCE }] }
      : { text, extras, exit: route },
  );
};

/** An option's id is its label. A later one with that label has it only while the earlier ones are not shown. */
function sharingLabel(option: Move, twins: readonly Move[]): Move[] {
  const tests = twins.map(({ visible, when, locked }) => allOf([visible, locked ? undefined : when]));
  if (!twins[0] || tests.includes(undefined)) return [option];
  const outranked = apply("or", ...(tests as Expr[]));
  return [
    { ...option, id: twins[0].id, visible: allOf([option.visible, apply("not", outranked)]) },
    { ...option, visible: allOf([option.visible, outranked]) },
  ];
}

/** `earlier` holds the options above it, by label. */
function readOption(statement: Statement, unit: Unit, earlier: Map<string, Move[]>): Move[] {
  statement.allow(OPTION, Infinity, true);
  const bare = statement.positional.find(({ text, quoted }) => !quoted && text.startsWith(":"));
  const label = unit.label(statement, statement.arrow ?? statement.param("goto") ?? bare);
  if (label === undefined) return [];
  const twins = earlier.get(label) ?? [];
  const id = twins.length === 0 ? label : `${label}~${twins.length + 1}`;
  const token = statement.words(
    0,
    statement.positional.filter((other) => other !== bare),
  );
  const reason = statement.param("locked");
  // Kept by script and label, so that rewording the prompt does not bring a spent option back.
  const taken = statement.flag("once", false) ? takenKey(unit.id, id) : undefined;
  const option: Move = {
    id,
    text: unit.text(statement, token, true),
    visible: taken === undefined ? undefined : apply("eq", get("taken", taken), constant(0)),
    when: unit.condition(statement, statement.param("if")),
    locked: reason && unit.aside(statement, reason),
    effects: taken === undefined ? [] : [{ op: "set", table: "taken", key: taken, value: constant(1) }],
    route: { goto: labelId(unit.id, label) },
  };
  const moves = sharingLabel(option, twins);
  earlier.set(label, twins);
  twins.push(option);
  return moves;
}

export const select: Command = (statement, unit) => {
  statement.allow(SPEECH);
  const id = unit.lineId(statement);
  const choices: Move[] = [];
  const earlier = new Map<string, Move[]>();
  let option = unit.next("option");
  if (!option) return statement.report("ignored-command", 'no "option" follows this "select", so it is left out.');
  for (; option; option = unit.next("option")) choices.push(...readOption(option, unit, earlier));
  unit.layout.settle();
  const { text, extras } = speech(statement, unit, "select");
  const mayClose = [...earlier.values()].flat().every(({ visible, when }) => visible || when);
  unit.layout.show(id, (exit) => ({ text, extras, choices, exit: mayClose ? exit : undefined }), mayClose);
};
