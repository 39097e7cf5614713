// How a book reads the world and gives it commands, and how generated dialogue becomes the book's choices.
import type { Diagnostic } from "../../kernel/diagnostics.ts";
import { Spot } from "../../kernel/spot.ts";
import type { Acting, Handler, Reading, System } from "../../kernel/system.ts";
import { type JsonObject, own, type Value } from "../../kernel/value.ts";
import type { Hook } from "../../scenes/contract.ts";
import { type ActionCommand, perform } from "../actions/command.ts";
import { commandOf } from "../actions/orders.ts";
import { readArguments } from "../catalog/arguments.ts";
import { test } from "../catalog/calls.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { checkOrder, order } from "../catalog/definitions.ts";
import { type Field, flag, maybe, record, ref, whole, word } from "../catalog/fields.ts";
import { conversationOf, reply, startTalk } from "../dialogue/conversation.ts";
import { YEAR_DAYS } from "../facts/history.ts";
import { type Denial, measure, passes } from "../mechanics/handler.ts";
import { Prose } from "../prose/prose.ts";
import { dayOf } from "../reasons/records.ts";
import { DAY } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { placeOf, type Scene, sceneOf } from "../region/scene.ts";
import { passTime } from "../schedule/clock.ts";
import { runNextJob } from "../schedule/jobs.ts";
import { track } from "../situations/journal.ts";
import { dialogueView, journalView } from "../views/narrative.ts";
import { entityView } from "../views/places.ts";
import { Slices, WORLD } from "./slice.ts";

/** Undo keeps every write of a command, so a book moves time by a year at most in one go. */
const MOST_DAYS = YEAR_DAYS;

/** The ids of generated options begin with this, so that they cannot be taken for a passage's own. */
const SAY = "say:";

function playerScene(region: Region, actor = region.player?.id ?? ""): Scene {
  const entity = region.state.entities[actor];
  return sceneOf(entity, undefined, entity?.at ?? "");
}

function live(region: Region, hours: number): void {
  passTime(region, hours);
  while (runNextJob(region));
}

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

/** `hookFor` finds a mod's code for a handler that the packs declare. */
export function worldSystem(given: Catalog, hookFor?: (id: string) => Hook | undefined): WorldSystem {
  const catalog = !hookFor
    ? given
    : given.withCode((id) => {
        const hook = hookFor(id);
        return hook && ((input) => hook(input, slices.context as Acting));
      });
  const slices: Slices = new Slices(catalog);
  const proseOf = (context: Reading): Prose => new Prose(slices.read(context), context.language);
  const dialogueOf = (context: Reading) => slices.look(context, () => dialogueView(proseOf(context)));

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
      const denial = slices.change(context, (region) => {
        region.onScreen = new Set([region.player?.at ?? ""]);
        region.cues = [];
        return run(args, region);
      });
      if (denial) context.refuse(proseOf(context).stock(denial));
      for (const { id, ...data } of slices.read(context).cues) context.cue(id, data);
    });
  }

  const deed = record({ ...order, actor: maybe(ref(["people", "groups", "sites", "polities"])) }, checkOrder);

  function commandFor(region: Region, given: ReturnType<typeof deed>): ActionCommand | Denial {
    const scene = playerScene(region, given.actor);
    if (!scene.actor) return "unknown-actor";
    return passes(given.when, scene, region) ? (commandOf(region, given, scene) ?? "unknown-target") : "unavailable";
  }

  const commands = {
    "world.act": command(deed, (given, region) => {
      const goal = placeOf(given.target ?? "here", playerScene(region), region);
      const made = commandFor(region, given);
      const denial = typeof made === "string" ? made : perform(region, made);
      // A book has no page for the road, so the player's journey is over by the next one.
      for (let trip = region.player?.trip; trip && !denial; trip = region.player?.trip) {
        live(region, trip.arrives - region.state.now);
        const onward = commandFor(region, { ...given, target: goal });
        if (typeof onward === "object" && region.player?.at !== goal) perform(region, onward);
      }
      return denial;
    }),
    "world.advance": command(
      record({ days: maybe(whole(0, MOST_DAYS)), hours: maybe(whole(0, MOST_DAYS * DAY)) }, (given, at) => {
        if (given.days === undefined) at.require("hours", ', or else "days"');
      }),
      ({ days = 0, hours = 0 }, region) => void live(region, days * DAY + hours),
    ),
    "world.talk": command(record({ with: ref("people") }), (given, region) => startTalk(region, given.with)),
    "world.journal": handler(record({}), (_, context: Acting) => {
      const prose = proseOf(context);
      const entries = journalView(prose).map(({ text }) => text);
      for (const text of entries.length > 0 ? entries : [prose.stock("empty_journal")]) context.say(text);
    }),
  };

  const measured = handler(test, (given, context: Reading) => {
    const region = slices.read(context);
    return measure(given, playerScene(region), region);
  });

  return {
    id: WORLD,
    pure: true,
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
      world: handler(test, (given, context: Reading) => {
        const region = slices.read(context);
        return passes([given], playerScene(region), region);
      }),
      "world.can": handler(deed, (given, context: Reading) =>
        slices.look(context, (region) => {
          const made = commandFor(region, given);
          return typeof made !== "string" && !perform(region, made, true);
        }),
      ),
    },
    effects: commands,
    commands: {
      ...commands,
      "world.reply": command(record({ option: word }), ({ option }, region) => reply(region, option)),
      "world.track": command(record({ situation: whole(1), tracked: flag(true) }), (given, region) =>
        track(region, given.situation, given.tracked) ? undefined : "unknown-target",
      ),
    },
    holds: (context) => context.data !== null && conversationOf(slices.read(context)) !== undefined,
    prompt(context) {
      const line = dialogueOf(context);
      return line ? `${line.name}: ${line.text}` : "";
    },
    choices: (context) =>
      (context.data === null ? [] : (dialogueOf(context)?.options ?? [])).map((option) => ({
        id: SAY + option.id,
        text: option.text,
        locked: option.available ? undefined : option.reason,
        command: "world.reply",
        args: { option: option.id },
      })),
    view(context) {
      const prose = proseOf(context);
      const { state, player } = prose.region;
      return {
        day: dayOf(state.now),
        hour: state.now % DAY,
        player: player ? entityView(prose, player) : null,
        journal: journalView(prose),
        dialogue: dialogueOf(context),
      };
    },
    restore: (saved) => slices.restore(saved),
  };
}
