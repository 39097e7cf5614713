import * as z from "zod/mini";
import { hasErrors, quote } from "../kernel/diagnostics.ts";
import { id, listOf, maybeBoolean, maybeId, maybeNumber, maybeText, meta, part } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { nearMiss } from "../kernel/suggest.ts";
import type { Value } from "../kernel/value.ts";
import {
  type Aliases,
  nameAliasFields,
  type Renames,
  readNameAliases,
  readRenames,
  renames,
} from "../story/aliases.ts";
import { initFields, readFlagTable } from "../story/scenario.ts";
import { namesIn, type Setting } from "../story/scope.ts";
import { type Character, readCarriedVars, readCharacter } from "./character.ts";
import type { Files } from "./files.ts";
import { type Module, readModule } from "./module.ts";
import { adventureFields, characterFields, checkSlots, moduleFields, openPart } from "./oneoff.ts";

export const WORLD_PREFIX = "world.";

export interface Member {
  readonly slot: string;
  readonly character: Character;
}

/** A module's place in a campaign. */
export interface Stage {
  readonly module: string;
  /** The slot of who plays it; absent when the roster is empty. */
  readonly protagonist?: string;
  /** The module that follows each outcome; absent where the campaign ends. */
  readonly next: { readonly complete?: string; readonly fail?: string };
}

export interface Campaign {
  readonly start: string;
  readonly stages: readonly Stage[];
  readonly roster: readonly Member[];
  readonly vars: Readonly<Record<string, number>>;
  readonly flags: Readonly<Record<string, Value>>;
  readonly aliases: Pick<Aliases, "vars" | "flags"> & { readonly modules: Renames; readonly slots: Renames };
  readonly undo: boolean;
}

const memberShape = z.looseObject({ slot: id, ...characterFields, meta });
/** A module's id, or false to end the campaign. */
const successor = z.optional(z.union([z.string(), z.literal(false)]));
const nextShape = z.strictObject({ onComplete: successor, onFail: successor, meta });
const NEXT_KEYS = ["onComplete", "onFail"];
const stageShape = z.looseObject({
  moduleId: maybeId,
  order: maybeNumber,
  protagonist: maybeText,
  ...moduleFields,
  next: part(() => nextShape),
  meta,
});
const aliasesShape = z.strictObject({ modules: renames, slots: renames, ...nameAliasFields, meta });
export const campaignShape = z.looseObject({
  ...adventureFields,
  type: z.optional(z.literal("campaign")),
  campaignVars: initFields.vars,
  campaignFlags: initFields.flags,
  roster: listOf(() => memberShape),
  start: maybeText,
  modules: listOf(() => stageShape),
  aliases: part(() => aliasesShape),
  undo: maybeBoolean,
});

/** A slot whose character could not be read is still there, so that nothing more is said of it. */
function readRoster(at: Spot, setting: Setting, files: Files): { slots: Set<string>; roster: Map<string, Character> } {
  const slots = new Set<string>();
  const roster = new Map<string, Character>();
  for (const item of at.items()) {
    const { slot } = item.read(memberShape);
    const given = openPart(files, item, "character");
    if (given) setting.observer?.character?.(given);
    const character = given && readCharacter(given, setting.ruleset, files);
    if (slot !== undefined && item.at("slot").claim(slots, "a slot", slot) && character) roster.set(slot, character);
  }
  return { slots, roster };
}

function reachedModules({ start, stages }: Campaign, modules: readonly Module[]): Set<string | undefined> {
  const ways = new Map<string | undefined, (string | undefined)[]>();
  for (const { module, next } of stages) ways.set(module, [next.complete, next.fail]);
  for (const { id, exits, otherwise } of modules)
    ways.get(id)?.push(otherwise?.goto, ...exits.map(([, exit]) => exit.goto));
  const reached = new Set<string | undefined>([start]);
  for (const id of reached) for (const to of ways.get(id) ?? []) reached.add(to);
  return reached;
}

function outsideNext(stray: Spot): boolean {
  const key = String(stray.key);
  const meant = nearMiss(key, NEXT_KEYS);
  if (meant) stray.report("unknown-key", `${quote(key)} does nothing here. Write "next": {"${meant}": …}.`);
  return meant !== undefined;
}

