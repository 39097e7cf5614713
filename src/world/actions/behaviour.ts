// On its turn, a person or a site follows the first rule of its kind that applies.
import type { Rule } from "../catalog/definitions.ts";
import { forgetOldNews } from "../knowledge/knowledge.ts";
import { sceneAbout, subjectsOf } from "../mechanics/topics.ts";
import type { Entity, Person, Site } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { sceneOf } from "../region/scene.ts";
import { bringOutLocals, mergeIntoCohort } from "../relevance/cohorts.ts";
import { arrive } from "../travel/trips.ts";
import { carryOut } from "./orders.ts";

function follows(region: Region, actor: Entity, rule: Rule): boolean {
  if (rule.chance < 100 && region.roll(100) > rule.chance) return false;
  if (rule.topic === undefined) return carryOut(region, rule, sceneOf(actor, undefined, actor.at));
  for (const subject of subjectsOf(region, rule.topic, actor, undefined))
    if (carryOut(region, rule, sceneAbout(region, actor, undefined, subject))) return true;
  return false;
}

function behave(region: Region, actor: Entity, rules: readonly Rule[]): void {
  for (let index = 0; index < rules.length; index++) if (follows(region, actor, rules[index] as Rule)) return;
}

export function personTurn(region: Region, person: Person): void {
  const { rules, every } = region.catalog.get("roles", person.role);
  if (person.trip) arrive(region, person, person.trip.to);
  if (!person.pinned && mergeIntoCohort(region, person)) return;
  if (person.knows.length > 0) forgetOldNews(region, person);
  if (person.id === region.catalog.definitions.player) bringOutLocals(region, person);
  else if (person.at !== "") behave(region, person, rules);
  if (!person.trip) region.calendar.book(person, every);
}

export function siteTurn(region: Region, site: Site): void {
  const { rules, every, health, returns } = region.catalog.get("siteTypes", site.type);
  if (site.health === 0 && health > 0 && returns) {
    region.set(site, "health", health);
    region.touch(site);
  }
  const { ticket } = site;
  if (site.health > 0 || health === 0) behave(region, site, rules);
  if (site.ticket === ticket) region.calendar.book(site, every);
}
