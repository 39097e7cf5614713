// Runs a mod's code once, and keeps what it registers.

import * as z from "zod/mini";
import { once } from "../../kernel/once.ts";
import type { Schema } from "../../kernel/shape.ts";
import { reasonOf } from "../../packs/discovery/provider.ts";
import type { ModData } from "../data.ts";
import type { ModApi, ModSetup } from "./api.ts";
import { atOnce } from "./context.ts";

type Method = Exclude<keyof ModApi, "id">;

/** The arguments of each call to the API, by method and in order. */
export type Calls = { readonly [Name in Method]: Parameters<ModApi[Name]>[] };

/** Why a file of a mod's code could not be run. */
export class CodeFailure extends Error {
  constructor(
    message: string,
    readonly path?: string,
    readonly line = 1,
  ) {
    super(message);
  }
}

export interface Registration {
  readonly calls: Calls;
  readonly failure?: CodeFailure;
}

/** Code is not held to its types, so each method's arguments are checked. */
const signatures = once((): Record<Method, readonly [description: string, ...Schema[]]> => {
  const [name, object] = [z.string().check(z.minLength(1)), z.looseObject({})];
  const run = z.custom((value) => typeof value === "function");
  const options = z.optional(
    z.object({ params: z.optional(z.record(name, object)), positional: z.optional(z.array(name)) }),
  );
  return {
    action: ["a name, a function and perhaps options", name, run, options],
    command: ["a name, a function and perhaps options", name, run, options],
    condition: ["a name and a function", name, run],
    on: ["an event, a function and perhaps a priority", name, run, z.optional(z.number())],
    hook: ["a point, an id and a function", name, name, run],
    system: ["a system with an id", z.object({ id: name })],
    slot: [
      "options, whose version is a whole number",
      z.object({ version: z.optional(z.int()), load: z.optional(run) }),
    ],
    settings: ["a list of definitions", z.array(object)],
    scanner: ["a scanner", z.object({ name, roots: run, accepts: run, discover: run })],
    loader: ["a loader", z.object({ name, accepts: run, open: run })],
    onModLoaded: ["a function", run],
    onReady: ["a function", run],
  };
});

const BUILD_ADVICE = "Build it as one CommonJS file: esbuild --bundle --format=cjs --target=es2020";

function setupIn(text: string): ModSetup {
  const module: { exports: ModSetup | { default?: ModSetup } } = { exports: {} };
  const require = (): never => {
    throw new Error(`a mod cannot import while it runs. ${BUILD_ADVICE}`);
  };
  try {
    new Function("module", "exports", "require", text)(module, module.exports, require);
  } catch (error) {
    const isModule = error instanceof SyntaxError && /^\s*(import|export)\b/m.test(text);
    throw isModule ? new Error(`it is an ES module. ${BUILD_ADVICE}`) : error;
  }
  const setup = typeof module.exports === "function" ? module.exports : module.exports?.default;
  if (typeof setup === "function") return setup;
  throw new Error("its default export must be a function that takes the mod API");
}

/** `hosted` is code that the host runs for the mod, such as its GDScript. It comes after the JavaScript. */
export function register({ id, code }: Pick<ModData, "id" | "code">, hosted?: ModSetup): Registration {
  const calls: Record<string, unknown[]> = {};
  const api: Record<string, unknown> = { id };
  let path: string | undefined;
  let isOver = false;
  for (const [name, [description, ...schemas]] of Object.entries(signatures())) {
    const made: unknown[] = [];
    calls[name] = made;
    api[name] = (...args: unknown[]): void => {
      if (isOver) throw new Error(`mod.${name}() must be called while the mod's function runs`);
      if (schemas.every((schema, index) => z.safeParse(schema, args[index]).success)) made.push(args);
      else throw new TypeError(`mod.${name}() takes ${description}`);
    };
  }
  try {
    for (const [name, text] of code) {
      path = name;
      atOnce(setupIn(text)(api as unknown as ModApi));
    }
    path = undefined;
    hosted?.(api as unknown as ModApi);
    return { calls: calls as unknown as Calls };
  } catch (error) {
    const failure = error instanceof CodeFailure ? error : new CodeFailure(reasonOf(error), path);
    return { calls: calls as unknown as Calls, failure };
  } finally {
    isOver = true;
  }
}
