import * as z from "zod/mini";
import type { Acting, Reading } from "../../kernel/system.ts";
import type { JsonObject } from "../../kernel/value.ts";
import type { Action, ModSystem } from "../../scenes/contract.ts";
import { battlesOf } from "../battle/fight.ts";
import { advance } from "../clock/time.ts";
import { type Rpg, restoring } from "../rpg.ts";
import type { Zone } from "./zone.ts";

type Aspect = "open" | "visible";

/** Only what scripts have changed, so that a mod's new defaults reach the zones that play never touched. */
type Overrides = Record<Aspect, readonly (readonly [zone: string, value: boolean])[]>;

const overridesOf = ({ state }: Reading): Overrides => state.systems.map as Overrides;

function is(context: Reading, zone: Zone, aspect: Aspect): boolean {
  const override = overridesOf(context)[aspect].find(([id]) => id === zone.id);
  return override ? override[1] : !(aspect === "open" ? zone.locked : zone.hidden);
}

/** Without a value the zone goes back to its default. */
function override(context: Acting, { id }: Zone, aspect: Aspect, value?: boolean): void {
  const overrides = overridesOf(context);
  const others = overrides[aspect].filter(([other]) => other !== id);
  if (value !== undefined) others.push([id, value]);
  context.set(
    overrides,
    aspect,
    others.sort(([a], [b]) => (a < b ? -1 : 1)),
  );
}

export function mapSystem(rpg: Rpg): ModSystem {
  const { kit, zones } = rpg;
  /** A zone whose scene does not exist stays closed, so that authors can sketch regions to come. */
  const isOpen = (context: Reading, zone: Zone): boolean => is(context, zone, "open") && kit.hasScene(zone.scene);
  const isHere = ({ state }: Reading, { scene }: Zone): boolean => scene !== "" && scene === kit.scene(state);

  function barrier(context: Reading, zone: Zone): "busy" | "map/here" | "map/closed" | undefined {
    if (isHere(context, zone)) return "map/here";
    if (!is(context, zone, "visible") || !isOpen(context, zone)) return "map/closed";
    return rpg.isFree(context) ? undefined : "busy";
  }

  const changing = (change: string, aspects: readonly Aspect[], value?: boolean): Action => ({
    params: { zone_id: zones.param },
    run({ zone_id }, context) {
      const zone = zones.need(zone_id);
      const before = aspects.map((aspect) => is(context, zone, aspect));
      for (const aspect of aspects) override(context, zone, aspect, value);
      if (aspects.some((aspect, at) => is(context, zone, aspect) !== before[at]))
        kit.publish(context, "map_zone_changed", { zone_id: zone.id, change });
    },
  });

  function travel({ id }: JsonObject, context: Acting): void {
    const zone = zones.need(id);
    const why = barrier(context, zone);
    if (why) context.refuse(rpg.words(context).phrase(why));
    advance(rpg, context, zone.minutes);
    kit.switchScene(context, zone.scene);
  }

  function zoneView(context: Reading, zone: Zone): JsonObject {
    const words = rpg.words(context);
    const { id, scene, image, points, imageAt, labelAt, isLabel, minutes } = zone;
    const why = barrier(context, zone);
    return {
      ...{ id, name: words.text(zone.title), description: words.text(zone.description), image },
      ...{
        scene,
        points,
        imageAt,
        labelAt,
        isLabel,
        minutes,
        open: isOpen(context, zone),
        here: isHere(context, zone),
      },
      ...{ choice: `travel:${id}`, available: why === undefined, reason: why ? words.phrase(why) : "" },
    };
  }

  /** A battle is named after where it is fought. */
  function place(context: Reading): string {
    const scene = battlesOf(context).fight?.scene ?? kit.scene(context.state);
    if (scene === "") return "";
    const zone = zones.all.find((one) => one.scene === scene);
    const named =
      kit.translate(context.language, `scene_${scene}_name`) ?? (zone && rpg.words(context).text(zone.title));
    return named ?? scene.replace(/[_/-]+/g, " ").replace(/^./u, (first) => first.toUpperCase());
  }

  const asking =
    (answer: (context: Reading, zone: Zone) => boolean) =>
    ([id]: readonly unknown[], context: Reading): boolean =>
      zones.among([String(id)]).some((zone) => answer(context, zone));
  const pairs = () => z.array(z.tuple([z.string(), z.boolean()]));
  return {
    id: "map",
    pure: true,
    place,
    destinations: zones.all.map(({ scene }) => scene).filter((scene) => kit.hasScene(scene)),
    initial: { open: [], visible: [] },
    restore: restoring(() => z.object({ open: pairs(), visible: pairs() })),
    actions: {
      "map.open_zone": changing("opened", ["open"], true),
      "map.close_zone": changing("closed", ["open"], false),
      "map.show_zone": changing("shown", ["visible"], true),
      "map.hide_zone": changing("hidden", ["visible"], false),
      "map.reset_zone": changing("reset", ["open", "visible"]),
    },
    questions: {
      "map.is_open": asking(isOpen),
      "map.is_visible": asking((context, zone) => is(context, zone, "visible")),
    },
    commands: { "map.travel": { shape: z.strictObject({ id: z.string() }), run: travel } },
    ...(zones.size > 0 && {
      choices(context) {
        const words = rpg.words(context);
        return (rpg.isFree(context) ? zones.all : [])
          .filter((zone) => barrier(context, zone) === undefined)
          .map(({ id, title }) => ({
            id: `travel:${id}`,
            text: words.phrase("map/travel", words.text(title)),
            command: "map.travel",
            args: { id },
          }));
      },
    }),
    view: (context) => ({
      image: rpg.definitions.opening.map,
      zones: zones.all.filter((zone) => is(context, zone, "visible")).map((zone) => zoneView(context, zone)),
    }),
  };
}
