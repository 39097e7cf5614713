// A manifest's `ui` and `main_menu`: Godot scenes that a host shows.

import * as z from "zod/mini";
import { once } from "../../kernel/once.ts";
import { id, maybeBoolean, maybeText, part } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import { readKnown } from "../spelling.ts";

export interface Panel {
  readonly id: string;
  /** A `panel` has a button, and an `overlay` has none. */
  readonly kind: "panel" | "overlay";
  /** The one scene of the story that it belongs to; empty for all. */
  readonly scene: string;
  readonly slot: string;
  readonly path: string;
  /** Whether it outlives its scene. */
  readonly once: boolean;
  readonly showOnStart: boolean;
  readonly priority: number;
  readonly icon: string;
  /** A locale key, or the button's text itself. */
  readonly label: string;
  readonly index: number;
}

const buttonShape = once(() => z.looseObject({ icon: maybeText, locale: maybeText, index: z.optional(z.int()) }));

export const panelShape = once(() =>
  z.looseObject({
    id,
    kind: z.optional(z.enum(["panel", "overlay"])),
    scene: maybeText,
    slot: maybeText,
    scene_path: id,
    once: maybeBoolean,
    show_on_start: maybeBoolean,
    priority: z.optional(z.int()),
    button: part(buttonShape),
  }),
);

export function readPanels(list: Spot): Panel[] {
  const seen = new Set<string>();
  return list.items().flatMap((at) => {
    const { id, scene_path: path, kind = "panel", scene = "", slot = "", ...rest } = readKnown(at, panelShape());
    if (id === undefined || path === undefined || !at.at("id").claim(seen, "a panel", id)) return [];
    const { icon = "", locale, index = 0 } = at.has("button") ? readKnown(at.at("button"), buttonShape()) : {};
    const isPanel = kind === "panel";
    const life = { once: isPanel || rest.once === true, showOnStart: !isPanel && rest.show_on_start === true };
    return { id, kind, scene, slot, path, ...life, priority: rest.priority ?? 10, icon, label: locale || id, index };
  });
}
