import type { Program } from "../adventure/program.ts";
import { quote } from "../kernel/diagnostics.ts";
import type { State } from "../kernel/state.ts";
import type { Acting } from "../kernel/system.ts";
import { type Dict, entries, type JsonObject, type Value } from "../kernel/value.ts";
import type { Part } from "../kernel/vocabulary/text.ts";
import { fold } from "../packs/version.ts";
import type { Book, Lookup } from "../story/book.ts";
import { type Locale, translationsFor } from "../story/locale.ts";
import { Bus, log } from "./bus.ts";
import type { Audience } from "./code/tidings.ts";
import type { Action, Hook, Kit, ModSystem, Question } from "./contract.ts";
import type { SceneData } from "./data.ts";
import { MENUS } from "./ids.ts";
import { typedArgs } from "./params.ts";
import { placeOf } from "./place.ts";
import { SWITCH_SCENE } from "./systems/director.ts";

/** What play waits for at a passage. It stands in the passage's `kind`, which a script's hidden steps lack. */
export type Wait = "line" | "select" | "fight" | "idle";

const NO_HOOKS: ReadonlyMap<string, Hook> = new Map();

/** Joins the systems of one game. Of two things with one name, the one added later counts. */
export class Registry implements Kit {
  readonly systems: ModSystem[] = [];
  readonly actions = new Map<string, readonly [ModSystem, Action]>();
  readonly questions = new Map<string, readonly [ModSystem, Question]>();
  readonly routes = new Map<string, readonly [ModSystem, (context: Acting) => void]>();
  readonly scenes: ReadonlyMap<string, SceneData>;
  readonly audience: Audience[number][] = [];
  /** Empty until the scripts, which are checked against the systems, have been compiled. */
  passages: Book["passages"] = new Map();
  private locales: Lookup<Locale> = new Map();
  private readonly bus = new Bus();
  private readonly points = new Map<string, Map<string, Hook>>();
  private readonly waits = new Map<string, Wait | undefined>();
  private readonly languages = new Map<string, Dict<readonly Part[]> | undefined>();

  constructor(scenes: readonly SceneData[]) {
    this.scenes = new Map(scenes.map((scene) => [scene.name, scene]));
  }

  add(system: ModSystem): void {
    this.systems.push(system);
    for (const [name, action] of entries(system.actions ?? {})) this.actions.set(fold(name), [system, action]);
    for (const [name, question] of entries(system.questions ?? {})) this.questions.set(name, [system, question]);
    for (const [name, route] of entries(system.routes ?? {})) this.routes.set(name, [system, route]);
    for (const listener of system.listeners ?? []) this.bus.add(system, listener);
  }

  addHook(point: string, id: string, hook: Hook): void {
    this.points.set(point, (this.points.get(point) ?? new Map<string, Hook>()).set(id, hook));
  }

  attach({ modules, locales }: Pick<Program, "modules" | "locales">): void {
    this.passages = modules[0]?.book.passages ?? this.passages;
    this.locales = locales;
    this.languages.clear();
  }

  run(context: Acting, name: string, given: JsonObject = {}): void {
    const skip = (why: string): void => log(context, "warning", "SCENARIO", `${quote(name)} did nothing: ${why}`);
    const found = this.actions.get(fold(name));
    const args = found && typedArgs(found[1], given, (_, message) => skip(message));
    if (!found) skip("no mod that is running defines it.");
    else if (args) context.as(found[0], name, (own) => found[1].run(args, own));
  }

  ask(context: Acting, name: string, args: readonly Value[]): Value {
    const found = this.questions.get(name);
    return found ? context.as(found[0], name, (own) => found[1](args, own)) : false;
  }

  publish(context: Acting, event: string, data: JsonObject = {}): void {
    this.bus.publish(context, event, data);
  }

  isHeard(event: string): boolean {
    return this.bus.isHeard(event);
  }

  hooks(point: string): ReadonlyMap<string, Hook> {
    return this.points.get(point) ?? NO_HOOKS;
  }

  scene(state: State): string {
    return placeOf(state).scene;
  }

  hasScene(name: string): boolean {
    return this.scenes.has(name);
  }

  /** A target of `switch_scene` under its proper name, if it is one. */
  target(name: string): string | undefined {
    const folded = fold(name);
    if (this.routes.has(folded) || MENUS.includes(folded)) return folded;
    return this.scenes.has(name) ? name : undefined;
  }

  switchScene(context: Acting, scene: string): void {
    this.run(context, SWITCH_SCENE, { scene });
  }

  isSwitching(state: State): boolean {
    return placeOf(state).next !== null;
  }

  waitAt(passage: string): Wait | undefined {
    if (!this.waits.has(passage)) this.waits.set(passage, this.passages.get(passage)?.extras?.kind as Wait | undefined);
    return this.waits.get(passage);
  }

  isFree({ passage }: State): boolean {
    const wait = this.waitAt(passage);
    return wait === "select" || wait === "idle";
  }

  /** The text of a locale key in this language alone. */
  translation(language: string, key: string): string | undefined {
    if (!this.languages.has(language)) this.languages.set(language, translationsFor(this.locales, language));
    return this.languages
      .get(language)
      ?.[key]?.filter((part) => typeof part === "string")
      .join("");
  }

  translate(language: string, key: string): string | undefined {
    let text = this.translation(language, key) ?? this.translation("en", key);
    for (const other of text === undefined ? this.locales.keys() : []) text ??= this.translation(other, key);
    return text;
  }

  notify(context: Acting, text: string): void {
    context.cue("notify", { text });
    this.publish(context, "notification_requested", { text, category: "" });
  }
}
