import * as z from "zod/mini";
import { quote } from "../../kernel/diagnostics.ts";
import { count } from "../../kernel/shape.ts";
import type { Acting, Handler, Reading } from "../../kernel/system.ts";
import type { JsonObject, Value } from "../../kernel/value.ts";
import type { Action, ModSystem, Question } from "../../scenes/contract.ts";
import { type Battle, onParty } from "../battle/battle.ts";
import type { Fighter } from "../battle/fight.ts";
import { perform } from "../battle/turns.ts";
import { tickOf } from "../clock/time.ts";
import { checkAmount } from "../reading.ts";
import { type Rpg, restoring } from "../rpg.ts";
import { assign, cardsOf, dismiss, resetCards, unassign } from "./cards.ts";
import { hindrance, partyChoices } from "./choices.ts";
import {
  bench,
  enrol,
  findMember,
  type Member,
  nameOf,
  needMember,
  newMember,
  setActive,
  squadOf,
  statsOf,
} from "./party.ts";
import { partyView } from "./view.ts";

function partySchema() {
  const cooldowns = z.array(z.object({ action: z.string(), until: count }));
  const slots = z.nullable(z.array(z.string()));
  const member = z.object({
    id: z.string(),
    active: z.boolean(),
    wounds: count,
    shield: count,
    exp: count,
    slots,
    cooldowns,
  });
  return z.object({ members: z.array(member) });
}

function useAbility(rpg: Rpg, context: Acting, member: Member, card: string): void {
  const action = rpg.actions.need(card);
  if (action.type !== "Active" || !cardsOf(rpg, member).includes(card))
    context.refuse(`${nameOf(rpg, context, member.id)} has no ability ${quote(card)}.`);
  const why = hindrance(rpg, context, member, card);
  if (why !== undefined) context.refuse(why);
  const worked = onParty(rpg, context, (battle) => {
    const user = battle.fight.party.find(({ id }) => id === member.id) as Fighter;
    return perform(battle, action, user, user);
  });
  const now = tickOf(context);
  const running = member.cooldowns.filter(({ until }) => until > now);
  if (worked && action.cooldown > 0)
    context.set(member, "cooldowns", [...running, { action: card, until: now + action.cooldown }]);
}

function actions(rpg: Rpg): Record<string, Action> {
  const who = rpg.characters.param;
  const join = (context: Acting, id: unknown): void =>
    setActive(rpg, context, enrol(context, rpg.characters.need(id)), true);
  /** On one member, or without an `id` on all. */
  const touching = (optional: boolean, touch: (battle: Battle, member: Fighter, amount: number) => void): Action => ({
    params: { id: { ...who, optional: true }, amount: { type: "int", optional } },
    check: (at) => checkAmount(at.at("amount")),
    run: ({ id, amount }, context) =>
      onParty(rpg, context, (battle) => {
        for (const member of battle.fight.party)
          if (id === undefined || member.id === id) touch(battle, member, Number(amount ?? member.maxHealth));
      }),
  });
  return {
    "character.add_to_party": { params: { type: who }, run: ({ type }, context) => join(context, type) },
    "character.send_notification": {
      params: { type: who },
      run: ({ type }, context) =>
        rpg.kit.notify(context, rpg.words(context).phrase("party/joined", nameOf(rpg, context, String(type)))),
    },
    "party.add": { params: { id: who }, run: ({ id }, context) => join(context, id) },
    "party.remove": { params: { id: who }, run: ({ id }, context) => dismiss(rpg, context, id) },
    "party.heal": touching(true, (battle, member, amount) => battle.heal(member, amount)),
    "party.hurt": touching(false, (battle, member, amount) => battle.damage(member, amount)),
  };
}

function commands(rpg: Rpg): Record<string, Handler<Acting, void>> {
  const card = z.string();
  const onMember = (more: object, run: (context: Acting, member: Member, args: JsonObject) => void) => ({
    shape: z.strictObject({ id: z.string(), ...more }),
    run(args: JsonObject, context: Acting) {
      rpg.needFree(context);
      run(context, needMember(rpg, context, args.id), args);
    },
  });
  return {
    "party.equip": onMember({ card, slot: z.optional(count) }, (context, member, args) =>
      assign(rpg, context, member, String(args.card), args.slot as number | undefined),
    ),
    "party.unequip": onMember({ card }, (context, member, args) => unassign(rpg, context, member, String(args.card))),
    "party.ability": onMember({ card }, (context, member, args) => useAbility(rpg, context, member, String(args.card))),
    "party.enlist": onMember({}, (context, member) => setActive(rpg, context, member, true)),
    "party.bench": onMember({}, (context, member) => bench(rpg, context, member)),
    "party.reset_cards": {
      shape: z.strictObject({}),
      run(_, context) {
        rpg.needFree(context);
        resetCards(rpg, context);
      },
    },
  };
}

export function partySystem(rpg: Rpg): ModSystem {
  const about =
    (otherwise: Value, answer: (member: Member, context: Reading) => Value): Question =>
    ([id], context) => {
      const member = findMember(context, id);
      return member && rpg.characters.has(member.id) ? answer(member, context) : otherwise;
    };
  return {
    id: "party",
    pure: true,
    initial: { members: rpg.characters.among(rpg.definitions.opening.party).map(newMember) },
    restore: restoring(partySchema),
    actions: actions(rpg),
    questions: {
      "party.has": about(false, ({ active }) => active),
      "party.size": (_, context) => squadOf(rpg, context).length,
      "party.health": about(0, (member, context) => statsOf(rpg, context, member).health),
      "party.exp": about(0, ({ exp }) => exp),
    },
    commands: commands(rpg),
    ...(rpg.characters.size > 0 && { choices: (context) => (rpg.isFree(context) ? partyChoices(rpg, context) : []) }),
    view: (context) => partyView(rpg, context),
  };
}
