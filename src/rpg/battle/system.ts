import * as z from "zod/mini";
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Spot } from "../../kernel/spot.ts";
import { hint } from "../../kernel/suggest.ts";
import type { Acting, Reading } from "../../kernel/system.ts";
import type { JsonObject } from "../../kernel/value.ts";
import type { ModSystem } from "../../scenes/contract.ts";
import { type Rpg, restoring } from "../rpg.ts";
import { removeStatus } from "../status/queue.ts";
import { Battle, DEFEAT } from "./battle.ts";
import { Cores } from "./cores.ts";
import {
  type Battles,
  battlesOf,
  battlesSchema,
  bringHome,
  type Encounter,
  type Fight,
  isAlive,
  newFight,
  type Outcome,
} from "./fight.ts";
import { awardSpoils, fallenEnemies } from "./spoils.ts";
import { battleView, offerMaker, standing } from "./view.ts";

const TELLING = { victory: "battle/victory", defeat: "battle/defeat", escape: "battle/escaped" } as const;

const ROUTE = "battle";

/** The battle system, with what a simulation needs of it. */
export interface BattleSystem extends ModSystem {
  readonly rpg: Rpg;
  readonly cores: Cores;
}

/** A mod's listener may have struck the last blow, through an action of its own. */
export function outcomeOf({ outcome, fight }: Battle): Outcome | undefined {
  return outcome ?? (fight.party.some(isAlive) ? undefined : "defeat");
}

function settle(battle: Battle): void {
  const result = outcomeOf(battle);
  if (result !== undefined) conclude(battle, result, result !== "defeat");
}

function conclude(battle: Battle, result: Outcome, returning: boolean): void {
  const { rpg, context, fight } = battle;
  const { kit } = rpg;
  battle.outcome = result;
  for (const fighter of [...fight.party, ...fight.enemies])
    for (const { id } of fighter.statuses) removeStatus(battle, fighter, id);
  bringHome(rpg, context, fight);
  context.set(battlesOf(context), "fight", null);
  context.say(rpg.words(context).phrase(TELLING[result]));
  const won = result === "victory";
  context.cue("battle_report", { result, ...(won ? awardSpoils(battle) : { exp: [], loot: [] }) });
  // First, so that a listener which sends play elsewhere has the last word.
  if (returning) kit.switchScene(context, fight.scene);
  if (won) {
    const character_ids = fallenEnemies(battle).map(({ id }) => id);
    kit.publish(context, "characters_defeated", { source: "battle", character_ids });
    if (fight.quest && fight.tag) kit.run(context, "quest.add_tag", { quest_id: fight.quest, tag: fight.tag });
  }
  kit.publish(context, "battle_ended", { result, core: fight.core, enemies: fight.enemies.map(({ id }) => id) });
  if (result === "defeat") context.end(DEFEAT);
}

/** Lines the party up against an encounter. */
export function openFight(rpg: Rpg, context: Acting, encounter: Encounter): Fight {
  const battles = battlesOf(context);
  const fight = newFight(rpg, context, battles.core ?? rpg.definitions.opening.core, encounter);
  if (fight.party.length === 0)
    context.refuse('a battle needs a party: name one in the collection\'s "entry", with --party, or by party.add.');
  if (fight.enemies.length === 0) context.refuse("a battle needs an enemy.");
  context.set(battles, "pending", null);
  context.set(battles, "fight", fight);
  return fight;
}

