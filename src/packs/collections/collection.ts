import * as z from "zod/mini";
import { once } from "../../kernel/once.ts";
import { id, listOf, maybeBoolean, maybeText, part } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import { normalLanguage } from "../../story/locale.ts";
import type { ModFolder } from "../discovery/folder.ts";
import { type Dependency, readVersion, texts, version } from "../discovery/manifest.ts";
import { readKnown, readTexts, spelled } from "../spelling.ts";
import { readRequirement, readRequirements } from "../version.ts";

const KINDS = ["Game", "Component", "Toolset"] as const;

export interface Wording {
  readonly name: string;
  readonly description: string;
}

export interface Worded extends Wording {
  readonly id: string;
  readonly locale: readonly (Wording & { readonly lang: string })[];
}

interface Slot {
  readonly role: string;
  readonly optional: boolean;
  /** False only for an optional part that the player has switched off. */
  readonly selected: boolean;
}

export interface Mechanic extends Worded, Slot {
  readonly mods: readonly Dependency[];
}

export interface Include extends Slot {
  readonly ref: Dependency;
  readonly label?: string;
  readonly note?: string;
}

export interface Collection extends Worded {
  readonly kind: (typeof KINDS)[number];
  readonly author: string;
  readonly version: string;
  readonly tags: readonly string[];
  readonly provides: readonly string[];
  readonly requires: readonly string[];
  readonly includes: readonly Include[];
  readonly mechanics: readonly Mechanic[];
  /** Where a new game starts: `scene`, and whatever else its systems read. Its keys are as written. */
  readonly entry: Spot;
  /** The path of the cover in `folder`. */
  readonly cover?: string;
  /** The whole document. */
  readonly at: Spot;
  readonly origin: "catalog" | "game" | "user";
  /** Absent for one from a catalog. */
  readonly folder?: ModFolder;
  readonly sourceUrls: readonly string[];
}

const wordingShape = once(() => z.looseObject({ lang: id, name: maybeText, description: maybeText }));
export const wordedFields = () => ({ name: maybeText, description: maybeText, locale: listOf(wordingShape) });
const slotFields = { role: maybeText, optional: maybeBoolean, selected: maybeBoolean };
const mechanicShape = once(() => z.looseObject({ id: maybeText, ...wordedFields(), ...slotFields, mods: texts() }));
const includeShape = once(() =>
  z.looseObject({ ref: part(() => id), ...slotFields, label: maybeText, note: maybeText }),
);

const collectionShape = once(() =>
  z.looseObject({
    id,
    kind: z.optional(z.enum(KINDS)),
    ...wordedFields(),
    author: maybeText,
    version: version(),
    cover: maybeText,
    tags: texts(),
    provides: texts(),
    requires: texts(),
    includes: listOf(includeShape),
    mechanics: listOf(mechanicShape),
    entry: part(() => z.looseObject({ scene: maybeText, book: maybeText })),
    source_urls: texts(),
  }),
);

export function readWorded(at: Spot, id: string, { name = "", description = "" }: Partial<Wording>): Worded {
  const entries = at.at("locale").items();
  const locale = entries.map((item) => {
    const { lang = "", name = "", description = "" } = readKnown(item, wordingShape());
    return { lang: normalLanguage(lang), name, description };
  });
  return { id, name, description, locale };
}

const slotOf = ({ role = "", optional = false, selected = true }: Partial<Slot>): Slot => ({
  role,
  optional,
  selected: selected || !optional,
});

function readMechanics(at: Spot): Mechanic[] {
  const seen = new Set<string>();
  return at.items().map((item, index) => {
    const fields = readKnown(item, mechanicShape());
    const name = fields.id || `mechanic_${index}`;
    item.at("id").claim(seen, "a mechanic", name);
    return { ...readWorded(item, name, fields), ...slotOf(fields), mods: readRequirements(item.at("mods")) };
  });
}

function readInclude(at: Spot): Include[] {
  const fields = readKnown(at, includeShape());
  at.require("ref");
  const ref = at.has("ref") ? readRequirement(at.at("ref")) : undefined;
  return ref ? [{ ref: { ...ref, at: at.at("ref") }, ...slotOf(fields), label: fields.label, note: fields.note }] : [];
}

export function readCollection(
  written: Spot,
  origin: Collection["origin"],
  folder?: ModFolder,
): Collection | undefined {
  const at = spelled(written, collectionShape());
  const fields = readKnown(at, collectionShape());
  if (fields.id === undefined) return undefined;
  const cover = folder?.find(fields.cover || "cover.png");
  if (folder && fields.cover && cover === undefined)
    at.at("cover").unknown("missing-image", "image", fields.cover, folder.paths());
  return {
    ...readWorded(at, fields.id, fields),
    kind: fields.kind ?? "Game",
    author: fields.author ?? "",
    version: readVersion(at.at("version")),
    tags: readTexts(at.at("tags")),
    provides: readTexts(at.at("provides")),
    requires: readTexts(at.at("requires")),
    includes: at.at("includes").items().flatMap(readInclude),
    mechanics: readMechanics(at.at("mechanics")),
    entry: at.at("entry"),
    cover,
    at,
    origin,
    folder,
    sourceUrls: readTexts(at.at("source_urls")),
  };
}

export type Translate = (key: string) => string | undefined;

/** Text that begins with `@` is a locale key; without a translation the key itself is shown. */
export function marked(text: string, translate?: Translate): string {
  return text.startsWith("@") ? (translate?.(text.slice(1)) ?? text.slice(1)) : text;
}

/** A name and description in a language: its `locale` entry, the plain field, English, any other, then the id. */
export function wordingOf(worded: Worded, language: string, translate?: Translate): Wording {
  const wanted = normalLanguage(language);
  const of = (lang: string | undefined) => worded.locale.filter((entry) => entry.lang === lang);
  const order = [...of(wanted), ...of(wanted.split("-")[0]), worded, ...of("en"), ...worded.locale];
  const pick = (key: keyof Wording): string => marked(order.find((entry) => entry[key] !== "")?.[key] ?? "", translate);
  return { name: pick("name") || worded.id, description: pick("description") };
}
