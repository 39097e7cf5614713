// Runs a mod's code once, and keeps what it registers.
import { reasonOf } from "../../packs/discovery/provider.ts";
import type { ModData } from "../data.ts";
import type { ModApi, ModSetup } from "./api.ts";

type Method = Exclude<keyof ModApi, "id">;

/** The arguments of each call to the API, by method and in order. */
export type Calls = { readonly [Name in Method]: Parameters<ModApi[Name]>[] };

export interface Registration {
  readonly calls: Calls;
  /** The file that could not be run, and why. */
  readonly failure?: { readonly file: string | undefined; readonly message: string };
}

/** The types of each method's leading arguments. */
const SIGNATURES: Record<Method, readonly string[]> = {
  action: ["string", "function"],
  command: ["string", "function"],
  condition: ["string", "function"],
  on: ["string", "function"],
  hook: ["string", "string", "function"],
  system: ["object"],
  slot: ["object"],
  settings: ["object"],
  scanner: ["object"],
  loader: ["object"],
  onModLoaded: ["function"],
  onReady: ["function"],
};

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
  let file: string | undefined;
  let isOver = false;
  for (const [name, types] of Object.entries(SIGNATURES)) {
    const made: unknown[] = [];
    calls[name] = made;
    api[name] = (...args: unknown[]): void => {
      if (isOver) throw new Error(`mod.${name}() must be called while the mod's function runs`);
      if (types.every((type, index) => typeof args[index] === type && args[index])) made.push(args);
      else throw new TypeError(`mod.${name}() takes (${types.join(", ")})`);
    };
  }
  try {
    for (const [name, text] of code) {
      file = name;
      setupIn(text)(api as unknown as ModApi);
    }
    file = undefined;
    hosted?.(api as unknown as ModApi);
    return { calls: calls as unknown as Calls };
  } catch (error) {
    return { calls: calls as unknown as Calls, failure: { file, message: reasonOf(error) } };
  } finally {
    isOver = true;
  }
}
