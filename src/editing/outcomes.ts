// The part of the check form that says what each band leads to.
import { quote } from "../kernel/diagnostics.ts";
import type { Spot } from "../kernel/spot.ts";
import { isObject } from "../kernel/value.ts";
import { type Input, shown, type Typed } from "./form.ts";
import type { Write } from "./json-edit.ts";
import { Objection } from "./plan.ts";
import type { BandChoice } from "./rolls.ts";

const OTHER: BandChoice = { id: "_default", meaning: undefined, fallback: undefined };
const DELETED = "(delete it)";
const COLUMNS = [
  { key: "goto", label: "Go to", type: "passage" },
  { key: "text", label: "Text", type: "text" },
  { key: "call", label: "Call first", type: "passage" },
  { key: "return", label: "Return", type: "switch" },
] as const;

const cellText = ({ value }: Spot): string => (value === true ? "yes" : shown(value));

export class Outcomes {
  private readonly bands: readonly BandChoice[];
  /** A menu for each written outcome whose band the roll does not have. */
  private readonly strays = new Map<string, Input>();

  /** `oldBands` are those of the roll that the outcomes were written for. */
  constructor(
    private readonly at: Spot,
    oldBands: readonly BandChoice[],
    bands: readonly BandChoice[],
    private readonly typed: Typed,
  ) {
    this.bands = [...bands, OTHER];
    const written = isObject(at.value) ? Object.keys(at.value).filter((key) => key !== "meta") : [];
    let free = this.bands.filter(({ id }) => !written.includes(id));
    for (const stray of written.filter((key) => !this.bands.some(({ id }) => id === key))) {
      const key = `${stray} becomes`;
      const meaning = oldBands.find(({ id }) => id === stray)?.meaning ?? stray;
      const options = ["", ...free.map(({ id }) => id), DELETED];
      const picked = options.find((option) => option === typed[key]);
      const value = picked ?? free.find((band) => band.meaning === meaning)?.id ?? "";
      this.strays.set(stray, {
        key,
        label: `The outcome of ${stray} moves to`,
        hint: "choose",
        type: "menu",
        value,
        options,
      });
      free = free.filter(({ id }) => id !== value);
    }
  }

  inputs(): Input[] {
    return [...this.strays.values(), ...this.bands.flatMap((band) => this.cells(band))];
  }

  /** Their paths begin at the check. */
  writes(): Write[] {
    const moves = Array.from(this.strays, ([stray, { value }]): Write => {
      const path = ["outcomes", stray];
      if (value !== "") return value === DELETED ? { path, value: undefined } : { path, key: value };
      throw new Objection(`This roll has no band ${quote(stray)}. Say where its outcome moves to, or delete it.`);
    });
    return [...moves, ...this.bands.flatMap((band) => this.bandWrites(band))];
  }

  /** What is written for a band, or is moving to it. */
  private outcome({ id }: BandChoice): Spot {
    return this.at.at([...this.strays].find(([, { value }]) => value === id)?.[0] ?? id);
  }

  private cells(band: BandChoice): (Input & { readonly column: string })[] {
    const outcome = this.outcome(band);
    return COLUMNS.map(({ key: column, label, type }) => {
      const [key, at] = [`${band.id} ${column}`, outcome.at(column)];
      const cell = { key, label, column, row: band === OTHER ? "Any other" : band.id };
      if (at.given && typeof at.value === "object") return { ...cell, type: "fixed", value: "", hint: "In fragments" };
      const hint = column === "goto" && band.fallback && !outcome.given ? `as ${band.fallback}` : "";
      return { ...cell, type, hint, value: this.typed[key] ?? cellText(at) };
    });
  }

  private bandWrites(band: BandChoice): Write[] {
    const outcome = this.outcome(band);
    const path = ["outcomes", band.id];
    const changed = this.cells(band).flatMap(({ column, type, value }) => {
      if (value === cellText(outcome.at(column))) return [];
      const text = type === "passage" ? value.trim() : value;
      return { column, value: text === "" ? undefined : type === "switch" || text };
    });
    const isCleared = (key: string): boolean => changed.some(({ column, value }) => column === key && !value);
    const keys = [...Object.keys(isObject(outcome.value) ? outcome.value : {}), ...changed.map(({ column }) => column)];
    // An empty outcome would keep its band from falling back on another's.
    if (changed.length > 0 && keys.every(isCleared)) return [{ path, value: undefined }];
    return changed.map(({ column, value }) => ({ path: [...path, column], value }));
  }
}
