// A handler that a pack declares and a game supplies, in any language: data goes in and data comes out. The pack can
// thus be checked and imported without the code, and the code can change the world only through the engine's effects.
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { copyJson, type Json, type JsonObject, plain } from "../../kernel/value.ts";
import { readArguments } from "../catalog/arguments.ts";
import { effects } from "../catalog/calls.ts";
import { type Def, ware } from "../catalog/definitions.ts";
import { type Field, flag, or, record, ref, signed, whole, word } from "../catalog/fields.ts";
import { type Entity, typeOf } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import type { Scene } from "../region/scene.ts";
import { applyEffects, DENIALS, type Handler, type Mechanics, measure } from "./handler.ts";

type Declared = Def<"handlers">;

const KEYS = { number: signed, text: word, flag: flag(false) };
const lack = record({ good: or(ware, ""), amount: whole(0) });

const partyData = (entity: Entity | undefined): Json =>
  entity ? { id: entity.id, type: typeOf(entity), at: entity.at, stock: plain(entity.stock) } : null;

function ask({ id, reads, dice }: Declared, args: JsonObject, scene: Scene, region: Region): Json | undefined {
  return region.catalog.code(id)({
    args: copyJson(args),
    actor: partyData(scene.actor),
    target: partyData(scene.target),
    place: partyData(region.settlement(scene.place)),
    good: scene.good,
    amount: scene.amount,
    reads: Object.fromEntries(reads.map(([name, test]) => [name, measure(test, scene, region)])),
    dice: dice.map((sides) => region.roll(sides)),
  });
}

/** Null is also what a GDScript function returns when it fails, so it is never an answer. */
function wrong({ id }: Declared, wanted: string, answer: unknown): never {
  throw new Fault("callback-failed", `the handler ${quote(id)} must return ${wanted}, not ${JSON.stringify(answer)}.`);
}

/** `base` with the handlers that packs declare. */
export function withDeclared(base: Mechanics, declared: readonly Declared[]): Mechanics {
  function read<T>(field: Field<T>, { id }: Declared, answer: object, { catalog }: Region): T {
    return readArguments(field, { ...catalog.reader, mechanics: base, hasGood: true }, `the answer of ${id}`)(answer);
  }
  function table<Answer>(
    kind: Declared["kind"],
    take: (answer: Json | undefined, def: Declared, scene: Scene, region: Region) => Answer,
  ): Record<string, Handler<Answer>> {
    const handlerOf = (def: Declared): Handler<Answer> => ({
      fields: Object.fromEntries(
        def.keys.map(([key, of]) => [key, of === "number" || of === "text" || of === "flag" ? KEYS[of] : ref(of)]),
      ),
      run: (args, scene, region) => take(ask(def, args, scene, region), def, scene, region),
    });
    return Object.fromEntries(declared.filter((def) => def.kind === kind).map((def) => [def.id, handlerOf(def)]));
  }
  const measures = table("test", (answer, def) =>
    typeof answer === "boolean" || Number.isSafeInteger(answer) ? Number(answer) : wrong(def, "a whole number", answer),
  );
  const changes = table("effect", (answer, def, scene, region) =>
    Array.isArray(answer)
      ? applyEffects(read(effects, def, answer, region), scene, region)
      : (DENIALS.find((denial) => denial === answer) ?? wrong(def, "a list of effects or a refusal", answer)),
  );
  const objectives = table("goal", (answer, def, _, region) =>
    answer && typeof answer === "object" ? read(lack, def, answer, region) : wrong(def, "{good, amount}", answer),
  );
  return {
    ...base,
    measures: { ...base.measures, ...measures },
    effects: { ...base.effects, ...changes },
    objectives: { ...base.objectives, ...objectives },
  };
}
