// The events that come while no command is under way: those of loading, and a host's own.
import { freeze, type JsonObject } from "../../kernel/value.ts";
import { reasonOf } from "../../packs/discovery/provider.ts";
import { lend, type Surroundings } from "./context.ts";
import type { Calls } from "./register.ts";

export interface Failure {
  readonly mod: string;
  readonly message: string;
}

/** The code that is running, in load order. */
export type Audience = readonly (readonly [Calls, Surroundings])[];

type Heard = readonly [around: Surroundings, priority: number, run: () => void];

function listenersOf([calls, around]: Audience[number], event: string, data: JsonObject): Heard[] {
  const own = event === "mod_loaded" ? calls.onModLoaded : event === "mod_resources_ready" ? calls.onReady : [];
  return [
    ...own.map(([run]): Heard => [around, 0, () => run(data.mod_id as string)]),
    ...calls.on
      .filter(([name]) => name === event)
      .map(
        ([, run, priority = 0]): Heard => [
          around,
          priority,
          () => lend(undefined, around, {}, (game) => run(game, data)),
        ],
      ),
  ];
}

/** A listener that fails does not keep the others from running. */
export function announce(audience: Audience, event: string, data: JsonObject = {}): Failure[] {
  const listeners = audience.flatMap((member) => listenersOf(member, event, freeze(data)));
  return listeners
    .sort(([, a], [, b]) => a - b)
    .flatMap(([{ mod }, , run]) => {
      try {
        run();
        return [];
      } catch (error) {
        return { mod, message: reasonOf(error) };
      }
    });
}

/** Tells of each mod, and then that all are ready. */
export function announceLoaded(audience: Audience): Failure[] {
  const mods = audience[0]?.[1].game.mods ?? [];
  return [
    ...mods.flatMap(({ id }) => announce(audience, "mod_loaded", { mod_id: id })),
    ...announce(audience, "mod_resources_ready"),
  ];
}
