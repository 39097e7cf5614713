// Saved text becomes data in one way, whether it is a game's, a replay's or a world's.
import type { Diagnostic } from "./diagnostics.ts";
import { Fault } from "./fault.ts";
import { sourceFromText } from "./source.ts";

export function damagedSave(cause: string): Fault {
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
    throw damagedSave(`it may have been cut short. At line ${line}, column ${column}: ${message}`);
  }
}
