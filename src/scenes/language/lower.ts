// From statements to passages.
import { quote } from "../../kernel/diagnostics.ts";
import { hint } from "../../kernel/suggest.ts";
import { own } from "../../kernel/value.ts";
import type { Mod } from "../../packs/discovery/manifest.ts";
import type { Passage } from "../../story/book.ts";
import { labelId } from "../ids.ts";
import type { Billing } from "../systems/director.ts";
import { actionEffect } from "../systems/variables.ts";
import { action, runAction } from "./actions.ts";
import type { Workshop } from "./context.ts";
import { line, select, speakerIn } from "./dialogue.ts";
import { applyJson, assign, note, transfer } from "./effects.ts";
import { check, encounter, ending } from "./gamebook.ts";
import { Layout } from "./layout.ts";
import type { Script } from "./parse.ts";
import type { Statement, Token } from "./statement.ts";
import { type Command, Unit } from "./unit.ts";

function jumpTarget(statement: Statement): Token | undefined {
  statement.allow(["target"], statement.arrow ? 0 : 1, true);
  return statement.arrow ?? statement.param("target") ?? statement.positional[0];
}

const stray =
  (opener: string): Command =>
  (statement) =>
    statement.report(
      "ignored-command",
      `this ${quote(statement.command)} follows no ${quote(opener)}, so it is left out.`,
    );

/** The commands that the compiler knows by itself. The others are the systems' actions. */
const COMMANDS: Record<string, Command> = {
  ":"(statement, unit) {
    statement.allow([], 1);
    const name = statement.positional[0]?.text;
    if (name === undefined) statement.report("syntax", "a label needs a name, as in :start.");
    else if (unit.labels.get(name) === statement) unit.layout.mark(labelId(unit.id, name));
  },
  text: line,
  ptext: line,
  select,
  option: stray("select"),
  goto: (statement, unit) => unit.layout.jump({ goto: unit.target(statement, jumpTarget(statement)) }),
  when(statement, unit) {
    statement.allow(["goto"], Infinity, true);
    const token = statement.words();
    if (!token) statement.report("missing-key", 'write: when "CONDITION" -> :label.');
    const when = unit.condition(statement, token);
    const goto = unit.target(statement, statement.arrow ?? statement.param("goto"));
    if (when && goto !== undefined) unit.layout.close({ routes: [{ when, goto }] });
  },
  call(statement, unit) {
    const label = unit.label(statement, jumpTarget(statement));
    if (label !== undefined) unit.layout.call(labelId(unit.id, label), unit.returnId(label));
  },
  return(statement, { layout, hasCalls }) {
    statement.allow([], 0);
    if (!hasCalls) statement.report("dead-end", 'this script has no "call" to return from.');
    layout.jump({ return: true });
  },
  end(statement, { layout }) {
    statement.allow([], 0);
    if (layout.live) layout.end();
  },
  empty: (statement) => statement.allow([], 0),
  action,
  set: assign,
  flag: assign,
  let: assign,
  add: assign,
  give: transfer,
  take: transfer,
  note,
  apply: applyJson,
  check,
  encounter,
  enemy: stray("encounter"),
  ending,
};

function reportUnknown(statement: Statement, { shop, mod }: Unit): void {
  const { kit } = shop;
  const { command } = statement;
  const commands = [...kit.actions].flatMap(([name, [, { positional }]]) => (positional ? name : []));
  const known = [...Object.keys(COMMANDS), ...commands];
  const advice = kit.actions.has(command) ? ` Write: action ${command}` : hint(command, known);
  // Code can add commands, but one that is nearly a known one is a slip.
  if (!shop.lacksCode(mod) || advice !== "")
    statement.report("unknown-command", `no command ${quote(command)}.${advice}`);
  else
    statement.report("unrun-code", `only code that is not running could define ${quote(command)}, so it does nothing.`);
}

function lowerStatement(statement: Statement, unit: Unit): void {
  const { command } = statement;
  const known = own(COMMANDS, command);
  const found = known ? undefined : unit.shop.kit.actions.get(command)?.[1];
  if (known) known(statement, unit);
  else if (found?.positional) runAction(command, found, statement, unit);
  else reportUnknown(statement, unit);
}

/** A script with its mod. */
export interface Owned extends Script {
  readonly mod: Mod;
}

export interface Casting extends Billing {
  /** The passages to which its end may return. */
  readonly homes: readonly string[];
}

export function lower({ statements, header, mod }: Owned, casting: Casting, shop: Workshop): readonly Passage[] {
  const { homes, ...billing } = casting;
  const layout = new Layout(billing, homes, speakerIn(statements));
  const unit = new Unit(billing.script, statements, layout, shop, mod);
  const enabled = header?.lightUseTime;
  if (enabled !== undefined) layout.effect(actionEffect("light_use_time", { enabled }));
  const unreached: Statement[] = [];
  for (let statement = unit.next(); statement; statement = unit.next()) {
    if (!layout.live && statement.command !== "end") unreached.push(statement);
    lowerStatement(statement, unit);
  }
  if (layout.live) layout.end();
  for (const statement of unreached) {
    if (statement.command === ":" && unit.targets.has(statement.positional[0]?.text ?? "")) continue;
    statement.report("unused-script", "nothing leads here, so this is never played.");
  }
  return layout.passages;
}
