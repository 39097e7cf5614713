import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { Fault, type Refusal, refusal } from "../kernel/fault.ts";
import { type Sha256, sha256 } from "../kernel/hash.ts";
import { damagedSave, parseSaved } from "../kernel/saved.ts";
import type { Schema } from "../kernel/shape.ts";
import { isObject } from "../kernel/value.ts";
import { SAVE_VERSION, type Save, saveSchema } from "./format.ts";
import { migrate } from "./migrate.ts";

export function checkSaved(schema: Schema, data: unknown): void {
  const issue = z.safeParse(schema, data).error?.issues[0];
  if (issue) throw damagedSave(`${quote(issue.path.join("."))} is missing or holds the wrong kind of value.`);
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
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) throw damagedSave("it has no version.");
  if (version > SAVE_VERSION) {
    const message = `the save has format ${version}, and this engine reads up to ${SAVE_VERSION}. Update the game.`;
    throw new Fault("save-newer", message);
  }
  const current = migrate(data, version, hash);
  checkSaved(saveSchema, current);
  const half = current.saveKind === "campaign" ? "longTerm" : "shortTerm";
  if (current[half] === null) throw damagedSave(`${quote(half)} is missing.`);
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
