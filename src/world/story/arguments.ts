import { type Diagnostic, hasErrors } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { sourceFromValue } from "../../kernel/source.ts";
import { Spot } from "../../kernel/spot.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Field } from "../catalog/fields.ts";

/** Reads what a book or a host gives to a handler, once for each object. Throws a `Fault` if it has a mistake. */
export function readArguments<Args>(field: Field<Args>, catalog: Catalog): (given: object) => Args {
  const known = new WeakMap<object, Args>();
  return (given) => {
    if (!known.has(given)) {
      const log: Diagnostic[] = [];
      const source = sourceFromValue(given, "world", log);
      const read = source && field(new Spot(source, log), catalog.reader);
      if (hasErrors(log)) throw Fault.of(log);
      known.set(given, read as Args);
    }
    return known.get(given) as Args;
  };
}
