// What a host hands to a running game is compiled like any other content.
import type { Program } from "../adventure/program.ts";
import { type Diagnostic, hasErrors } from "../kernel/diagnostics.ts";
import { link } from "../kernel/expression/evaluate.ts";
import { Fault, type Result } from "../kernel/fault.ts";
import { sourceFromValue } from "../kernel/source.ts";
import { Spot } from "../kernel/spot.ts";
import { attempt, findHandler } from "../kernel/system.ts";
import { copyJson, type JsonObject } from "../kernel/value.ts";
import { readConditions } from "../kernel/vocabulary/conditions.ts";
import { readEffects } from "../kernel/vocabulary/effects.ts";
import { NAME_KINDS } from "../kernel/vocabulary/references.ts";
import type { NameKind } from "../kernel/vocabulary/scope.ts";
import { readSheet, type Sheet, type SheetInput } from "../rules/sheet.ts";
import { type BookScope, bookScope } from "../story/scope.ts";
import { linkStep, type Step } from "../story/step.ts";
import { commandStep } from "../story/systems.ts";
import type { Session } from "./session.ts";

function readGiven<T>(value: unknown, name: string, read: (at: Spot) => T): T {
  const log: Diagnostic[] = [];
  const source = sourceFromValue(value, name, log);
  const result = source && read(new Spot(source, log));
  if (hasErrors(log)) throw Fault.of(log);
  return result as T;
}

/** Here a bare name means what the state uses it for. */
function scopeOf({ program, story: { book }, state }: Session): BookScope {
  const kindsOf = (name: string): NameKind[] =>
    (Object.keys(NAME_KINDS) as NameKind[]).filter(
      (kind) => state[NAME_KINDS[kind].table][NAME_KINDS[kind].prefix + name] !== undefined,
    );
  return bookScope(program, { passages: book.passages, catalog: book.catalog, kindsOf });
}

export function givenSheet(sheet: SheetInput, { ruleset }: Program): Sheet | undefined {
  return readGiven(sheet, "sheet", (at) => readSheet(at, ruleset.stats, "strict"));
}

export function givenEffects(session: Session, list: unknown): Step {
  const { effects, goto } = readGiven(list, "effects", (at) => readEffects(at, scopeOf(session)));
  return linkStep({ effects, route: goto === undefined ? undefined : { goto } }, session.story.linker);
}

export function givenCommand({ program: { systems } }: Session, name: string, args: JsonObject = {}): Step {
  const shape = findHandler(systems, "commands", name)?.handler.shape;
  readGiven(args, name, (at) => shape && at.read(shape));
  return commandStep(systems, name, copyJson(args));
}

export function givenConditionsHold(session: Session, list: unknown): boolean {
  const test = readGiven(list, "conditions", (at) => readConditions(at, scopeOf(session)));
  return !test || Boolean(link(test, session.story.linker)(session));
}

/** Applies a step inside the command that is under way. If it is refused, only its own part is taken back. */
export function joinCommand(session: Session, compile: () => Step): Result {
  return attempt(session, () => {
    const { effects, route } = compile();
    effects?.(session);
    if (route) session.set(session, "diverted", route.goto);
  });
}
