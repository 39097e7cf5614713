// A save holds state alone, so a loaded world runs on today's definitions and gains the instances added since.
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { DiceState } from "../../kernel/random.ts";
import { entries, isObject } from "../../kernel/value.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { type Family, INSTANCES, MADE } from "../catalog/families.ts";
import { settle } from "../region/founding.ts";
import { recordsOf } from "../region/indexes.ts";
import * as R from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { MAX_AHEAD } from "../schedule/clock.ts";
import {
  count,
  defined,
  entity,
  type Fit,
  Fitting,
  flag,
  link,
  listOf,
  named,
  oneOf,
  shape,
  signed,
  tableOf,
  text,
  unless,
} from "./fitting.ts";

function stateFit(): Fit<R.WorldState> {
  const counts = (family: Family) => tableOf(defined(family), count, (a, b) => a + b);
  const [anyone, place, person, fact] = [named("people"), entity("settlements"), entity("people"), link("facts")];
  const job = { due: count, ticket: count };
  const hold = unless(null, shape<NonNullable<R.Entity["hold"]>>({ by: anyone, until: count }));
  const holder = { id: anyone, at: unless("", place), revision: count, stock: counts("goods"), hold, ...job };
  const trip = unless(null, shape<R.Trip>({ from: place, to: place, departs: count, arrives: count }));
  const said = listOf(shape<R.Said>({ intent: named("intents"), fact: count, situation: count, commitment: count }));
  const commitments = listOf(link("commitments"));
  const families = {
    polities: shape<R.Polity>({ family: oneOf("polities"), ...holder }),
    settlements: shape<R.Settlement>({
      family: oneOf("settlements"),
      ...holder,
      at: place,
      rank: named("ranks"),
      polity: unless("", entity("polities")),
      loyalty: count,
      cohorts: counts("cohorts"),
      hunger: count,
      situations: listOf(link("situations")),
      history: listOf(shape<R.Rollup>({ year: count, type: named("facts"), count, amount: count })),
    }),
    people: shape<R.Person>({
      family: oneOf("people"),
      ...holder,
      role: named("roles"),
      home: place,
      cohort: unless("", defined("cohorts")),
      name: unless("", defined("names")),
      group: unless("", entity("groups")),
      pinned: flag,
      trip,
      knows: listOf(shape<R.Knowledge>({ fact, from: anyone })),
      forgot: count,
      regards: listOf(shape<R.Regard>({ of: anyone, value: signed, fact })),
      commitments,
      said,
    }),
    sites: shape<R.Site>({ family: oneOf("sites"), ...holder, at: place, type: named("siteTypes"), health: count }),
    groups: shape<R.Group>({
      family: oneOf("groups"),
      ...holder,
      home: place,
      crew: counts("cohorts"),
      trip,
      stop: count,
    }),
  };
  const anyEntity: Fit<R.Entity> = (value, fitting) =>
    families[oneOf(...INSTANCES)(isObject(value) && value.family, fitting)](value, fitting);
  const outcome = unless(0, fact);
  return shape<R.WorldState>({
    version: count,
    world: text,
    now: count,
    horizon: count,
    dice: shape<DiceState>({ a: signed, b: signed, c: signed, d: signed }),
    tickets: count,
    serial: count,
    entities: tableOf(anyone, anyEntity),
    merged: tableOf(anyone, (): true => true),
    facts: tableOf(
      text,
      shape<R.Fact>({
        family: oneOf("facts"),
        id: count,
        ...job,
        type: defined("facts"),
        hour: count,
        place,
        actor: anyone,
        target: anyone,
        good: named("goods"),
        amount: count,
        about: named("situations"),
        causes: listOf(fact),
      }),
    ),
    situations: tableOf(
      text,
      shape<R.Situation>({
        family: oneOf("situations"),
        id: count,
        ...job,
        type: defined("situations"),
        place,
        status: oneOf("open", "resolved", "superseded", "lapsed"),
        evidence: fact,
        measured: listOf(signed),
        outcome,
        commitments,
      }),
    ),
    commitments: tableOf(
      text,
      shape<R.Commitment>({
        family: oneOf("commitments"),
        id: count,
        ...job,
        situation: link("situations"),
        by: person,
        to: person,
        status: oneOf("active", ...R.OUTCOMES),
        made: fact,
        outcome,
        owed: count,
        helped: signed,
      }),
    ),
    journal: listOf(shape<R.JournalEntry>({ situation: link("situations"), found: count, tracked: flag })),
    talk: unless(null, shape<R.Talk>({ with: person, said })),
    ledger: shape<R.Ledger>({ made: counts("goods"), used: counts("goods"), founded: count, born: count, died: count }),
  });
}

