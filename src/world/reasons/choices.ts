// Why a command would apply, what someone would do next, and what they would say. Asking changes nothing.
import { entries } from "../../kernel/value.ts";
import { type ActionCommand, actOf, CHECKS, perform } from "../actions/command.ts";
import { commandOf } from "../actions/orders.ts";
import type { Order, Rule } from "../catalog/definitions.ts";
import { conversationOf, hear } from "../dialogue/conversation.ts";
import { type Pair, scenesOf, selectLine, wasSaid } from "../dialogue/selection.ts";
import { sceneAbout, subjectsOf } from "../mechanics/topics.ts";
import type { Prose } from "../prose/prose.ts";
import type { Entity, Person, Said, Settlement } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { type Scene, sceneOf } from "../region/scene.ts";
import { population } from "../settlements/census.ts";
import { commitmentsOf } from "../situations/commitments.ts";
import { openAt } from "../situations/situations.ts";
import { allHold, type Reason, reason, testReasons } from "./reason.ts";
import { commitmentReason, factReason, situationReason } from "./records.ts";

const CHECK_NAMES: Record<string, string> = {
  "not-offered": "the target offers it",
  "bad-argument": "the good and the amount suit it",
  "stale-revision": "the target is at the expected revision",
  "out-of-range": "the target is in range",
  unavailable: "it is available",
  reserved: "nobody else has reserved the target",
  "not-permitted": "the actor is permitted",
  "cannot-pay": "the actor can pay its cost",
};

export function commandReason(region: Region, command: ActionCommand): Reason {
  const { actor, target, good, amount } = command;
  const denial = perform(region, command, true);
  const text = `${actor} does ${command.action} to ${target}${good && amount ? ` with ${amount} ${good}` : ""}`;
  const action = region.catalog.by.actions.get(command.action);
  const act = actOf(region, command);
  const checks =
    !action || typeof act === "string"
      ? []
      : CHECKS.map(({ denial: code, holds }) => {
          const tests = code === "unavailable" ? action.when : code === "not-permitted" ? action.permission : [];
          const passed = holds(region, action, act, command.revision);
          return reason(CHECK_NAMES[code] as string, testReasons(region, tests, act), passed);
        });
  return reason(denial ? `${text}: ${denial}` : text, checks, !denial);
}

function orderReasons(region: Region, order: Order, scene: Scene): Reason[] {
  const tests = testReasons(region, order.when, scene);
  if (!allHold(tests)) return tests;
  const mark = region.top;
  const command = commandOf(region, order, scene);
  const result = command ? commandReason(region, command) : reason("it has a target", [], false);
  region.revert(mark);
  return [...tests, result];
}

function ruleReasons(region: Region, actor: Entity, rules: readonly Rule[]): Reason[] {
  return rules.flatMap((rule, index) => {
    const name = `rule ${index + 1} (${rule.action}${rule.chance < 100 ? `, ${rule.chance}% of turns` : ""})`;
    const subjects = subjectsOf(region, rule.topic, actor, undefined);
    if (subjects.length === 0) return [reason(`${name} has no ${rule.topic} to act on`, [], false)];
    return subjects.map((subject) => {
      const because = orderReasons(region, rule, sceneAbout(region, actor, undefined, subject));
      return reason(name, because, allHold(because));
    });
  });
}

function personReasons(prose: Prose, person: Person): Reason[] {
  const { region } = prose;
  const rules = person === region.player ? [] : region.catalog.get("roles", person.role).rules;
  return [
    ...person.knows.map(({ fact, from }) =>
      reason(from ? `was told by ${from}` : "witnessed", [factReason(prose, fact)]),
    ),
    ...person.regards.map(({ of, value, fact }) => reason(`regards ${of} at ${value}`, [factReason(prose, fact)])),
    ...commitmentsOf(region, person).map((commitment) => commitmentReason(prose, commitment)),
    ...ruleReasons(region, person, rules),
  ];
}

function placeReasons(prose: Prose, place: Settlement): Reason[] {
  const { region } = prose;
  const open = openAt(region, place);
  const others = region.catalog.definitions.situations.filter(({ id }) => !open.some(({ type }) => type === id));
  return [
    reason(`has the rank ${place.rank}, with ${population(region, place)} people`),
    ...open.map((situation) => situationReason(prose, situation)),
    ...others.map(({ id, opens }) =>
      reason(`${id} is not open`, testReasons(region, opens, sceneOf(undefined, place, place.id))),
    ),
  ];
}

export function entityReason(prose: Prose, entity: Entity): Reason {
  const { region } = prose;
  const stock = entries(entity.stock).map(([good, amount]) => `${amount} ${good}`);
  const because = [reason(`holds ${stock.sort().join(", ") || "nothing"}`)];
  if (entity.family === "people") because.push(...personReasons(prose, entity));
  if (entity.family === "settlements") because.push(...placeReasons(prose, entity));
  if (entity.family === "sites")
    because.push(...ruleReasons(region, entity, region.catalog.get("siteTypes", entity.type).rules));
  const trip = "trip" in entity ? entity.trip : null;
  const where = trip
    ? ` is on the way from ${trip.from} to ${trip.to}`
    : entity.at && entity.at !== entity.id
      ? ` is in ${entity.at}`
      : "";
  return reason(`${entity.id} (${prose.name(entity)})${where}`, because);
}

function optionReasons(region: Region, pair: Pair, line: Said): Reason[] {
  return region.catalog.get("intents", line.intent).options.flatMap((option) =>
    scenesOf(region, pair, line, option).map(({ id, scene }) => {
      const { action } = option;
      const because = action
        ? orderReasons(region, { ...option, action }, scene)
        : testReasons(region, option.when, scene);
      return reason(`option ${id}`, because, allHold(because));
    }),
  );
}

/** The line in hand if the player is talking to `speaker`, or else what they would open with, and what it beat. */
export function talkReason(prose: Prose, pair: Pair): Reason {
  const { region } = prose;
  const { player, speaker } = pair;
  const talk = conversationOf(region);
  const said = talk?.speaker === speaker ? talk.said : [];
  const line = said[said.length - 1] ?? selectLine(region, pair, said);
  if (!line) return reason(`${speaker.id} has nothing to say`);
  const { intents } = region.catalog;
  const chosen = region.catalog.get("intents", line.intent);
  const passedOver = intents.slice(0, intents.indexOf(chosen)).flatMap((intent) => {
    const subjects = subjectsOf(region, intent.topic, speaker, player);
    if (subjects.length === 0) return [reason(`${intent.id} has no ${intent.topic} to speak of`, [], false)];
    return subjects.map((subject) =>
      wasSaid(intent, subject, speaker, said)
        ? reason(`${intent.id} has been said`, [], false)
        : reason(intent.id, testReasons(region, intent.when, sceneAbout(region, player, speaker, subject)), false),
    );
  });
  const scene = sceneAbout(region, player, speaker, line);
  // The options are those that the player would have after hearing the line.
  const mark = region.top;
  hear(region, pair, line);
  const options = optionReasons(region, pair, line);
  region.revert(mark);
  return reason(`${speaker.id} says ${chosen.id} (priority ${chosen.priority}): ${prose.say(chosen.text, scene)}`, [
    ...testReasons(region, chosen.when, scene),
    ...(scene.fact ? [factReason(prose, line.fact)] : []),
    ...options,
    reason("passed over", passedOver),
  ]);
}
