import { quote } from "../../kernel/diagnostics.ts";
import type { Spot } from "../../kernel/spot.ts";
import { nearMiss } from "../../kernel/suggest.ts";
import { fold } from "../../packs/version.ts";
import { scalarOf } from "../params.ts";
import { type Origin, OWN_LINE, REMARK, spotAt } from "./statement.ts";

/** What stands before a script's `---`. The `Spot`s hold text. */
export interface Header {
  readonly scene: Spot | undefined;
  readonly priority: number;
  readonly after: readonly Spot[];
  readonly condition: Spot | undefined;
  readonly saveAllowed: boolean;
  readonly once: boolean;
  readonly lightUseTime: boolean | undefined;
  readonly ruleset: Spot | undefined;
}

const KEYS = ["scene", "priority", "after", "condition", "save_allowed", "is_one_run", "light_use_time", "ruleset"];
const FIELD = /^(\s*)([\w-]+)\s*:\s*/;

function readField(origin: Origin, number: number, line: string, fields: Map<string, Spot>): void {
  const [lead = "", indent = "", written = ""] = FIELD.exec(line) ?? [];
  const name = spotAt(origin, number, indent.length, written);
  const key = fold(written);
  const text = line.slice(lead.length).trim();
  const inner = /^"([^"]*)"$|^'([^']*)'$/.exec(text);
  const value = inner ? (inner[1] ?? inner[2]) : text;
  if (key === "") name.report("syntax", 'a line above "---" is a field of the header, as in "scene: town".');
  else if (fields.has(key)) name.report("duplicate-key", `${quote(key)} is given twice.`);
  // A near miss is an error: a condition that went unread would let a script run at the wrong time.
  else if (!KEYS.includes(key)) name.unknown(nearMiss(key, KEYS) ? "unknown-key" : "suspect-key", "field", key, KEYS);
  else if (!inner && key !== "condition" && REMARK.test(text))
    spotAt(origin, number, lead.length + text.search(REMARK) + 1, text).report(
      "syntax",
      `"#" means nothing here. ${OWN_LINE}`,
    );
  else if (value) fields.set(key, spotAt(origin, number, lead.length + (inner ? 1 : 0), value));
}

/** `lines` has an empty text for each line that is not a field. */
export function readHeader(origin: Origin, lines: readonly string[]): Header {
  const fields = new Map<string, Spot>();
  for (const [index, line] of lines.entries()) if (line !== "") readField(origin, index + 1, line, fields);
  const typed = <T>(key: string, wanted: string, fits: (value: unknown) => boolean): T | undefined => {
    const at = fields.get(key);
    const value = at && scalarOf(at.value as string);
    if (!at || fits(value)) return value as T | undefined;
    return void at.report("wrong-type", `${quote(key)} takes ${wanted}, not ${quote(at.value as string)}.`);
  };
  const flag = (key: string) => typed<boolean>(key, "true or false", (value) => typeof value === "boolean");
  const after = fields.get("after");
  return {
    scene: fields.get("scene"),
    priority: typed<number>("priority", "a number", (value) => typeof value === "number") ?? 0,
    after: Array.from(String(after?.value ?? "").matchAll(/[^,\s][^,]*/g), ({ 0: name, index }) =>
      (after as Spot).pointing(index).holding(name.trim().replace(/\.scenario$/i, "")),
    ),
    condition: fields.get("condition"),
    saveAllowed: flag("save_allowed") ?? false,
    once: flag("is_one_run") ?? false,
    lightUseTime: flag("light_use_time"),
    ruleset: fields.get("ruleset"),
  };
}
