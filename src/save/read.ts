import * as z from "zod/mini";
import { type Diagnostic, quote } from "../kernel/diagnostics.ts";
import { Fault, type Refusal, refusal } from "../kernel/fault.ts";
import { type Sha256, sha256 } from "../kernel/hash.ts";
import type { Schema } from "../kernel/shape.ts";
import { sourceFromText } from "../kernel/source.ts";
import { isObject } from "../kernel/value.ts";
import { SAVE_VERSION, type Save, saveSchema } from "./format.ts";
import { migrate } from "./migrate.ts";

function damaged(cause: string): Fault {
  return new Fault("save-damaged", `the save is damaged: ${cause}`);
}

/** The data in saved text, or a copy of saved data. */
export function parseSaved(saved: string | object): unknown {
  // Godot's 64-bit numbers arrive as BigInt, and must read as they would from text.
  const text =
    typeof saved === "string"
      ? saved
      : (JSON.stringify(saved, (_, value) => (typeof value === "bigint" ? Number(value) : value)) ?? "");
  try {
    return JSON.parse(text);
  } catch {
    const log: Diagnostic[] = [];
    const source = sourceFromText(text, "", log);
    if (source && log.length === 0) return source.value;
    const { line, column, message } = log[0] as Diagnostic;
    throw damaged(`it may have been cut short. At line ${line}, column ${column}: ${message}`);
  }
}

export function checkSaved(schema: Schema, data: unknown): void {
  const issue = z.safeParse(schema, data).error?.issues[0];
  if (issue) throw damaged(`${quote(issue.path.join("."))} is missing or holds the wrong kind of value.`);
}

/** A snapshot is the short-term half of a one-off's save, with the version and the ruleset beside its own keys. */
function envelope(data: unknown): Record<string, unknown> {
  if (isObject(data) && "saveKind" in data) return data;
  if (!isObject(data) || !("state" in data && ("dice_state" in data || "seed" in data))) {
    throw new Fault("save-foreign", "this is not a saved game.");
  }
  const { saveVersion = 1, ruleset = "", ...shortTerm } = data;
  return { saveVersion, saveKind: "oneoff", ruleset, longTerm: null, shortTerm };
}

/** Checks a save or a snapshot of any version, and brings it up to today's. */
export function checkedSave(saved: string | object, hash: Sha256): Save {
  const data = envelope(parseSaved(saved));
  const version = data.saveVersion;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) throw damaged("it has no version.");
  if (version > SAVE_VERSION) {
    const message = `the save has format ${version}, and this engine reads up to ${SAVE_VERSION}. Update the game.`;
    throw new Fault("save-newer", message);
  }
  const current = migrate(data, version, hash);
  checkSaved(saveSchema, current);
  const half = current.saveKind === "campaign" ? "longTerm" : "shortTerm";
  if (current[half] === null) throw damaged(`${quote(half)} is missing.`);
  return current as unknown as Save;
}

/** Reads a save without its book: for its preview, its hash or its contents. */
export function readSave(saved: string | object, hash: Sha256 = sha256): { ok: true; save: Save } | Refusal {
  try {
    return { ok: true, save: checkedSave(saved, hash) };
  } catch (error) {
    return refusal(error);
  }
}
