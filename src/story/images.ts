import type { Spot } from "../kernel/spot.ts";
import type { BookScope } from "./scope.ts";

/** Warns of an image slot that the book's manifest does not have. */
export function checkImage(at: Spot, { setting: { slots } }: BookScope): void {
  if (slots && typeof at.value === "string" && at.value !== "" && !slots.has(at.value)) {
    at.unknown("missing-image", "image slot", at.value, slots);
  }
}