export function battleSystem(rpg: Rpg): BattleSystem {
  const cores = new Cores(rpg);
  const { kit, characters } = rpg;
  const offerOf = offerMaker(rpg);
  const offered = (context: Reading, fight: Fight) =>
    offerOf(context, fight, cores.get(fight.core).moves(context, fight));

  function prepare({ enemies, scene, quest_id = "", new_tag = "" }: JsonObject, context: Acting): void {
    if (battlesOf(context).fight) context.refuse("a battle is already being fought.");
    const back = String(scene || kit.scene(context.state));
    if (!kit.hasScene(back)) context.refuse(`there is no scene ${quote(back)} to return to after the battle.`);
    const ids = (enemies as string[]).map((id) => characters.need(id).id);
    context.set(battlesOf(context), "pending", {
      enemies: ids,
      scene: back,
      quest: String(quest_id),
      tag: String(new_tag),
    });
  }

  function begin(context: Acting): void {
    const encounter = battlesOf(context).pending ?? context.refuse("no battle has been prepared with battle.init.");
    const battle = new Battle(rpg, context, openFight(rpg, context, encounter));
    const { core, party } = battle.fight;
    context.cue("battle_opened", battleView(rpg, context, battle.fight, []));
    kit.publish(context, "battle_started", { core, party: party.map(({ id }) => id), enemies: encounter.enemies });
    if (party.some(isAlive)) cores.get(core).start(battle);
    settle(battle);
  }

  function move({ id }: JsonObject, context: Acting): void {
    const fight = battlesOf(context).fight ?? context.refuse("there is no battle.");
    const core = cores.get(fight.core);
    const chosen = core.find(context, fight, id);
    if (!chosen) {
      const open = core.moves(context, fight).map((other) => other.id);
      context.refuse(`no move ${quote(String(id))} is open.${hint(String(id), open)}`);
    }
    const battle = new Battle(rpg, context, fight);
    core.play(battle, chosen);
    settle(battle);
  }

  /** Leaving a battle out would leave its story without a way on, so an unknown enemy is an error. */
  function checkEncounter(at: Spot): void {
    const enemies = at.at("enemies");
    const ids = Array.isArray(enemies.value) ? (enemies.value as string[]) : undefined;
    if (ids?.length === 0) enemies.report("bad-value", "a battle needs an enemy.");
    for (const id of ids ?? [])
      if (!characters.has(id)) enemies.unknown("unknown-reference", "character", id, characters.keys());
    const quest = at.at("quest_id");
    const { quests } = rpg.definitions;
    if (quest.value && !quests.includes(quest.value as string))
      quest.unknown("unknown-name", "quest", String(quest.value), quests);
    if (at.has("new_tag") && !quest.given)
      at.at("new_tag").report("ignored-command", 'without "quest_id" no tag is set.');
  }

  const optional = { optional: true };
  return {
    id: "battle",
    rpg,
    cores,
    pure: true,
    initial: { core: null, pending: null, fight: null },
    restore(saved) {
      const battles = restoring(battlesSchema)(saved) as Battles;
      const back = (battles.fight ?? battles.pending)?.scene;
      if (back === undefined || kit.hasScene(back)) return battles;
      throw new Fault("save-place-gone", `the save's battle returns to ${quote(back)}, which no loaded mod has.`);
    },
    actions: {
      "battle.init": {
        params: {
          enemies: { type: "list" },
          scene: { type: "scene", ...optional },
          quest_id: optional,
          new_tag: optional,
        },
        check: checkEncounter,
        run: prepare,
      },
      "battle.set_core": {
        params: { core: { names: { what: "battle core", ids: cores } } },
        run: ({ core }, context) => context.set(battlesOf(context), "core", String(core)),
      },
    },
    routes: { [ROUTE]: begin },
    listeners: [
      {
        event: "dialog_ended",
        run(_, context) {
          if (battlesOf(context).pending && !kit.isSwitching(context.state)) kit.switchScene(context, ROUTE);
        },
      },
      {
        // A mod's code may send play away in the middle of a battle.
        event: "scene_exited",
        run(_, context) {
          const { fight } = battlesOf(context);
          if (fight) conclude(new Battle(rpg, context, fight), "escape", false);
        },
      },
    ],
    commands: { "battle.move": { shape: z.strictObject({ id: z.string() }), run: move } },
    ...(characters.size > 0 && {
      holds: (context) => battlesOf(context).fight !== null,
      prompt: (context) => standing(rpg, context, battlesOf(context).fight as Fight),
      choices(context) {
        const { fight } = battlesOf(context);
        return fight ? offered(context, fight).choices : [];
      },
    }),
    view(context) {
      const { fight } = battlesOf(context);
      return fight && battleView(rpg, context, fight, offered(context, fight).views());
    },
  };
}
