// How a book reads the world and gives it commands, and how generated dialogue becomes the book's choices.
import type { Diagnostic } from "../../kernel/diagnostics.ts";
import { Spot } from "../../kernel/spot.ts";
import type { Acting, Handler, HandlerCode, Reading, System } from "../../kernel/system.ts";
import { type JsonObject, own, type Value } from "../../kernel/value.ts";
import type { Hook } from "../../scenes/contract.ts";
import { readArguments } from "../catalog/arguments.ts";
import { test } from "../catalog/calls.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { type Field, flag, record, ref, whole, word } from "../catalog/fields.ts";
import { conversationOf, reply, startTalk } from "../dialogue/conversation.ts";
import { type Denial, measure, passes } from "../mechanics/handler.ts";
import { Prose } from "../prose/prose.ts";
import { DAY, dayOf } from "../region/records.ts";
import type { Cue, Region } from "../region/region.ts";
import { track } from "../situations/journal.ts";
import { dialogueView, journalView } from "../views/narrative.ts";
import { entityView } from "../views/places.ts";
import { carryThrough, deed, endTrip, give, live, playerScene, span } from "./deeds.ts";
import { Slices, WORLD } from "./slice.ts";

/** The ids of generated options begin with this, so that they cannot be taken for a passage's own. */
const SAY = "say:";

/** A test from its words: its name, whom it is of, then its other keys in order. */
function testOf({ mechanics }: Catalog, [name, ...values]: readonly Value[]): JsonObject {
  const keys = Object.keys(own(mechanics.measures, String(name))?.fields ?? {});
  const ordered = [...keys.filter((key) => key === "of"), ...keys.filter((key) => key !== "of")];
  const given = values.map((value, index) => [ordered[index] ?? String(value), value]);
  return { test: name ?? "", ...Object.fromEntries(given) };
}

export interface WorldSystem extends System {
  /** The number that a test would compare, from its words. */
  measure(words: readonly Value[], context: Reading): number;
}

/** Finds a mod's code for a handler that the packs declare. */
export type HookFinder = (id: string) => Hook | undefined;

/** The code for a declared handler: a mod's, or else that of one of the game's systems. */
export function codeAmong(id: string, systems: readonly System[], hookFor?: HookFinder): Hook | undefined {
  const code = systems.map(({ handlers = {} }) => own(handlers, id)).find(Boolean);
  // A GDScript function takes exactly its own arguments.
  return hookFor?.(id) ?? (code && ((input) => code(input)));
}

export function worldSystem(given: Catalog, hookFor?: HookFinder): WorldSystem {
  const codeFor = (id: string, systems: readonly System[]): HandlerCode | undefined => {
    const hook = codeAmong(id, systems, hookFor);
    return hook && ((input) => hook(input, slices.context as Acting));
  };
  const catalog = given.withCode((id) => codeFor(id, (slices.context as Reading).systems));
  const slices: Slices = new Slices(catalog);
  const inWords = <T>(context: Reading, run: (prose: Prose) => T): T =>
    slices.look(context, (region) => run(new Prose(region, context.language)));

  function handler<Args, Context, Answer>(field: Field<Args>, run: (args: Args, context: Context) => Answer) {
    const read = readArguments(field, catalog.reader);
    const made: Handler<Context, Answer> = {
      check: (at: Spot) => void field(at, catalog.reader),
      run: (args, context) => run(read(args), context),
    };
    return made;
  }

  /** A denial refuses the book's whole command, with the world's own words for it. */
  function command<Args>(field: Field<Args>, run: (args: Args, region: Region) => Denial | undefined) {
    return handler(field, (args, context: Acting) => {
      const cues: Cue[] = [];
      const denial = slices.change(context, (region) => {
        region.onScreen = new Set([region.player?.at ?? ""]);
        region.cues = cues;
        return run(args, region);
      });
      if (denial) context.refuse(inWords(context, (prose) => prose.stock(denial)));
      for (const { id, ...data } of cues) context.cue(id, data);
    });
  }

  const commands = {
    "world.act": command(deed, (given, region) => carryThrough(region, given)),
    "world.advance": command(span, ({ days = 0, hours = 0 }, region) => void live(region, days * DAY + hours)),
    "world.talk": command(record({ with: ref("people") }), (given, region) => startTalk(region, given.with)),
    "world.journal": handler(record({}), (_, context: Acting) => {
      inWords(context, (prose) => {
        const entries = journalView(prose).map(({ text }) => text);
        for (const text of entries.length > 0 ? entries : [prose.stock("empty_journal")]) context.say(text);
      });
    }),
  };

  const measured = handler(test, (given, context: Reading) =>
    slices.look(context, (region) => measure(given, playerScene(region), region)),
  );

  return {
    id: WORLD,
    pure: true,
    checkAmong: (systems) => catalog.requireCode((id) => codeFor(id, systems)),
    measure: (words, context) => measured.run(testOf(catalog, words), context),
    reference(name, at) {
      const given = testOf(catalog, name.split("."));
      // The words stand inside a text, so what is wrong with them is reported at the reference.
      const log: Diagnostic[] = [];
      test(new Spot(at.source, log, given), catalog.reader);
      for (const { code, message } of log) at.report(code, message);
      return { kind: "world.measure", given };
    },
    conditions: {
      "world.measure": measured,
      world: handler(test, (given, context: Reading) =>
        slices.look(context, (region) => passes([given], playerScene(region), region)),
      ),
      "world.can": handler(deed, (given, context: Reading) =>
        slices.look(context, (region) => !give(region, given, true)),
      ),
    },
    effects: commands,
    commands: {
      ...commands,
      "world.reply": command(
        record({ option: word }),
        ({ option }, region) => reply(region, option) ?? void endTrip(region),
      ),
      "world.track": command(record({ situation: whole(1), tracked: flag(true) }), (given, region) =>
        track(region, given.situation, given.tracked),
      ),
    },
    holds: (context) => context.data !== null && slices.look(context, conversationOf) !== undefined,
    prompt(context) {
      const line = inWords(context, dialogueView);
      return line ? `${line.name}: ${line.text}` : "";
    },
    choices: (context) =>
      (context.data === null ? [] : (inWords(context, dialogueView)?.options ?? [])).map((option) => ({
        id: SAY + option.id,
        text: option.text,
        locked: option.available ? undefined : option.reason,
        command: "world.reply",
        args: { option: option.id },
      })),
    view: (context) =>
      inWords(context, (prose) => {
        const { state, player } = prose.region;
        return {
          day: dayOf(state.now),
          hour: state.now % DAY,
          player: player ? entityView(prose, player) : null,
          journal: journalView(prose),
          dialogue: dialogueView(prose),
        };
      }),
    restore: (saved) => slices.restore(saved),
  };
}
