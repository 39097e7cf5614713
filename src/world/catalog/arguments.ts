import { type Diagnostic, hasErrors } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { sourceFromValue } from "../../kernel/source.ts";
import { Spot } from "../../kernel/spot.ts";
import type { Field, Reader } from "./fields.ts";

/** Reads what a book or a game's code gives during play, once for each object. Throws a `Fault` if it has a mistake. */
export function readArguments<Args>(field: Field<Args>, reader: Reader, name = "world"): (given: object) => Args {
  const known = new WeakMap<object, Args>();
  return (given) => {
    if (!known.has(given)) {
      const log: Diagnostic[] = [];
      const source = sourceFromValue(given, name, log);
      const read = source && field(new Spot(source, log), reader);
      if (hasErrors(log)) throw Fault.of(log);
      known.set(given, read as Args);
    }
    return known.get(given) as Args;
  };
}
