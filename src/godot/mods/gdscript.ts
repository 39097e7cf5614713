// A mod's GDScript, registered as its JavaScript would be. addons/nox_if_engine/mods/hooks.gd is the other side.
import type { Json, JsonObject } from "../../kernel/value.ts";
import { nameOf } from "../../packs/discovery/places.ts";
import { reasonOf } from "../../packs/discovery/provider.ts";
import type { Mod } from "../../packs/index.ts";
import { type Held, heldIn } from "../../packs/tscn/resources.ts";
import type { ModApi, ModContext, ModSetup } from "../../scenes/code/api.ts";
import { CodeFailure } from "../../scenes/code/register.ts";
import { callBack, type Outcome } from "../api/callback.ts";

/** One instance of a script, or why there is none. */
export interface Hooks {
  readonly error?: string;
  readonly methods: readonly string[];
  /** A `Lent` among the arguments arrives as the script's `ctx`. */
  readonly call: (method: string, args: readonly unknown[]) => Outcome;
}

/** How if_callback.gd ends an error. The file may be another, which this one uses. */
const PLACE = /\(([^()]+):(\d+)\)$/;
const EVENT = "on_mod_event_";
const VICTORY = ["winground_before_exp", "winground_after_loot", "winground_before_show"];

const asTexts = (table: object): Record<string, string> =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, String(value)]));

function register({ methods, call }: Hooks, file: string, mod: ModApi): void {
  const has = (...names: string[]): boolean => names.every((name) => methods.includes(name));
  /** `game` follows the arguments, as the script's `ctx`. */
  const ask = (method: string, args: readonly unknown[] = [], game?: ModContext): Json =>
    callBack((lent) => {
      const { value, error } = call(method, game ? [...args, lent] : args);
      return { value, error: error && `${file}: ${method}(): ${error}` };
    }, game);
  const nameBy = (method: string): string => {
    const name = ask(method);
    if (typeof name === "string" && name !== "") return name;
    throw new Error(`${file}: ${method}() must return a name`);
  };
  if (has("get_name", "run")) mod.action(nameBy("get_name"), (game) => void ask("run", [], game));
  if (has("get_condition_name", "evaluate")) {
    const evaluate = (flags: object, args: object) => ask("evaluate", [asTexts(flags), asTexts(args)]) as boolean;
    mod.condition(nameBy("get_condition_name"), (game, args) => evaluate(game.variables(), args));
  }
  if (has("get_action_id", "execute"))
    mod.hook("executor", nameBy("get_action_id"), (_, { action, user, target }) =>
      ask("execute", [action, user, target]),
    );
  if (has("get_item_action_id", "use"))
    mod.hook("item_action", nameBy("get_item_action_id"), (_, { item }) => ask("use", [item]));
  for (const point of has("get_winground_listener_id") ? VICTORY.filter((one) => has(`on_${one}`)) : [])
    mod.hook(point, nameBy("get_winground_listener_id"), (_, spoils: JsonObject) => ask(`on_${point}`, [spoils]));
  for (const method of methods.filter((name) => name.startsWith(EVENT)))
    mod.on(method.slice(EVENT.length), (game, data) => void ask(method, [data], game));
  if (has("on_mod_loaded")) mod.onModLoaded((id) => void ask("on_mod_loaded", [id]));
  if (has("on_mod_resources_ready")) mod.onReady(() => void ask("on_mod_resources_ready"));
}

/** Nothing is compiled until the result is called. Give it only a trusted mod. */
export function gdscriptOf({ folder, gdSources }: Mod, inspect: (script: Held) => Hooks): ModSetup {
  // A pattern's last part filters names in all the folders below.
  const patterns = gdSources.map((pattern) => pattern.replace(/\/$/, "/*").replace(/[^/]*$/, "**/$&"));
  return (mod) => {
    for (const path of folder.matching(patterns).filter((one) => /\.gd$/i.test(one))) {
      try {
        const hooks = inspect(heldIn(folder, path));
        if (hooks.error !== undefined) throw new Error(hooks.error);
        register(hooks, path, mod);
      } catch (error) {
        const [, name, line] = PLACE.exec(reasonOf(error)) ?? [];
        throw new CodeFailure(reasonOf(error), path, name === nameOf(path) ? Number(line) : 1);
      }
    }
  };
}