/** What an authored instance is, such as a person's role, is the packs' to say. */
function takeToday(record: R.Entity, fitting: Fitting): void {
  const { by } = fitting.catalog;
  if (!record.id.startsWith(MADE) && !by[record.family].has(record.id)) fitting.gone(record.family, record.id);
  if (record.family === "people")
    Object.assign(record, { role: defined("roles")(by.people.get(record.id)?.role ?? record.role, fitting) });
  if (record.family !== "sites") return;
  const type = defined("siteTypes")(by.sites.get(record.id)?.type ?? record.type, fitting);
  Object.assign(record, { type, health: Math.min(record.health, fitting.catalog.get("siteTypes", type).health) });
}

/** How long trouble lasts is balance too. The deadline of a promise stays as it was agreed. */
function takeTodaysTerm(situation: R.Situation, state: R.WorldState, catalog: Catalog): void {
  const { days } = catalog.get("situations", situation.type);
  const due = days ? Math.max(state.now, (state.facts[situation.evidence] as R.Fact).hour + days * R.DAY) : 0;
  if (due !== situation.due) Object.assign(situation, { due, ticket: days ? ++state.tickets : 0 });
}

function checkOrder(state: R.WorldState, fitting: Fitting): void {
  const damaged = (key: string, what: string): never => Object.assign(fitting, { key }).damaged(what);
  if (state.horizon < state.now || state.horizon - state.now > MAX_AHEAD) damaged("horizon", "is out of bounds");
  for (const table of [state.entities, state.facts, state.situations, state.commitments]) {
    for (const [key, { id }] of entries<R.Job>(table))
      if (key !== String(id) || (typeof id === "number" && id > state.serial)) damaged(key, "is not its record's id");
  }
  for (const record of recordsOf(state)) {
    if (record.ticket > 0 && record.due < state.now) damaged("due", "is in the past");
    if (record.family === "facts" && record.causes.some((cause) => cause >= record.id))
      damaged("causes", "is later than its fact");
  }
}

/** Throws a `Fault` that names the cause, if the save cannot be used with these packs. */
export function restoreRegion(catalog: Catalog, saved: unknown): Region {
  if (!isObject(saved) || typeof saved.world !== "string" || typeof saved.version !== "number")
    throw new Fault("save-foreign", "this is not a saved world.");
  const { id } = catalog.definitions;
  if (saved.world !== id)
    throw new Fault("save-foreign", `this is a save of the world ${quote(saved.world)}, not of ${quote(id)}.`);
  if (saved.version > R.WORLD_VERSION)
    throw new Fault(
      "save-newer",
      `this world was saved in version ${saved.version}; this engine reads ${R.WORLD_VERSION}.`,
    );
  const fitting = new Fitting(catalog, saved);
  const state = stateFit()(saved, fitting);
  checkOrder(state, fitting);
  for (const [, record] of entries(state.entities)) takeToday(record, fitting);
  for (const [, one] of entries(state.situations)) if (one.status === "open") takeTodaysTerm(one, state, catalog);
  const line = state.talk?.said[state.talk.said.length - 1];
  if (!line || !catalog.by.intents.has(line.intent)) state.talk = null;
  return settle(catalog, state);
}
