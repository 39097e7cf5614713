// Nothing else depends on this system, and it knows nothing of battles: it hears of defeats on the bus.
import * as z from "zod/mini";
import { quote } from "../../kernel/diagnostics.ts";
import type { Acting, Reading, SystemChoice } from "../../kernel/system.ts";
import type { JsonObject } from "../../kernel/value.ts";
import type { ModSystem } from "../../scenes/contract.ts";
import { DAY, tickOf } from "../clock/time.ts";
import { change, heldItems, needItems } from "../items/inventory.ts";
import type { Item } from "../items/item.ts";
import { bench, canSpare, findMember, type Member, nameOf } from "../party/party.ts";
import { memberView } from "../party/view.ts";
import { type Rpg, restoring } from "../rpg.ts";
import { FULL_FOR, offerPlace, passTime, type Recruit, recruitsOf, release } from "./roster.ts";

/** In minutes; negative while they starve. */
const fullFor = (context: Reading, { fed }: Recruit): number => fed + FULL_FOR - tickOf(context);

const memberOf = (context: Reading, { id }: Recruit): Member => findMember(context, id) as Member;

const isFood = ({ types }: Item): boolean => types.includes("Food");

/** Without recruiting, scripts that ask after a recruit still load, and hear that there is none. */
const ABSENT: ModSystem = { id: "recruiting", pure: true, questions: { "recruit.has": () => false } };

export function recruitingSystem(rpg: Rpg): ModSystem {
  if (!rpg.definitions.recruiting) return ABSENT;

  function needRecruit(context: Acting, id: unknown): Recruit {
    rpg.needFree(context);
    const recruit = recruitsOf(rpg, context).find((one) => one.id === id);
    return recruit ?? context.refuse(`${quote(String(id))} is not a recruit.`);
  }

  function feed({ id, item }: JsonObject, context: Acting): void {
    const recruit = needRecruit(context, id);
    const food = rpg.items.need(item);
    if (!isFood(food)) context.refuse(`${quote(food.id)} is not food.`);
    needItems(rpg, context, { id: food.id, count: 1 });
    change(rpg, context, food.id, -1);
    context.set(recruit, "fed", tickOf(context));
    const words = rpg.words(context);
    context.say(words.phrase("recruit/fed", nameOf(rpg, context, recruit.id), words.text(food.name)));
  }

  /** Food is offered once a day has passed since their last meal. */
  function meals(context: Reading, recruit: Recruit): SystemChoice[] {
    const { id } = recruit;
    const words = rpg.words(context);
    const fare = tickOf(context) - recruit.fed < DAY ? [] : heldItems(rpg, context).filter(isFood);
    return fare.map((food) => ({
      id: `feed:${id}:${food.id}`,
      text: words.phrase("recruit/feed", nameOf(rpg, context, id), words.text(food.name)),
      command: "recruit.feed",
      args: { id, item: food.id },
    }));
  }

  function partings(context: Reading, recruit: Recruit): SystemChoice[] {
    const { id } = recruit;
    const member = memberOf(context, recruit);
    if (member.active && !canSpare(rpg, context, member)) return [];
    const verb = member.active ? "bench" : "dismiss";
    const text = rpg.words(context).phrase(`recruit/${verb}`, nameOf(rpg, context, id));
    return [{ id: `${verb}:${id}`, text, command: `recruit.${verb}`, args: { id } }];
  }

  const one = z.strictObject({ id: z.string() });
  return {
    id: "recruiting",
    pure: true,
    initial: { recruits: [] },
    restore: restoring(() =>
      z.object({
        recruits: z.array(z.object({ id: z.string(), fed: z.int(), properties: z.record(z.string(), z.json()) })),
      }),
    ),
    listeners: [
      {
        event: "characters_defeated",
        run({ character_ids: ids }, context) {
          for (const character of rpg.characters.among(Array.isArray(ids) ? ids : []))
            offerPlace(rpg, context, character);
        },
      },
      { event: "time_tick", run: ({ minutes }, context) => passTime(rpg, context, Number(minutes ?? 0)) },
      {
        event: "party_changed",
        run({ character_id: id }, context) {
          if (!findMember(context, id)) release(rpg, context, id);
        },
      },
    ],
    questions: { "recruit.has": ([id], context) => recruitsOf(rpg, context).some((recruit) => recruit.id === id) },
    commands: {
      "recruit.feed": { shape: z.strictObject({ id: z.string(), item: z.string() }), run: feed },
      "recruit.bench": {
        shape: one,
        run: ({ id }, context) => bench(rpg, context, memberOf(context, needRecruit(context, id))),
      },
      "recruit.dismiss": {
        shape: one,
        run({ id }, context) {
          bench(rpg, context, memberOf(context, needRecruit(context, id)));
          release(rpg, context, id);
        },
      },
    },
    choices: (context) =>
      (rpg.isFree(context) ? recruitsOf(rpg, context) : []).flatMap((recruit) => [
        ...meals(context, recruit),
        ...partings(context, recruit),
      ]),
    view: (context) => ({
      recruits: recruitsOf(rpg, context).map((recruit) => ({
        ...memberView(rpg, context, memberOf(context, recruit)),
        fullFor: fullFor(context, recruit),
        meals: (rpg.isFree(context) ? meals(context, recruit) : []).map(({ id, text, args }) => ({
          id,
          text,
          item: args?.item,
        })),
        properties: recruit.properties,
      })),
    }),
  };
}
