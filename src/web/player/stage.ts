// What a game of mods shows beside its words.

import type { View } from "../../play/view.ts";
import type { Time } from "../../rpg/clock/time.ts";
import type { partyView } from "../../rpg/party/view.ts";
import type { StageView } from "../../scenes/systems/stage.ts";
import { type Child, h } from "./dom.ts";
import { drawFigures, picture } from "./draw.ts";
import { say } from "./language.ts";

export function drawStage({ systems, passage }: View): Child {
  const stage = systems.stage as StageView | undefined;
  if (!stage || systems.battle) return undefined;
  const backdrop = stage.backgroundVisible && !stage.color && picture(`backgrounds/${stage.backgrounds[0]}`);
  const portraits = ["first", "second"].map((side) =>
    picture(`avatars/${passage?.[side]}`, passage?.hide_color ? `${side} shadow` : side),
  );
  return (backdrop || portraits.some(Boolean)) && h("div", { class: "stage" }, backdrop, portraits);
}

/** The time and the party's health, where a game has a party. A battle shows how they stand by itself. */
export function drawParty({ systems }: View): Child {
  const members = (systems.party as ReturnType<typeof partyView> | undefined)?.members ?? [];
  if (members.length === 0 || systems.battle) return undefined;
  return drawFigures(say("party"), [
    [say("time"), (systems.clock as Time).text],
    ...members.filter(({ active }) => active).map(({ name, health, maxHealth }) => [name, `${health} / ${maxHealth}`]),
  ]);
}
