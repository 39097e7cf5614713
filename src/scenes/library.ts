// Finds a game's scripts: in `.scenario` files, and inline in interactives.
import { quote } from "../kernel/diagnostics.ts";
import { linesOf } from "../kernel/source.ts";
import type { Spot } from "../kernel/spot.ts";
import type { ModFile } from "../packs/content/assets.ts";
import type { Mod } from "../packs/discovery/manifest.ts";
import { nameOf } from "../packs/discovery/places.ts";
import type { ModSet } from "../packs/set.ts";
import { fold } from "../packs/version.ts";
import type { Owned } from "./language/lower.ts";
import { parseScript } from "./language/parse.ts";
import { spotAt } from "./language/statement.ts";

const SUFFIX = /\.scenario$/i;

export interface Scenario extends Owned {
  /** Its file's name, or its path where several files have that name. */
  readonly name: string;
}

export class Library {
  /** The files that are scripts by themselves, and not parts of others. */
  readonly scenarios: readonly Scenario[];
  /** Every script that play can come to. */
  readonly used = new Set<Owned>();
  private readonly byFile = new Map<ModFile, Scenario>();

  constructor(private readonly set: ModSet) {
    const opened = set.scenarios.map((file) => ({ file, expanded: set.open(file) }));
    const parts = new Set(
      opened.flatMap(({ file, expanded }) =>
        Array.from(expanded?.included ?? [], (path) => file.mod.folder.locationOf(path)),
      ),
    );
    const uses = new Map<string, number>();
    for (const { file } of opened) uses.set(fold(nameOf(file.path)), (uses.get(fold(nameOf(file.path))) ?? 0) + 1);
    const whole: Scenario[] = [];
    for (const { file, expanded } of opened) {
      if (!expanded) continue;
      const { mod, path } = file;
      const name = (uses.get(fold(nameOf(path))) === 1 ? nameOf(path) : path).replace(SUFFIX, "");
      const { text, place } = expanded;
      const scenario = { ...parseScript({ file: expanded.file, text, place, log: set.log }), mod, name };
      this.byFile.set(file, scenario);
      if (scenario.header?.scene) this.used.add(scenario);
      if (scenario.header?.scene || !parts.has(expanded.file)) whole.push(scenario);
    }
    this.scenarios = whole;
  }

  /** The script whose path stands at `at`. `needed` makes it an error that there is none. */
  find(at: Spot, needed = true): Owned | undefined {
    if (typeof at.value !== "string" || at.value === "") return undefined;
    const path = at.value.replace(SUFFIX, "");
    const file = this.set.file(`${path}.scenario`) ?? this.set.file(`scenarios/${path}.scenario`);
    const scenario = file && this.byFile.get(file);
    if (scenario) this.used.add(scenario);
    if (file) return scenario;
    const paths = Array.from(this.byFile.keys(), (known) => known.path);
    at.unknown(needed ? "missing-file" : "unknown-name", "script", at.value, paths);
    // A scene or a click can do without its script, so the rest of the mod need not go with it.
    this.set.flaws.push(...at.log.splice(-1));
    return undefined;
  }

  /** Commands that are written inside JSON: one text, or a list of them. */
  inline(at: Spot, mod: Mod): Owned | undefined {
    const items = at.oneOrMany().filter(({ value }) => typeof value === "string");
    const lines = items.flatMap((item) => {
      let offset = 0;
      return linesOf(item.value as string).map((text) => {
        offset = (item.value as string).indexOf(text, offset) + text.length;
        return { item, text, start: offset - text.length };
      });
    });
    const text = lines.map((line) => line.text).join("\n");
    if (text.trim() === "") return undefined;
    const place = (line: number, column: number) => {
      const { item, start } = lines[Math.min(line, lines.length) - 1] as (typeof lines)[number];
      return item.pointing(start + column - 1).position;
    };
    const script = { ...parseScript({ file: at.position.file, text, place, log: at.log }), mod };
    this.used.add(script);
    return script;
  }

  reportUnused(): void {
    for (const scenario of this.scenarios.filter((script) => !this.used.has(script))) {
      const message = `${quote(scenario.name)} has no "scene:" in a header, and no scene or interactive names it.`;
      spotAt(scenario.origin, 1, 0, null).report("unused-script", message);
    }
  }
}
