import * as z from "zod/mini";
import { quote } from "../../kernel/diagnostics.ts";
import type { Acting, Reading, SystemChoice } from "../../kernel/system.ts";
import type { JsonObject } from "../../kernel/value.ts";
import type { Action, ModSystem } from "../../scenes/contract.ts";
import { fightNow, onParty } from "../battle/battle.ts";
import { knows, learn } from "../crafting/crafting.ts";
import { nameOf } from "../party/party.ts";
import { checkAmount } from "../reading.ts";
import type { Rpg } from "../rpg.ts";
import { change, countOf, giveOpeningItems, heldItems, needItems, stackView } from "./inventory.ts";
import type { Item } from "./item.ts";
import { aims, hasEffect, isAimed, useItem } from "./use.ts";

const canDrop = ({ types }: Item): boolean => !types.includes("CantDrop");

/** Whom an item would do anything for, outside battle; "" stands for using it on nobody. */
function usesOf(rpg: Rpg, context: Reading, item: Item): string[] {
  if (item.teaches !== undefined && !knows(context, item.teaches)) return [""];
  if (!hasEffect(rpg, item)) return [];
  return isAimed(item) ? aims(rpg, fightNow(rpg, context), item).map(({ id }) => id) : [""];
}

function choicesFor(rpg: Rpg, context: Reading, item: Item): SystemChoice[] {
  const words = rpg.words(context);
  const name = words.text(item.name);
  return usesOf(rpg, context, item).map((target) => ({
    id: target === "" ? `use:${item.id}` : `use:${item.id}:${target}`,
    text:
      target === "" ? words.phrase("item/use", name) : words.phrase("item/use_on", name, nameOf(rpg, context, target)),
    command: "item.use",
    args: { id: item.id, target },
  }));
}

function use(rpg: Rpg, { id, target }: JsonObject, context: Acting): void {
  const item = rpg.items.need(id);
  const words = rpg.words(context);
  rpg.needFree(context);
  needItems(rpg, context, { id: item.id, count: 1 });
  const open = usesOf(rpg, context, item);
  if (!target && open.length > 1) context.refuse(`name a "target" for ${quote(item.id)}.`);
  const chosen = target ? open.find((member) => member === target) : open[0];
  if (chosen === undefined) context.refuse(words.phrase("item/no_effect", words.text(item.name)));
  if (item.teaches !== undefined) learn(rpg, context, rpg.recipes.need(item.teaches));
  else context.say(words.phrase("item/used", words.text(item.name)));
  onParty(rpg, context, (battle) => {
    const fighter = battle.fight.party.find((member) => member.id === chosen);
    useItem(battle, item, undefined, fighter);
  });
}

function drop(rpg: Rpg, { id, count = 1 }: JsonObject, context: Acting): void {
  const item = rpg.items.need(id);
  const words = rpg.words(context);
  rpg.needFree(context);
  if (!canDrop(item)) context.refuse(words.phrase("item/kept", words.text(item.name)));
  needItems(rpg, context, { id: item.id, count: Number(count) });
  change(rpg, context, item.id, -Number(count));
}

export function inventorySystem(rpg: Rpg): ModSystem {
  const { items } = rpg;
  const anyUsable = items.all.some(({ action, teaches }) => action !== "" || teaches !== undefined);
  const changing = (sign: number): Action => ({
    // A game that defines no items may use any id for one.
    params: { id: items.size > 0 ? items.param : {}, count: { type: "int", optional: true } },
    check: (at) => checkAmount(at.at("count")),
    run: ({ id, count = 1 }, context) => void change(rpg, context, String(id), sign * Math.max(0, Number(count))),
  });
  return {
    id: "inventory",
    pure: true,
    actions: { "item.add": changing(1), "item.remove": changing(-1) },
    questions: { "item.count": ([id], context) => countOf(context, String(id)) },
    listeners: [
      {
        event: "new_game_started",
        // Before any mod's listener, which may well look at the inventory.
        priority: Number.MIN_SAFE_INTEGER,
        run: (_, context) => giveOpeningItems(rpg, context),
      },
    ],
    commands: {
      "item.use": {
        shape: z.strictObject({ id: z.string(), target: z.optional(z.string()) }),
        run: (args, context) => use(rpg, args, context),
      },
      "item.drop": {
        shape: z.strictObject({ id: z.string(), count: z.optional(z.int().check(z.gte(1))) }),
        run: (args, context) => drop(rpg, args, context),
      },
    },
    ...(anyUsable && {
      choices: (context) =>
        rpg.isFree(context) ? heldItems(rpg, context).flatMap((item) => choicesFor(rpg, context, item)) : [],
    }),
    describe(kind, id, context) {
      const item = kind === "item" ? items.get(id) : undefined;
      return item && rpg.words(context).shown(item);
    },
    view(context) {
      const free = rpg.isFree(context);
      const itemView = (item: Item): JsonObject => ({
        ...stackView(rpg, context, { id: item.id, count: countOf(context, item.id) }),
        cost: item.cost,
        types: item.types,
        canDrop: free && canDrop(item),
        uses: (free ? choicesFor(rpg, context, item) : []).map(({ id, text, args }) => ({
          id,
          text,
          target: args?.target,
        })),
        properties: item.properties,
      });
      return { free, items: heldItems(rpg, context).map(itemView) };
    },
  };
}
