// The visual and audio commands. Each is a cue; what lasts is also kept, so that a loaded save can be redrawn.

import * as z from "zod/mini";
import { quote } from "../../kernel/diagnostics.ts";
import { once } from "../../kernel/once.ts";
import { maybeNumber, maybeText } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import type { Acting } from "../../kernel/system.ts";
import { copyJson, type Json, type JsonObject } from "../../kernel/value.ts";
import { readKnown, spelled } from "../../packs/spelling.ts";
import type { Action, ModSystem, Param } from "../contract.ts";
import { lowerKeys } from "../params.ts";
import type { Registry } from "../registry.ts";

export const SET_SCENE = "stage.set_scene";

const MOST_LIGHTS = 10;
const COLOUR = /^(#?([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|black|white|red|green|blue|yellow|gr[ae]y)$/i;

/** What a new scene starts from. */
const BARE = {
  backgrounds: [] as readonly string[],
  color: "",
  backgroundVisible: true,
  foreground: "",
  animation: null as Json,
  lights: [] as Json,
  lightUseTime: null as Json,
  lightMaps: true,
  dialogVisible: true,
  ambient: "",
  music: "",
  nodes: [] as readonly JsonObject[],
  panels: [] as readonly string[],
};
const INITIAL = { ...BARE, musicPaused: false };

export type StageView = typeof INITIAL;

const stageSchema = once(() => {
  const [text, texts, flag] = [z.string(), z.array(z.string()), z.boolean()];
  const objects = z.array(z.looseObject({}));
  return z.object({
    ...{ backgrounds: texts, color: text, backgroundVisible: flag, foreground: text, ambient: text, music: text },
    ...{ lights: objects, lightUseTime: z.nullable(flag), lightMaps: flag, dialogVisible: flag, musicPaused: flag },
    ...{ animation: z.nullable(z.looseObject({})), nodes: objects, panels: texts },
  });
});
const lightShape = once(() =>
  z.looseObject({ x: maybeNumber, y: maybeNumber, radius: maybeNumber, influence: maybeNumber, color: maybeText }),
);

const flag = (value: boolean): Param => ({ type: "boolean", default: value });
const amount = (value: number): Param => ({ type: "number", default: value });
const CAPTION: Record<string, Param> = { text: { default: "" }, key: { optional: true } };
const SPRITES = ["texture", "backgrounds", "avatars", "characters", "effects", ""] as const;

interface Cue extends Omit<Action, "run"> {
  /** The cue's data, where that is not just the parameters. */
  data?(args: JsonObject, context: Acting, kit: Registry): JsonObject;
  /** What it leaves on the stage. */
  lasts?(data: JsonObject, stage: StageView): Partial<Record<keyof StageView, Json>>;
}

function caption({ text, key }: JsonObject, { language }: Acting, kit: Registry): string {
  return (typeof key === "string" && kit.translation(language, key)) || (text as string);
}

function checkLights(at: Spot): void {
  const lights = at.at("lights").oneOrMany();
  for (const light of lights) readKnown(spelled(light, lightShape()), lightShape());
  lights[MOST_LIGHTS]?.report("ignored-command", `only the first ${MOST_LIGHTS} lights are lit.`);
}

function checkColour(at: Spot): void {
  const color = at.at("color").value as string;
  if (!COLOUR.test(color)) at.at("color").report("unknown-name", `${quote(color)} is no colour, so black is used.`);
}

function checkFrames(at: Spot): void {
  if (!at.has("base") && !at.has("sprites")) at.report("ignored-command", 'name a sprite, or give "sprites".');
}

const without = ({ nodes }: StageView, name: Json | undefined): JsonObject[] =>
  nodes.filter((node) => node.name !== name);

const cues = (): Record<string, Cue> => ({
  background: {
    positional: ["image"],
    params: { image: { default: "", asset: ["texture", "backgrounds"] } },
    lasts: ({ image }) => ({ backgrounds: image ? [image] : [], color: "", animation: null, lightMaps: true }),
  },
  background_color: {
    positional: ["color"],
    params: { color: {} },
    check: checkColour,
    data: ({ color }) => ({ color: COLOUR.test(color as string) ? color : "black" }),
    lasts: ({ color }) => ({ color }),
  },
  background_show_hide: {
    positional: ["mode"],
    params: { mode: { oneOf: ["show", "hide"], default: "show" }, duration: amount(1), wait: flag(false) },
    data: ({ mode, duration, wait }) => ({ visible: mode === "show", duration, wait }),
    lasts: ({ visible }) => ({ backgroundVisible: visible }),
  },
  foreground: {
    positional: ["image"],
    params: { image: { default: "", asset: SPRITES } },
    lasts: ({ image }) => ({ foreground: image }),
  },
  effect: { positional: ["id"], params: { id: { asset: ["scene", "effects"] } } },
  title: { positional: ["text"], params: CAPTION, data: (...given) => ({ text: caption(...given) }) },
  delay: {
    positional: ["seconds", "text"],
    params: { seconds: amount(1), hidden: flag(false), ...CAPTION },
    data: (args, ...rest) => ({ seconds: args.seconds, hidden: args.hidden, text: caption(args, ...rest) }),
  },
  animation: {
    positional: ["base"],
    params: {
      base: { optional: true },
      sprites: { type: "list", optional: true, asset: SPRITES },
      start: { type: "int", default: 0 },
      count: { type: "int", default: 1 },
      speed: amount(1),
      loop: flag(true),
    },
    check: checkFrames,
    lasts: (data) => ({ animation: data.loop ? data : null }),
  },
  music: {
    positional: ["track"],
    params: { track: { asset: ["audio", "music"] } },
    lasts: ({ track }) => ({ music: track, musicPaused: false }),
  },
  music_play: { positional: [], params: {}, lasts: () => ({ musicPaused: false }) },
  music_pause: { positional: [], params: {}, lasts: () => ({ musicPaused: true }) },
  sound: { positional: ["id"], params: { id: { asset: ["audio", "sounds"] } } },
  light_set: {
    positional: ["lights"],
    params: { lights: { type: "json", default: [] } },
    check: checkLights,
    data: ({ lights = [] }) => ({
      lights: ([lights].flat() as JsonObject[]).slice(0, MOST_LIGHTS).map(lowerKeys),
    }),
    lasts: ({ lights }) => ({ lights }),
  },
  light_use_time: {
    positional: ["enabled"],
    params: { enabled: flag(true) },
    lasts: ({ enabled }) => ({ lightUseTime: enabled }),
  },
  show_dialog: { positional: [], params: {}, lasts: () => ({ dialogVisible: true }) },
  hide_dialog: { positional: [], params: {}, lasts: () => ({ dialogVisible: false }) },
  "lighting.clear_map": { params: {}, lasts: () => ({ lightMaps: false }) },
  "scene.instantiate": {
    params: { path: {}, name: { default: "" } },
    // Otherwise each one without a name would take the place of the last.
    data: ({ path, name }) => ({ path, name: name || path }),
    lasts: (node, stage) => ({ nodes: [...without(stage, node.name), node] }),
  },
  "scene.remove_object": { params: { name: {} }, lasts: ({ name }, stage) => ({ nodes: without(stage, name) }) },
  "ui.toggle_panel": {
    params: { name: {} },
    lasts: ({ name = "" }, { panels }) => ({
      panels: panels.includes(name as string) ? panels.filter((other) => other !== name) : [...panels, name],
    }),
  },
});

function keep(context: Acting, changes: Readonly<Record<string, Json | undefined>>): void {
  const stage = context.data as Record<string, Json | undefined>;
  for (const key in changes) if (stage[key] !== changes[key]) context.set(stage, key, changes[key]);
}

export function stage(kit: Registry): ModSystem {
  const actions: Record<string, Action> = {
    notify: {
      positional: ["text"],
      params: CAPTION,
      run: (args, context) => kit.notify(context, caption(args, context, kit)),
    },
    [SET_SCENE]: {
      run({ scene: name, speed = 4, hidden = false }, context) {
        const scene = kit.scenes.get(name as string);
        // A built-in scene, such as a battle, is played against the backdrop of the one before it.
        const { backgrounds, color } = context.data as StageView;
        const backdrop = scene ? { backgrounds: scene.backgrounds, ambient: scene.ambient } : { backgrounds, color };
        keep(context, { ...BARE, ...backdrop });
        context.cue("scene", { scene: name, speed, hidden, ambient: "", ...backdrop });
      },
    },
  };
  for (const [name, { data, lasts, ...declared }] of Object.entries(cues())) {
    const run: Action["run"] = (args, context) => {
      const shown = data?.(args, context, kit) ?? { ...args };
      if (lasts) keep(context, lasts(shown, context.data as StageView));
      context.cue(name, shown);
    };
    actions[name] = { ...declared, run };
  }
  return {
    id: "stage",
    pure: true,
    cosmetic: true,
    initial: INITIAL,
    actions,
    view: ({ data }) => copyJson(data),
    restore: (saved) => z.parse(stageSchema(), { ...INITIAL, ...(saved as JsonObject) }) as Json,
  };
}
