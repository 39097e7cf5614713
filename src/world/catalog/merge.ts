// Checks packs against one another and merges them into one set of definitions.
import * as z from "zod/mini";
import { quote } from "../../kernel/diagnostics.ts";
import { id, maybeId, maybeText, part, type Shape } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import { entries, isObject } from "../../kernel/value.ts";
import { withDeclared } from "../mechanics/declared.ts";
import type { Mechanics } from "../mechanics/handler.ts";
import { BALANCE, balance, DEFINITIONS, type Definitions, type Lists } from "./definitions.ts";
import { FAMILIES, type Family, INSTANCES, isInstance, MADE, NOUNS } from "./families.ts";
import { PARTIES, type Reader, ref } from "./fields.ts";
import { checkWhole } from "./whole.ts";

export interface Pack {
  readonly id: string;
  readonly at: Spot;
  /** The packs whose definitions this one may replace: all that it depends on, however indirectly. */
  readonly requires: ReadonlySet<string>;
}

export type Entries = Record<Family, Map<string, { readonly pack: Pack; readonly at: Spot }>>;

function packShape(): Shape {
  const any = part(z.unknown);
  const parts = Object.fromEntries([...FAMILIES, "requires", "balance", "aliases"].map((key) => [key, any]));
  return z.strictObject({ type: z.optional(z.literal("world")), id, name: maybeText, player: maybeId, ...parts });
}

function claim(found: Entries, pack: Pack, family: Family, at: Spot): Definitions["overrides"] {
  const { value: given } = at.at("id");
  if (typeof given !== "string") return [];
  const refuse = (code: "bad-value" | "duplicate-id", message: string): [] => {
    at.at("id").report(code, message);
    return [];
  };
  if (isInstance(family) && (given.startsWith(MADE) || given === "neighbour" || PARTIES.includes(given)))
    return refuse("bad-value", `${quote(given)} has a meaning of its own in a world. Choose another id.`);
  const holder = (isInstance(family) ? INSTANCES : [family]).find((other) => found[other].has(given));
  const owner = holder && found[holder].get(given)?.pack;
  if (holder && owner) {
    const taken = `the ${NOUNS[holder]} ${quote(given)} is already defined`;
    if (owner === pack || holder !== family) return refuse("duplicate-id", `${taken} in ${quote(owner.id)}.`);
    if (!pack.requires.has(owner.id))
      return refuse("duplicate-id", `${taken} in ${quote(owner.id)}. To replace it, depend on ${quote(owner.id)}.`);
  }
  found[family].set(given, { pack, at });
  return owner ? [{ family, id: given, by: pack.id, of: owner.id }] : [];
}

function readAliases(packs: readonly Pack[], reader: Reader): Definitions["aliases"] {
  return packs.flatMap(({ at }) =>
    at
      .at("aliases")
      .entries()
      .flatMap(([name, renames]) => {
        const family = FAMILIES.find((known) => known === name);
        if (!family) renames.pointing("key").unknown("unknown-key", "list", name, FAMILIES);
        return (family ? renames.entries() : []).map(([old, spot]) => {
          const inUse = (isInstance(name) ? INSTANCES : [family as Family]).some((of) => reader.find(of, old));
          if (inUse) spot.pointing("key").report("bad-alias", `${quote(old)} is still defined, so it is no old name.`);
          spot.given || spot.expected("the id that it has today");
          return [family as Family, old, ref(family as Family)(spot, reader)] as const;
        });
      }),
  );
}

/** One value for the whole world, which a pack may change only from a pack that it depends on. */
function settings(packs: readonly Pack[], read: (at: Spot) => [string, Spot, unknown][]): Record<string, unknown> {
  const owners = new Map<string, Pack>();
  const values: Record<string, unknown> = {};
  for (const pack of packs) {
    for (const [key, at, value] of read(pack.at)) {
      const owner = owners.get(key);
      if (owner && !pack.requires.has(owner.id))
        at.report("duplicate-id", `${quote(owner.id)} sets ${quote(key)} too. To change it, depend on that pack.`);
      owners.set(key, pack);
      values[key] = value;
    }
  }
  return values;
}

/** `packs` are in load order, and `root` names the world. The result may be used only if no error was reported. */
export function mergePacks(
  packs: readonly Pack[],
  root: Pack,
  { mechanics, text }: { readonly mechanics: Mechanics; readonly text: Reader["text"] },
): Omit<Definitions, "locales"> {
  const found = Object.fromEntries(FAMILIES.map((family) => [family, new Map()])) as Entries;
  const shape = packShape();
  const items = packs.flatMap((pack) => {
    pack.at.read(shape);
    return FAMILIES.flatMap((family) =>
      pack.at
        .at(family)
        .items()
        .map((at) => ({ pack, family, at })),
    );
  });
  const overrides = items.flatMap(({ pack, family, at }) => claim(found, pack, family, at));
  const plain: Reader = {
    mechanics,
    key: "world",
    text,
    find: (family, wanted) => found[family].get(wanted)?.at.value as object | undefined,
    ids: (family) => found[family].keys(),
  };
  // Handlers come first, as the rest is read with them. They cannot use one another.
  const handlers = new Map(
    items.filter(({ family }) => family === "handlers").map(({ at }) => [at, DEFINITIONS.handlers(at, plain)]),
  );
  const reader = { ...plain, mechanics: withDeclared(mechanics, [...handlers.values()]) };
  // A definition that is replaced is read too, so that a pack's mistakes do not depend on what is loaded with it.
  const read = new Map(
    items.map(({ family, at }) => [
      at,
      handlers.get(at) ?? DEFINITIONS[family](at, { ...reader, key: `world/${family}` }),
    ]),
  );
  const lists = Object.fromEntries(
    FAMILIES.map((family) => [family, Array.from(found[family].values(), ({ at }) => read.get(at))]),
  ) as unknown as Lists;
  const { player = "" } = settings(packs, (at) =>
    typeof at.at("player").value === "string"
      ? [["player", at.at("player"), ref("people")(at.at("player"), reader)]]
      : [],
  );
  const figures = settings(packs, (at) =>
    entries(balance(at.at("balance"), reader)).map(([key, value]) => [key, at.at("balance").at(key), value]),
  );
  if (isObject(root.at.value)) checkWhole(lists, found, root.at, player as string);
  const { value: name } = root.at.at("name");
  return {
    id: root.id,
    name: typeof name === "string" ? name : root.id,
    player: player as string,
    balance: { ...BALANCE, ...figures },
    aliases: readAliases(packs, reader),
    overrides,
    ...lists,
  };
}
