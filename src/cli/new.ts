import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import { jsonSchema, SCHEMA_NAMES, type SchemaName } from "../analysis/schemas.ts";
import { listed, quote } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import { hint } from "../kernel/suggest.ts";
import { BUILTIN_RULESETS } from "../rules/builtin.ts";
import { PORTABLE } from "../story/scenario.ts";
import { packagePath, writeAtomic } from "./files.ts";
import { shellWord } from "./proving/figures.ts";
import { DONE, print, printJson, safe } from "./terminal.ts";

interface Options {
  readonly mod?: boolean;
  readonly schemas?: boolean;
  readonly title?: string;
  readonly ruleset?: string;
  readonly json?: boolean;
}

/** Godot and the mod loader both pass over a folder whose name begins with a dot. */
const schemaPath = (name: SchemaName): string => `.schemas/${name}.schema.json`;

const schemaFiles = (names: readonly SchemaName[]): [string, string][] =>
  names.map((name) => [schemaPath(name), `${JSON.stringify(jsonSchema(name), null, 2)}\n`]);

/** A template's files, with some keys of its JSON files set. A new key goes first. */
function fromTemplate(folder: string, keys: Record<string, Record<string, string | undefined>>): [string, string][] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  const style = { formattingOptions: { insertSpaces: true, tabSize: 2 }, getInsertionIndex: () => 0 };
  return names.sort().map((name) => {
    const given = Object.entries(keys[name] ?? {}).filter(([, value]) => value !== undefined);
    const text = readFileSync(join(folder, name), "utf8");
    return [name, given.reduce((so, [key, value]) => applyEdits(so, modify(so, [key], value, style)), text)];
  });
}

function starter(folder: string, { mod, ruleset, title: given }: Options): [string, string][] {
  const name = basename(resolve(folder));
  const words = name.replace(/[-_\s]+/g, " ").trim() || "untitled";
  const title = given ?? words.replace(/^./u, (first) => first.toUpperCase());
  const id =
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_-]+/gu, "-")
      .replace(/^-+|-+$/g, "") || "untitled";
  const link = (schema: SchemaName): string => `./${schemaPath(schema)}`;
  if (mod) {
    const manifest = { $schema: link("mod"), id, name: title };
    return [
      ...fromTemplate(packagePath("data", "mods", "starter"), { "manifest.json": manifest }),
      ...schemaFiles(["mod"]),
    ];
  }
  if (ruleset !== undefined && ruleset !== PORTABLE && !BUILTIN_RULESETS.includes(ruleset)) {
    throw new Fault("refused", `no ruleset ${quote(ruleset)} is built in.${hint(ruleset, BUILTIN_RULESETS)}`);
  }
  const keys = {
    "book.json": { $schema: link("book"), id, title },
    "story.json": { $schema: link("scenario"), id, name: title, ruleset },
  };
  return [...fromTemplate(packagePath("data", "templates", "book"), keys), ...schemaFiles(["book", "scenario"])];
}

export async function run(folder: string, options: Options): Promise<number> {
  const files = options.schemas ? schemaFiles(SCHEMA_NAMES) : starter(folder, options);
  const names = files.map(([name]) => name);
  const taken = options.schemas ? [] : names.filter((name) => !name.startsWith(".") && existsSync(join(folder, name)));
  if (taken.length > 0) throw new Fault("refused", `${folder} already has ${listed(taken)}, so nothing was written.`);
  for (const [name, text] of files) writeAtomic(join(folder, name), text, { durable: false });
  if (options.json) printJson({ ok: true, folder, files: names });
  else {
    print(safe(`Wrote ${names.map((name) => join(folder, name)).join("\n      ")}`));
    const next = ["play", "check", "solve"].map((command) => `\n  if-engine ${command} ${shellWord(folder)}`);
    if (!options.schemas) print(safe(`\nNext:${next.join("")}`));
  }
  return DONE;
}
