// Says how Godot is to make each of the mods' resources. Godot's loader never sees a file of an untrusted mod.

import { folderOf, joinPath } from "../../adventure/files.ts";
import { type Diagnostic, diagnostic, type Position, quote } from "../../kernel/diagnostics.ts";
import { once } from "../../kernel/once.ts";
import { positions, readText } from "../../kernel/source.ts";
import { hint } from "../../kernel/suggest.ts";
import type { ModFile } from "../content/assets.ts";
import type { ModFolder } from "../discovery/folder.ts";
import type { Mod } from "../discovery/manifest.ts";
import type { Storage } from "../discovery/provider.ts";
import type { ModSet } from "../set.ts";
import { fold } from "../version.ts";
import {
  type Document,
  dropNodes,
  dropResources,
  isInInstance,
  named,
  parentOf,
  ROOT,
  readDocument,
  referencesIn,
  sectionsOf,
} from "./document.ts";
import { type Code, codeIn } from "./passive.ts";
import { applyPatches, targetOf } from "./patch.ts";
import { flattenShader } from "./shader.ts";
import { quoted, type Section, text, textOf, write } from "./syntax.ts";

const MEDIA = /\.(png|jpe?g|webp|svg|bmp|tga|ogg|wav|mp3|ttf|otf|woff2?)$/i;
const TEXT = /\.(tscn|tres)$/i;
const PATCHES = ["patches/scenes/**/*.tscn"];
/** The stage's own layouts, under the names by which mods patch or replace them. */
const LAYOUTS = new Map([
  ["scenes/ui/base_scene.tscn", "stage/base_scene.tscn"],
  ["scenes/menu/main_menu.tscn", "stage/main_menu.tscn"],
]);
const MOST_DEPTH = 24;
const MOST_NODES = 50_000;

/** Where a file is. A mod's own loader may keep it where only JavaScript can read. */
export type Held = (Storage | { readonly bytes: Uint8Array }) & { readonly name: string };

export type Recipe =
  | { readonly kind: "media"; readonly held: Held }
  | { readonly kind: "shader"; readonly code: string }
  /** For Godot's own loader: a file of the game or of a trusted mod. A zip's files are unpacked first. */
  | { readonly kind: "native"; readonly held: Held }
  /** A scene or resource but for its `ext_resource` lines, which Godot writes once it has made what they name. */
  | {
      readonly kind: "text";
      readonly head: string;
      readonly needs: [quotedId: string, key: string][];
      readonly body: string;
    };

interface Made {
  readonly recipe: Recipe;
  readonly code?: Code;
  /** The nodes of one instance. */
  readonly weight: number;
}

/** A file and whose it is. The game's own have no mod. */
interface Source {
  readonly mod?: Mod;
  /** From the root of its mod, or of the game. */
  readonly path: string;
  /** Where the game's own lies. */
  readonly file?: string;
}

const fileOf = ({ mod, path, file }: Source): string => mod?.folder.locationOf(path) ?? (file as string);

export interface Game {
  /** The addon's folder. */
  readonly addon: string;
  isTrusted(mod: Mod): boolean;
  /** The file of the game itself that stands for a key, if it has one. */
  locate(key: string): string | null;
  /** Its text, which for a scene an export has to make again. */
  read(path: string): string;
}

export function heldIn({ provider }: ModFolder, name: string): Held {
  return { name, ...(provider.storage?.(name) ?? { bytes: provider.readBytes([name])[0] as Uint8Array }) };
}

