import type { Event } from "../kernel/events.ts";
import type { Linker } from "../kernel/expression/evaluate.ts";
import type { RollRecord, Term } from "../kernel/state.ts";
import { dict, freeze } from "../kernel/value.ts";
import { translate } from "../kernel/vocabulary/render.ts";
import { type Roll, type Side, termsOf } from "../rules/roll.ts";
import { statKey } from "../rules/stats.ts";

/** Puts a record into the words that the player sees. The log keeps ids and the author's language. */
function linkLocalise(roll: Roll, linker: Linker): (record: RollRecord) => RollRecord {
  const relabel = (side: Side | undefined): ((term: Term, index: number) => Term) => {
    const names = (side?.terms ?? []).map(({ name, label = name }) =>
      translate({ key: statKey(name), text: label }, linker),
    );
    return ({ value }, index) => ({ name: names[index] as string, value });
  };
  const [modifier, target] = [relabel(roll.own), relabel(roll.against)];
  const bands = dict<string>();
  for (const band of roll.bands) bands[band.id] = translate(band.label, linker);
  const label = translate(roll.label, linker);
  return (record) => ({
    ...record,
    label,
    band_label: bands[record.band] ?? record.band_label,
    modifiers: record.modifiers.map(modifier),
    targets: record.targets.map(target),
  });
}

export function linkRollEvent(roll: Roll, linker: Linker): (record: RollRecord) => Event {
  const reworded = linker.translations || termsOf(roll).some(({ label }) => label !== undefined);
  const localise = reworded ? linkLocalise(roll, linker) : undefined;
  const known = new Map<RollRecord, Event>();
  const make = (record: RollRecord): Event => {
    const event: Event = { type: "roll", roll: localise ? localise(record) : record };
    // A frozen record is one that its resolver will give again.
    if (Object.isFrozen(record)) known.set(record, freeze(event));
    return event;
  };
  return (record) => known.get(record) ?? make(record);
}
