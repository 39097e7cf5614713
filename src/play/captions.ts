import type { Event } from "../kernel/events.ts";
import { isObject } from "../kernel/value.ts";

/** The words that a cue puts before the player: a title, a caption or a banner. */
export function captionOf(event: Event): string {
  const isShown = event.type === "cue" && ["title", "delay", "notify"].includes(event.id);
  return isShown && isObject(event.data) ? String(event.data.text ?? "") : "";
}
