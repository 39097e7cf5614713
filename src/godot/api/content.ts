import { type Files, joinPath, readFile } from "../../adventure/files.ts";
import type { ContentKind, Loaded } from "../../adventure/load.ts";
import type { Program } from "../../adventure/program.ts";
import { importRuleset, openContent, type RulesetReport } from "../../adventure/rulesets.ts";
import { type Diagnostic, formatDiagnostic } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { contributed, type System } from "../../kernel/system.ts";
import { copyJson, freeze, isObject } from "../../kernel/value.ts";
import { compile, loadBook } from "../../play/content.ts";
import { decodeProgram } from "../../play/mods.ts";
import { builtinDefinition, builtinRuleset } from "../../rules/builtin.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { host } from "./host.ts";
import { type OwnSystem, systemsOf } from "./systems.ts";

/** A built-in id, a path, or an `IFRuleset`'s content. Null leaves the choice to the book. */
export type RulesetChoice = string | Content | null;

/** What a runner can open. */
export interface Playable {
  /** Throws a `Fault` if it cannot be played. */
  program(ruleset: RulesetChoice, systems: readonly System[]): Program;
}

/** What the editor's importer made of a file. */
export interface Imported {
  readonly head: string;
  readonly part: (index: number) => string;
  readonly id: string;
  readonly title: string;
  readonly rulesetId: string;
  readonly sources: readonly string[];
}

export interface Origin {
  readonly kind?: ContentKind | null;
  readonly data?: object;
  readonly path?: string;
  readonly imported?: Imported;
  /** The id of a built-in ruleset. */
  readonly builtin?: string;
}

type Compiled = Omit<Loaded, "translation">;

/** Checking depends on which kinds there are, and not on what they do. */
function kindsKey(systems: readonly System[]): string {
  return JSON.stringify([contributed(systems, "conditions"), contributed(systems, "effects")]);
}

/** A ruleset, a character or a book of any kind. It is compiled when first needed, and again only for another ruleset. */
export class Content implements Playable {
  private readonly given: string | object | undefined;
  private readonly read = new Set<string>();
  private readonly compiled = new Map<string, { ruleset: unknown; result: Compiled }>();
  private readonly reports = new Map<string, RulesetReport>();
  private decoded: Program | undefined;
  private parsed: object | undefined;

  constructor(private readonly origin: Origin) {
    const { path, data, imported, builtin } = origin;
    const isFile = path !== undefined && !imported && typeof host.files.stat(path) === "number";
    this.given = isFile ? readFile(this.files, path, []) : builtin === undefined ? data : builtinDefinition(builtin);
  }

  /** Godot's files, noting each one that is read. */
  private get files(): Files {
    const read = (path: string): string => {
      this.read.add(path);
      return host.files.read(path);
    };
    return { ...host.files, read };
  }

  /** The same content as its files now have it. */
  fresh(): Content {
    const { path, kind } = this.origin;
    return path ? new Content({ path, kind }) : this;
  }

  sources(): string[] {
    return [...new Set([...(this.origin.imported?.sources ?? []), ...this.read])];
  }

  /** Its JSON as it was written; for a folder, its `book.json`. Empty if that does not parse. */
  data(): object {
    if (!this.parsed) {
      const { path = "" } = this.origin;
      const file = [joinPath(path, "book.json"), path].find((name) => typeof host.files.stat(name) === "number");
      const given = this.given ?? (file && readFile(host.files, file, []));
      const value = openContent(given ?? {}, path, [])?.value;
      this.parsed = freeze(isObject(value) ? value : {});
    }
    return this.parsed;
  }

  /** Its `id`, `name` or `ruleset`, without checking it. */
  field(key: "id" | "name" | "ruleset"): string {
    const { imported } = this.origin;
    if (imported) return { id: imported.id, name: imported.title, ruleset: imported.rulesetId }[key];
    const data = this.data() as Record<string, unknown>;
    const found = key === "name" ? data.name || data.title || data.id : data[key];
    return typeof found === "string" ? found : "";
  }

  diagnostics(ruleset: RulesetChoice, own: readonly OwnSystem[]): (Diagnostic & { text: string })[] {
    const systems = systemsOf(own);
    const { diagnostics } = this.origin.kind === "ruleset" ? this.asRuleset(systems) : this.compile(ruleset, systems);
    return diagnostics.map((found) => ({ ...found, text: formatDiagnostic(found) }));
  }

  /** A character's sheet; null if it is to be rolled, or if the character has errors. */
  sheet(ruleset: RulesetChoice): object | null {
    return copyJson(this.compile(ruleset, []).character?.sheet ?? null);
  }

  program(ruleset: RulesetChoice, systems: readonly System[]): Program {
    const program = this.importedFor(ruleset, systems) ?? this.playable(ruleset, systems);
    return systems.length === 0 ? program : { ...program, systems: [...program.systems, ...systems] };
  }

  private importedFor(choice: RulesetChoice, systems: readonly System[]): Program | undefined {
    const { imported } = this.origin;
    if (!imported?.head) return undefined;
    this.decoded ??= decodeProgram(imported.head, imported.part);
    const { ruleset } = this.decoded;
    const same =
      choice instanceof Content
        ? choice.origin.builtin === ruleset.id ||
          JSON.stringify(choice.asRuleset(systems).ruleset) === JSON.stringify(ruleset)
        : (choice ?? ruleset.id) === ruleset.id;
    return same ? this.decoded : undefined;
  }

  private playable(ruleset: RulesetChoice, systems: readonly System[]): Program {
    const { ok, diagnostics, program, kind } = this.compile(ruleset, systems);
    if (program) return program;
    throw ok ? new Fault("invalid-content", `a ${kind} is not something to play.`) : Fault.of(diagnostics);
  }

  private asRuleset(systems: readonly System[]): RulesetReport {
    const { builtin, path = "" } = this.origin;
    if (builtin !== undefined) return { ok: true, diagnostics: [], ruleset: builtinRuleset(builtin) };
    const key = kindsKey(systems);
    const report = this.reports.get(key) ?? importRuleset(this.given ?? {}, { file: path, systems });
    this.reports.set(key, report);
    return report;
  }

  private compile(choice: RulesetChoice, systems: readonly System[]): Compiled {
    const report = choice instanceof Content ? choice.asRuleset(systems) : undefined;
    if (report && !report.ok) return { ok: false, diagnostics: report.diagnostics };
    const ruleset: Ruleset | string | undefined = report?.ruleset ?? (choice as string | null) ?? undefined;
    const key = `${kindsKey(systems)}${typeof ruleset === "object" ? ruleset.id : ruleset}`;
    const known = this.compiled.get(key);
    if (known && known.ruleset === ruleset) return known.result;

    const { path = "", kind } = this.origin;
    const options = { files: this.files, ruleset, systems, kind: kind ?? undefined };
    const { translation, program, ...loaded } =
      this.given === undefined ? loadBook(path, options) : compile(this.given, { ...options, file: path });
    // The systems are one runner's, and this outlives it.
    const bare = program && { ...program, systems: program.systems.filter((system) => !systems.includes(system)) };
    const result = { ...loaded, program: bare };
    this.compiled.set(key, { ruleset, result });
    return result;
  }
}