/** A path from a mod's root, however it was spelled. */
function keyOf(path: string): string {
  const inProject = path.startsWith("res://")
    ? joinPath(".", path).replace(/^res:\/\/(.*\/)?mods\/[^/]+\/|^res:\/\//, "")
    : path;
  return joinPath(".", inProject);
}

const isOutside = (key: string): boolean => /^(\.\.|\/)|:/.test(key);

export class Resources {
  /** What has gone wrong so far. */
  readonly log: Diagnostic[] = [];
  private readonly made = new Map<string, Made | undefined>();
  private readonly making: string[] = [];

  /** By the folded key of their scene, in the order that they apply. */
  private readonly patches = once(() => {
    const found = new Map<string, { readonly key: string; readonly sources: readonly Source[] }>();
    for (const mod of this.set.mods) {
      for (const path of mod.folder.matching(PATCHES)) {
        const before = this.log.length;
        const patch = this.open({ mod, path });
        // It is opened again when it is used, and speaks then.
        if (patch) this.log.length = before;
        const target = patch && targetOf(patch);
        const key = target ? named(target, "path") : "";
        if (target && /\.tscn$/i.test(key) && this.has(key)) {
          const { sources = [] } = found.get(fold(key)) ?? {};
          found.set(fold(key), { key, sources: [...sources, { mod, path }] });
        } else if (target) {
          this.warn("unused-patch", this.has(key) ? "only a .tscn file can be patched." : this.lacking(key), target);
        } else if (patch)
          this.warn("ignored-command", "a patch's root must be an instance of the scene to change.", patch.head);
      }
    }
    return found;
  });

  constructor(
    private readonly set: ModSet,
    private readonly game: Game,
  ) {}

  /** Nothing if there is no such file or it cannot be used. In the latter case `log` says why. */
  recipe(path: string): Recipe | undefined {
    return this.make(keyOf(path))?.recipe;
  }

  has(path: string): boolean {
    return this.holders(keyOf(path)).length > 0;
  }

  /** Says that there is no such scene. */
  lacking(path: string): string {
    const known = this.set.mods.flatMap(({ folder }) => folder.matching(["**/*.tscn"]));
    return `neither a mod nor the game has the scene ${quote(path)}.${hint(path, [...known, ...LAYOUTS.keys()])}`;
  }

  /** Makes all that the mods have or patch, and gives `log`. A file that a later mod replaces is only parsed. */
  makeAll(): Diagnostic[] {
    for (const mod of this.set.mods) {
      const patches = new Set(mod.folder.matching(PATCHES));
      for (const path of mod.folder.matching(["**/*.tscn", "**/*.tres", "**/*.gdshader"])) {
        if (TEXT.test(path)) this.open({ mod, path });
        if (!patches.has(path)) this.make(path);
      }
    }
    for (const { key } of this.patches().values()) this.make(key);
    return this.log;
  }

  private warn(code: Parameters<typeof diagnostic>[0], message: string, { position }: { position: Position }): void {
    this.log.push(diagnostic(code, message, position));
  }

  private trusts({ mod }: Source): boolean {
    return !mod || this.game.isTrusted(mod);
  }

  /** Everyone who has the file, from the one who wins down to the game. */
  private holders(key: string): Source[] {
    if (isOutside(key)) return [];
    const inMods = this.set.mods.flatMap((mod): ModFile[] => {
      const path = mod.folder.find(key);
      return path === undefined ? [] : [{ mod, path }];
    });
    const layout = LAYOUTS.get(fold(key));
    const own = this.game.locate(key) ?? (layout && joinPath(this.game.addon, layout));
    // A mod that lies in the project is still a mod, and may not be trusted.
    const { installed, shadowed } = this.set.survey;
    const isGames = (path: string): boolean =>
      ![...installed.values(), ...shadowed].some(({ folder }) => fold(path).startsWith(`${fold(folder.location)}/`));
    return [...inMods.reverse(), ...(own && isGames(own) ? [{ path: key, file: own }] : [])];
  }

  private read(source: Source): string | undefined {
    return source.mod ? source.mod.folder.read(source.path, this.log) : this.game.read(fileOf(source));
  }

  private make(key: string): Made | undefined {
    if (this.made.has(key)) return this.made.get(key);
    if (this.making.includes(key) || this.making.length > MOST_DEPTH) return undefined;
    this.making.push(key);
    const made = TEXT.test(key) ? this.makeText(key) : this.makeFile(key);
    this.making.pop();
    this.made.set(key, made);
    return made;
  }

  private makeFile(key: string): Made | undefined {
    const holders = this.holders(key);
    const held = (source: Source): Held =>
      source.mod ? heldIn(source.mod.folder, source.path) : { name: source.path, file: fileOf(source) };
    if (/\.gdshader$/i.test(key)) {
      const source = this.set.asset("shader", key) ?? holders[0];
      return source && { recipe: { kind: "shader", code: this.shader(this.read(source) ?? "", source) }, weight: 0 };
    }
    if (MEDIA.test(key)) {
      const source = this.set.asset("texture", key) ?? this.set.asset("audio", key) ?? holders[0];
      return source && { recipe: { kind: "media", held: held(source) }, weight: 0 };
    }
    // An untrusted mod cannot put its script in place of another's.
    const source = holders.find((holder) => this.trusts(holder));
    const code = { what: quote(key), position: { file: key, line: 1, column: 1 } };
    return source && { recipe: { kind: "native", held: held(source) }, code, weight: 0 };
  }

  /** `within` is the section of a scene that holds the code. */
  private shader(code: string, from: Source, within?: Section): string {
    return flattenShader(code, (path) => {
      const key = this.near(path.replace(/^\//, "res://"), from);
      const source = /\.gdshaderinc(lude)?$/i.test(key)
        ? (this.holders(key)[0] ?? this.set.asset("shader", key))
        : undefined;
      if (source) return this.read(source);
      const position = within?.position ?? positions(fileOf(from), code)(Math.max(code.indexOf(path), 0));
      return void this.warn("missing-asset", `no mod has the shader include ${quote(path)}.`, { position });
    });
  }

  /** A path beside the file that names it, if there is such a file, and otherwise from a mod's root. */
  private near(path: string, from: Source): string {
    const beside = keyOf(joinPath(folderOf(from.path), path));
    const isPatch = fold(from.path).startsWith("patches/");
    return !isPatch && this.holders(beside).length > 0 ? beside : keyOf(path);
  }

  private open(source: Source): Document | undefined {
    const raw = this.read(source);
    const written = raw && readText(raw, fileOf(source), this.log);
    const document = written === undefined ? undefined : readDocument(written, fileOf(source), this.log);
    for (const section of document ? sectionsOf(document) : []) {
      const { tag, heading, body } = section;
      if (tag === "ext_resource") heading.set("path", text(this.near(named(section, "path"), source)));
      if (body.delete("__entry_point")) this.warn("unrun-code", "C# is not run, so the entry point is not.", section);
      const isShader = ["Shader", ""].includes(
        named(tag === "resource" ? (document as Document).head : section, "type"),
      );
      if (isShader && tag !== "node" && body.has("code"))
        body.set("code", text(this.shader(textOf(body.get("code")), source, section)));
    }
    return document;
  }

  /** In the file, or in anything that it uses. */
  private codeOf(document: Document, except?: Section): Code | undefined {
    const used = [...document.resources.values()].filter((one) => one.tag === "ext_resource" && one !== except);
    const inner = (section: Section): Code | undefined => {
      const key = named(section, "path");
      const isCode = this.make(key)?.code !== undefined || /\.(gd|scn|res)$/i.test(key);
      return isCode ? { what: quote(key), position: section.position } : undefined;
    };
    return used.map(inner).find(Boolean) ?? codeIn(document);
  }

  /** An untrusted file may neither hold code nor be mixed with any: it could set what a script goes on to load. */
  private admits(source: Source, code: Code | undefined): boolean {
    if (code === undefined || this.trusts(source)) return true;
    const mod = quote(source.mod?.id ?? "");
    const message = `${code.what} counts as code, and ${mod} is not trusted, so its ${quote(source.path)} is not used.`;
    this.warn("unrun-code", message, code);
    return false;
  }

  private makeText(key: string): Made | undefined {
    const layers = (this.patches().get(fold(key))?.sources ?? []).flatMap((source) => {
      const document = this.open(source);
      const code = document && this.codeOf(document, targetOf(document));
      return document && this.admits(source, code) ? [{ source, document, code }] : [];
    });
    const added = layers.find(({ code }) => code)?.code;
    for (const source of this.holders(key)) {
      const scene = this.open(source);
      const code = scene && (this.codeOf(scene) ?? added);
      if (!scene || !this.admits(source, code)) continue;
      const admitted = layers.filter((layer) => this.admits(layer.source, code)).map(({ document }) => document);
      if (scene.head.tag === "gd_scene") applyPatches(scene, admitted, this.log);
      return this.finish(scene, code);
    }
    return undefined;
  }

  /** Takes out what names nothing, as Godot would refuse the whole scene for it. */
  private prune(scene: Document): void {
    const usable = new Set<string>();
    for (const [reference, section] of scene.resources) {
      const key = named(section, "path");
      if (section.tag === "sub_resource" || this.make(key)) usable.add(reference);
      else if (/\.cs$/i.test(key)) this.warn("unrun-code", `C# is not run, so ${quote(key)} is left out.`, section);
      else this.warn("missing-asset", `${quote(key)} is missing, unusable or inside itself, and is left out.`, section);
    }
    for (const section of sectionsOf(scene)) {
      const lost = referencesIn([...section.heading.values(), ...section.body.values()]).find(
        (one) => !scene.resources.has(one),
      );
      if (lost !== undefined) this.warn("missing-asset", `the file has no ${quote(lost)}.`, section);
    }
    dropResources(scene, (reference) => !usable.has(reference));
    dropNodes(scene, (path, node) => {
      const isMade =
        node.tag !== "node" || ["type", "instance", "instance_placeholder"].some((key) => node.heading.has(key));
      const isLost = isMade
        ? path !== ROOT && !scene.nodes.has(parentOf(path)) && !isInInstance(scene, parentOf(path))
        : !isInInstance(scene, path);
      if (isLost) this.warn("ignored-command", `${quote(path)} has no type or no parent, and is left out.`, node);
      return isLost;
    });
  }

  private finish(scene: Document, code: Code | undefined): Made | undefined {
    this.prune(scene);
    if (!scene.nodes.has(ROOT)) return undefined;
    const weightOf = ({ heading }: Section): number => {
      const used = referencesIn(heading.values()).map((one) =>
        this.make(named(scene.resources.get(one) as Section, "path")),
      );
      return used.reduce((sum, made) => sum + (made?.weight ?? 0), 1);
    };
    const weight = [...scene.nodes.values()].reduce((sum, node) => sum + weightOf(node), 0);
    if (weight > MOST_NODES)
      return void this.warn("bad-value", `the scene has more than ${MOST_NODES} nodes.`, scene.head);
    const sections = sectionsOf(scene);
    const needs = sections.flatMap((one): [string, string][] =>
      one.tag === "ext_resource" ? [[quoted(named(one, "id")), named(one, "path")]] : [],
    );
    scene.head.heading.set("format", { kind: "word", text: "3" });
    const body = write(sections.filter(({ tag }) => tag !== "ext_resource"));
    return { recipe: { kind: "text", head: write([scene.head]), needs, body }, code, weight };
  }
}
