import type { RollRecord, Term } from "../kernel/state.ts";

function working(faces: readonly number[], terms: readonly Term[], total: number): string {
  const parts = faces.length > 0 ? [`[${faces.join(" ")}]`] : [];
  for (const { name, value } of terms) {
    const sign = value < 0 ? "−" : parts.length > 0 ? "+" : "";
    parts.push([sign, name, Math.abs(value)].filter((word) => word !== "").join(" "));
  }
  if (parts.length === 0) return String(total);
  return faces.length === 0 && parts.length === 1 ? (parts[0] as string) : `${parts.join(" ")} = ${total}`;
}

/** A roll on one line, in symbols that need no translation: `Test of luck: 2d6 [3 4] = 7 ≤ LUCK 9 → Lucky`. */
export function explainRoll(roll: RollRecord): string {
  const { total, target } = roll;
  const words = [roll.faces.length > 0 ? roll.dice : "", working(roll.faces, roll.modifiers, total)];
  if (target !== null) {
    const [under, equal, over] = roll.compare === "roll-under" ? "≤≤>" : "<≥≥";
    const sign = (total < target ? under : total > target ? over : equal) as string;
    words.push(roll.target_faces ? "vs" : sign, working(roll.target_faces ?? [], roll.targets, target));
  }
  const outcome = `→ ${roll.band_label}${roll.crit === "" ? "" : "!"}`;
  return [roll.label && `${roll.label}:`, ...words, outcome].filter(Boolean).join(" ");
}
