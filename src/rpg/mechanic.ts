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

export const RPG: Mechanic<Definitions> = {
  id: "rpg",
  builtin: { action: BUILTIN_ACTIONS, status_effect: BUILTIN_STATUSES },
  read: readDefinitions,
  systems(definitions, kit) {
    const rpg = new Rpg(definitions, kit);
    // In the order of their choices.
    const systems = [mapSystem, inventorySystem, craftingSystem, partySystem, skillsSystem, clockSystem, battleSystem];
    return [...systems, ...(definitions.recruiting ? [recruitingSystem] : [])].map((make) => make(rpg));
  },
};
