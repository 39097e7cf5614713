import type { Spot } from "../../kernel/spot.ts";
import type { Mod } from "../../packs/discovery/manifest.ts";
import type { ModSet } from "../../packs/set.ts";
import { asName } from "../../packs/spelling.ts";
import type { BookScope, SourceText } from "../../story/scope.ts";
import type { AssetKind } from "../contract.ts";
import type { Registry } from "../registry.ts";
import type { Statement } from "./statement.ts";

/** The commands that give a variable its value. */
const WRITERS: readonly string[] = ["set", "flag", "add", "let"];

/** The parameters that name a quest's tag. */
const TAGS = ["tag", "new_tag"];

/** The names that scripts give a value to, anywhere in the game. */
export interface Written {
  readonly variables: ReadonlySet<string>;
  readonly tags: ReadonlySet<string>;
}

/** What every script of a game is compiled against. */
export interface Workshop {
  readonly set: ModSet;
  readonly kit: Registry;
  readonly written: Written;
  readonly quests: ReadonlySet<string>;
  readonly items: ReadonlySet<string>;
  /** Whether a mod has code, which may set any variable. */
  readonly hasCode: boolean;
  /** Whether a mod's scripts may count on code that is not running, which could define any action or condition. */
  lacksCode(mod: Mod): boolean;
  /** Whether they may count on a mod that is not loaded, which could have any scene. */
  lacksMods(mod: Mod): boolean;
  /** The texts of lines and options, by locale key, while a translator's tool is collecting them. */
  texts?: Map<string, SourceText>;
  /** By mod and `key=`: the words that first had that key. */
  readonly keyed: Map<string, string>;
  /** The keys of the texts in which `${…}` is filled in. */
  readonly filled: Set<string>;
  /** The keys of a mod's settings; nothing for a mod that is absent, or whose code may yet define more. */
  settingsOf(mod: string): readonly string[] | undefined;
  /** The passages that checks and fights lead to. */
  readonly jumps: Set<string>;
  /** The scenes that scripts switch to. */
  readonly switchedTo: Set<string>;
  /** The known name that this one is a slip for. Each search reads them all, so only the first few are made. */
  nearMiss(name: string, known: Iterable<string>): string | undefined;
  /** Whether any language has this locale key. */
  isKey(key: string): boolean;
  /** A locale key's text, for a line that gives none of its own. */
  sourceOf(key: string): string | undefined;
  checkAsset(type: AssetKind, folders: readonly string[], name: string, at: () => Spot): void;
  scopeOf(mod: Mod): BookScope;
}

/** The variable that a `set`, `flag`, `add` or `let` writes, also in the form `set name=value`. */
export function variableOf(statement: Statement): string | undefined {
  const { positional, named } = statement;
  return positional[0]?.text ?? (named[0] && statement.nameAsWritten(named[0]));
}

export function writtenIn(scripts: Iterable<readonly Statement[]>): Written {
  const [variables, tags] = [new Set<string>(), new Set<string>()];
  for (const statements of scripts) {
    for (const statement of statements) {
      const { command, json } = statement;
      if (WRITERS.includes(command)) {
        const name = variableOf(statement) ?? "";
        variables.add(name);
        if (TAGS.includes(name)) tags.add(statement.positional[1]?.text ?? "");
      } else if (command === "action") {
        for (const name of TAGS) tags.add(statement.param(name)?.text ?? "");
      } else if (command === "apply") {
        for (const effect of json?.oneOrMany() ?? []) variables.add(asName(effect.at("key").value));
      }
    }
  }
  for (const names of [variables, tags]) names.delete("");
  return { variables, tags };
}
