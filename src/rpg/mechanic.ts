import { freeze } from "../kernel/value.ts";
import type { Mechanic } from "../scenes/contract.ts";
import { battleSystem } from "./battle/system.ts";
import { clockSystem } from "./clock/system.ts";
import { craftingSystem } from "./crafting/system.ts";
import { type Definitions, readDefinitions } from "./definitions.ts";
import { inventorySystem } from "./items/system.ts";
import { mapSystem } from "./map/system.ts";
import { BUILTIN_ACTIONS } from "./party/action.ts";
import { partySystem } from "./party/system.ts";
import { recruitingSystem } from "./recruiting/system.ts";
import { Rpg } from "./rpg.ts";
import { skillsSystem } from "./skills/system.ts";
import { BUILTIN_STATUSES } from "./status/status.ts";

/** In the order of their choices. */
const SYSTEMS = [
  mapSystem,
  inventorySystem,
  craftingSystem,
  partySystem,
  recruitingSystem,
  skillsSystem,
  clockSystem,
  battleSystem,
];

export const RPG: Mechanic<Definitions> = {
  id: "rpg",
  builtin: { action: BUILTIN_ACTIONS, status_effect: BUILTIN_STATUSES },
  events: [
    ...["item_used", "recipe_learned", "item_crafted", "party_changed", "skill_added", "time_tick", "map_zone_changed"],
    ...["battle_started", "character_died", "characters_defeated", "battle_ended", "recruit_joined", "recruit_left"],
  ],
  points: [
    ...["executor", "item_action", "status", "behaviour", "battle_core", "recruit_condition", "recruit_behaviour"],
    ...["winground_before_exp", "winground_after_loot", "winground_before_show"],
  ],
  read: readDefinitions,
  systems(definitions, kit) {
    // Views hand out parts of the definitions, which must not change under a host's hands.
    const rpg = new Rpg(freeze(definitions), kit);
    return SYSTEMS.map((make) => make(rpg));
  },
};
