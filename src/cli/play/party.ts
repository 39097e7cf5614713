import type { View } from "../../play/view.ts";
import type { Time } from "../../rpg/clock/time.ts";
import type { partyView } from "../../rpg/party/view.ts";

/** The time and the party's health, where a game has a party. A battle says how things stand by itself. */
export function partyLine({ systems }: View): string {
  const party = systems.party as ReturnType<typeof partyView> | undefined;
  const clock = systems.clock as Time | undefined;
  if (!party?.members?.length || !clock || systems.battle) return "";
  const members = party.members.filter(({ active }) => active);
  return [clock.text, ...members.map(({ name, health, maxHealth }) => `${name} ${health}/${maxHealth}`)].join("  ");
}
