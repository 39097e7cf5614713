import * as z from "zod/mini";
import { listed, quote } from "../kernel/diagnostics.ts";
import { id, listOf, maybeText, meta, part } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import type { Ending } from "../kernel/state.ts";
import { nearMiss } from "../kernel/suggest.ts";
import { conditions, readConditions } from "../kernel/vocabulary/conditions.ts";
import { effects, readEffects } from "../kernel/vocabulary/effects.ts";
import { keyPart, readLabel, readText, text } from "../kernel/vocabulary/text.ts";
import { bandsThat, checkShape, readCheck } from "../rules/check.ts";
import { choiceShape, readMoves } from "../rules/move.ts";
import { readRoute, readTarget, routeFields } from "../rules/route.ts";
import type { Passage } from "./book.ts";
import { encounterShape } from "./encounter.ts";
import { readChallenge } from "./event.ts";
import { checkImage } from "./images.ts";
import type { BookScope } from "./scope.ts";
import { COMPLETING_KINDS, LOSING_KINDS } from "./watch.ts";

/** A kind may be any word, but these decide a campaign's course and what counts as a death. */
const ENDING_KINDS = [...COMPLETING_KINDS, ...LOSING_KINDS];

const endingShape = z.looseObject({
  id: maybeText,
  kind: maybeText,
  label: maybeText,
  illustration: maybeText,
  cause: meta,
  variant: meta,
  meta,
});
const branchShape = z.strictObject({ conditions, goto: id, meta });

export const passageShape = z.looseObject({
  id,
  title: text,
  text,
  onEnter: effects,
  ending: part(() => endingShape),
  check: part(() => checkShape),
  encounter: part(() => encounterShape),
  routes: listOf(() => branchShape),
  choices: listOf(() => choiceShape),
  ...routeFields,
  illustration: maybeText,
  music: maybeText,
  event: maybeText,
  test_prompt: maybeText,
  test_stat: maybeText,
  meta,
});

function readEnding(at: Spot, scope: BookScope, passage: string, key: string): Ending {
  const { id, kind, label } = at.read(endingShape);
  const meant = kind && !ENDING_KINDS.includes(kind) ? nearMiss(kind, ENDING_KINDS) : undefined;
  if (meant) at.at("kind").report("suspect-value", `this does not count as ${quote(meant)}. Is that what you meant?`);
  checkImage(at.at("illustration"), scope);
  if (label !== undefined) readLabel(label, at.at("label"), scope, key);
  return {
    ...at.extras(endingShape, "illustration", "cause", "variant"),
    id: id || passage,
    kind: kind || "end",
    ...(label !== undefined && { label }),
  };
}

/** Reports a passage that play could enter and never leave. */
function checkWayOn(at: Spot, passage: Passage): void {
  const { ending, divert, check, encounter, routes, choices, exit } = passage;
  if (ending || divert !== undefined || routes.length > 0 || choices.length > 0 || exit) return;
  const nothingFollows = 'and no choice or "goto" follows';
  if (encounter) {
    const lost = (["win", "escape"] as const).filter(
      (result) => !encounter[result]?.route && (result === "win" || encounter.escape),
    );
    if (lost.length > 0)
      at.at("encounter").report("unrouted-band", `${listed(lost)} leads nowhere, ${nothingFollows}.`);
  } else if (check) {
    const lost = bandsThat(check, (outcome) => !outcome?.route);
    const place = at.at(at.at("check").filled ? "check" : "event");
    if (lost.length > 0) place.report("unrouted-band", `${listed(lost)} leads nowhere, ${nothingFollows}.`);
  } else at.report("dead-end", `${quote(passage.id)} has no "ending" and no way on: add "choices" or a "goto".`);
}

/** Mistakes that may have hidden a way on. */
const OBSCURING = new Set(["wrong-type", "missing-key", "unknown-key", "unknown-kind", "unknown-band"]);

export function readPassage(at: Spot, scope: BookScope, bookKey: string): Passage {
  const before = at.log.length;
  const { id = "" } = at.read(passageShape);
  const key = `${bookKey}/passages/${keyPart(id)}`;
  checkImage(at.at("illustration"), scope);
  const title = readText(at.at("title"), scope, `${key}/title`);
  const text = readText(at.at("text"), scope, `${key}/text`);
  const { effects: onEnter, goto: divert } = readEffects(at.at("onEnter"), scope);
  const check = readCheck(at.at("check"), scope, `${key}/check`);
  const challenge = readChallenge(at, scope, key);
  const { call, ...exit } = readRoute(at, scope) ?? {};
  if (at.at("check").filled && challenge.check)
    at.at("check").report("conflicting-keys", 'a passage has a "check" or a test "event", not both.');
  if (call !== undefined && challenge.encounter)
    at.at("call").report("conflicting-keys", 'a passage has a "call" or an "encounter", not both.');
  const routes = at
    .at("routes")
    .items()
    .map((item) => {
      item.read(branchShape);
      return { when: readConditions(item.at("conditions"), scope), goto: readTarget(item.at("goto"), scope) ?? "" };
    });
  // Beside a way on, `"ending": {}` is a form's blank, and not an ending with every default.
  const goesOn =
    challenge.choices.length + routes.length > 0 ||
    [divert, check, challenge.check, challenge.encounter, exit.goto, exit.return].some(Boolean);
  const ending = (goesOn ? at.at("ending").filled : at.has("ending"))
    ? readEnding(at.at("ending"), scope, id, `${key}/ending`)
    : undefined;
  const passage: Passage = {
    id,
    title,
    text,
    onEnter,
    ending,
    endingKey: ending && `${key}/ending`,
    divert,
    check: check ?? challenge.check,
    encounter: challenge.encounter,
    call,
    routes,
    choices: readMoves(challenge.choices, scope, { shape: choiceShape, passage: id || "?", key: `${key}/choices` }),
    exit: exit.goto !== undefined || exit.return ? exit : undefined,
    extras: at.extras(passageShape, "illustration", "music", "event"),
  };
  const unsound = challenge.unsound || (at.at("check").filled && !check);
  const obscured = at.log
    .slice(before)
    .some(({ code, path }) => OBSCURING.has(code) && !/\.(onEnter|effects)\[|\.(text|title)/.test(path));
  if (!unsound && !obscured) checkWayOn(at, passage);
  return passage;
}
