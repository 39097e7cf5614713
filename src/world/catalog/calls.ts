// Content names a handler and gives it its keys: { "test": "stock", … }, { "effect": "transfer", … }.
import { CMPS, type Cmp } from "../../kernel/dice.ts";
import { isObject, type JsonObject, own } from "../../kernel/value.ts";
import type { Handler } from "../mechanics/handler.ts";
import { type Field, type Fields, isFilled, list, oneOf, or, record, signed, word } from "./fields.ts";

export interface Call {
  readonly handler: string;
  readonly args: JsonObject;
}

/** A measure compared with a number. */
export interface Test extends Call {
  readonly cmp: Cmp;
  readonly value: number;
}

/** Where the handlers are that content names by each key. */
export const HANDLER_TABLES = { test: "measures", effect: "effects", goal: "objectives" } as const;

function call<Read extends Call>(key: keyof typeof HANDLER_TABLES, beside: Fields = {}): Field<Read> {
  const readers = new WeakMap<object, Field<Record<string, unknown>>>();
  return (at, reader) => {
    const none = { handler: "", args: {} } as Read;
    if (!isObject(at.value)) {
      if (isFilled(at)) at.expected(`an object with "${key}"`);
      return none;
    }
    at.require(key);
    const name = word(at.at(key), reader);
    const handlers = reader.mechanics[HANDLER_TABLES[key]];
    const found = own<Handler<unknown>>(handlers, name);
    if (!found) {
      if (name !== "") at.at(key).unknown("missing-handler", `handler for the ${key}`, name, Object.keys(handlers));
      return none;
    }
    const read = readers.get(found) ?? record({ [key]: word, ...beside, ...found.fields });
    readers.set(found, read);
    const reported = at.log.length;
    const all = read(at, reader);
    if (at.log.length === reported) found.check?.(at, reader);
    const pick = (fields: Fields): object => Object.fromEntries(Object.keys(fields).map((one) => [one, all[one]]));
    return { handler: name, args: pick(found.fields), ...pick(beside) } as Read;
  };
}

export const test = call<Test>("test", { cmp: or(oneOf(...CMPS), ">="), value: or(signed, 1) });
export const tests = list(test);
export const effects = list(call("effect"));
export const objective = call("goal");

export const topic: Field<string> = (at, reader) => {
  const name = word(at, reader);
  const { topics } = reader.mechanics;
  if (name !== "" && !own(topics, name))
    at.unknown("missing-handler", "handler for the topic", name, Object.keys(topics));
  return name;
};