/** `following` is the next module in order, and `named` holds those that some route names. */
function readNext(stage: Spot, following: string | undefined, named: ReadonlySet<string>): Stage["next"] {
  const next = stage.at("next");
  const { onComplete, onFail } = next.given ? next.read(nextShape) : {};
  // A blank is a key left out. But before a module with a way in of its own, it may as well mean "nothing follows".
  if (onComplete === "" && following !== undefined && named.has(following)) {
    next
      .at("onComplete")
      .report(
        "bad-value",
        `"onComplete" is empty. Write ${quote(following)} to go on in order, or false to end the campaign.`,
      );
  }
  return { complete: onComplete === false ? undefined : onComplete || following, fail: onFail || undefined };
}

export function readCampaign(at: Spot, setting: Setting, files: Files): { modules: Module[]; campaign: Campaign } {
  const { start, undo = true } = at.read(campaignShape);
  const { slots, roster } = readRoster(at.at("roster"), setting, files);
  const ids = new Set<string>();
  const entries = at
    .at("modules")
    .items()
    .map((item, index) => {
      const { moduleId, order = index, protagonist } = item.read(stageShape, outsideNext);
      const content = openPart(files, item, "module");
      const own = content?.at("id").value;
      const id = moduleId ?? (typeof own === "string" ? own : "");
      if (id !== "") item.at("moduleId").claim(ids, "a module", id);
      if (protagonist && !slots.has(protagonist))
        item.at("protagonist").unknown("bad-slot", "slot in the roster is", protagonist, slots);
      return { item, id, order, content, protagonist: protagonist || [...slots][0] };
    });
  entries.sort((a, b) => a.order - b.order);
  if (entries.length === 0) at.report("missing-key", 'a campaign needs at least one of "modules".');

  // A module whose id could not be read may be the one that is meant.
  const allNamed = entries.every(({ id }) => id !== "");
  const named = new Set<string>();
  const checkModule = (where: Spot): void => {
    if (typeof where.value !== "string" || where.value === "") return;
    named.add(where.value);
    if (allNamed && !ids.has(where.value)) where.unknown("unknown-module", "module", where.value, ids);
  };
  checkModule(at.at("start"));
  for (const { item } of entries) for (const key of NEXT_KEYS) checkModule(item.at("next").at(key));
  const shared = [
    { campaignVars: at.at("campaignVars").value, campaignFlags: at.at("campaignFlags").value },
    ...roster.values(),
  ];
  const modules = entries.flatMap(({ item, id, content, protagonist }) => {
    if (!content) return [];
    const module = readModule(content, setting, { id, content: [content.value, shared], checkModule });
    if (roster.size === slots.size)
      checkSlots(item, module, protagonist === undefined ? undefined : roster.get(protagonist), roster);
    return [module];
  });
  const stages = entries.map(
    ({ item, id, protagonist }, index): Stage => ({
      module: id,
      protagonist,
      next: readNext(item, entries[index + 1]?.id, named),
    }),
  );

  const aliases = at.at("aliases");
  if (aliases.given) aliases.read(aliasesShape);
  const kindsOf = namesIn([shared, ...entries.map(({ content }) => content?.value)]);
  const campaign: Campaign = {
    start: start || (entries[0]?.id ?? ""),
    stages,
    roster: [...roster].map(([slot, character]) => ({ slot, character })),
    vars: readCarriedVars(at.at("campaignVars"), WORLD_PREFIX, "a campaign's"),
    flags: Object.fromEntries(readFlagTable(at.at("campaignFlags"))),
    aliases: {
      ...readNameAliases(aliases, (kind, name) => kindsOf(name).includes(kind)),
      modules: readRenames(aliases.at("modules"), "module", ids),
      slots: readRenames(aliases.at("slots"), "slot", slots),
    },
    undo,
  };
  if (!hasErrors(at.log)) {
    const reached = reachedModules(campaign, modules);
    for (const { item, id } of entries.filter((entry) => !reached.has(entry.id))) {
      item.report("unreachable-module", `nothing leads to ${quote(id)}, so it is never played.`);
    }
  }
  return { modules, campaign };
}
