// From a set of mods to a program.
import type { Loaded } from "../adventure/load.ts";
import { bareModule } from "../adventure/module.ts";
import type { Program } from "../adventure/program.ts";
import { findRuleset, importRuleset } from "../adventure/rulesets.ts";
import { quote } from "../kernel/diagnostics.ts";
import { maybeBoolean } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { hint } from "../kernel/suggest.ts";
import { wordingOf } from "../packs/collections/collection.ts";
import { atFile } from "../packs/discovery/scan.ts";
import type { ModSet } from "../packs/set.ts";
import { asName, field } from "../packs/spelling.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { readSheet } from "../rules/sheet.ts";
import type { Book } from "../story/book.ts";
import { SourceTexts } from "../story/scope.ts";
import { assemble, type Parts } from "./assemble.ts";
import { checkNames } from "./code/names.ts";
import type { ModCode } from "./code/sources.ts";
import type { Audience } from "./code/tidings.ts";
import type { Start } from "./contract.ts";
import type { GameData } from "./data.ts";
import { checkPlaylist, readQuest } from "./definitions.ts";
import { storyGraph } from "./graph.ts";
import { sceneId } from "./ids.ts";
import { Library } from "./library.ts";
import { gameLocales, translationOf } from "./locales.ts";
import { type Scene, surveyInteractives, surveyScenes } from "./survey.ts";
import { workshop } from "./workshop.ts";

export interface SceneOptions extends Start {
  /** In place of the game's own: a built-in id, a path, or one already imported. */
  readonly ruleset?: string | Ruleset;
}

/** The id of a game that has no collection. It must not change as mods come and go, since saves hold it. */
const UNNAMED = "mods";

const NO_RULES = { id: "none", name: "No rules", resolutionRules: [] };
const NO_ALIASES = { passages: [], vars: [], flags: [], taken: [], triggers: [] };

const flagAt = (at: Spot): boolean | undefined => (at.given ? at.as(maybeBoolean) : undefined);

/** The host's, or else the `entry`'s, or else the one that headers name. Without any, a game has no sheet. */
function chooseRuleset(set: ModSet, library: Library, given: SceneOptions["ruleset"]): Ruleset {
  if (typeof given === "object") return given;
  const named = [field(set.entry, "ruleset"), ...library.scenarios.flatMap(({ header }) => header?.ruleset ?? [])];
  const [at, ...others] = given === undefined ? named.filter((spot) => spot.given) : [];
  for (const other of others.filter(({ value }) => value !== at?.value)) {
    other.report("conflicting-keys", `a game has one ruleset, and this one's is ${quote(asName(at?.value))}.`);
  }
  const name = given ?? (at && asName(at.value));
  const from = { file: at?.position.file ?? set.survey.options.path, at, log: set.log };
  const found = name === undefined ? undefined : findRuleset(name, from, set.files(), []);
  return found ?? (importRuleset(NO_RULES).ruleset as Ruleset);
}

/** The host's, or else the `entry`'s, or else `start`, or else the first. */
function firstScene(set: ModSet, scenes: readonly Scene[], given: string | undefined): string {
  const names = scenes.map(({ data }) => data.name);
  const at = field(set.entry, "scene");
  const asked = given ?? (at.given ? asName(at.value) : undefined);
  if (asked === undefined) return names.includes("start") ? "start" : (names[0] as string);
  if (names.includes(asked)) return asked;
  if (given === undefined) at.unknown("unknown-scene", "scene", asked, names);
  else set.log.push(atFile("unknown-scene", `no scene ${quote(asked)}.${hint(asked, names)}`, set.survey.options.path));
  return asked;
}

/** Nothing comes of mods that have no scene. */
export function compileScenes(
  set: ModSet,
  code: readonly ModCode[],
  parts: Parts,
  options: SceneOptions,
): (Pick<Loaded, "program" | "translation"> & { readonly audience: Audience }) | undefined {
  const library = new Library(set);
  const scenes = surveyScenes(set, library);
  const interactives = surveyInteractives(set, library);
  const { entry, collection } = set;
  const game: GameData = {
    mods: code.map(({ data }) => data),
    scenes: scenes.map(({ data }) => data),
    interactives: interactives.map(({ data }) => data),
    quests: set.entities("quest").map(readQuest),
    restrictSaves: flagAt(field(entry, "restrict_saves")) ?? false,
    mechanics: parts.mechanics.flatMap((mechanic) => {
      const data = mechanic.read(set, options);
      return data === undefined ? [] : [[mechanic.id, data] as const];
    }),
  };
  library.reportUnused();
  checkNames(code, parts.mechanics, set);
  if (scenes.length === 0) return undefined;

  const kit = assemble(game, parts);
  const ruleset = chooseRuleset(set, library, options.ruleset);
  const setting = { ruleset, systems: kit.systems, texts: new SourceTexts() };
  const shop = workshop({ set, kit, game, code, library, setting });
  for (const playlist of set.entities("playlist")) checkPlaylist(playlist, shop);
  const compile = (): Book["passages"] => storyGraph(scenes, interactives, shop);
  const id = collection?.id ?? UNNAMED;
  const start = firstScene(set, scenes, options.scene);
  const owner = set.ownerOf(scenes.find(({ data }) => data.name === start)?.at.source.file ?? "")?.mod;
  const book: Book = {
    id,
    name: collection ? wordingOf(collection, "en", shop.sourceOf).name : (owner?.name ?? id),
    start: sceneId(start),
    passages: compile(),
    sheet: readSheet(field(entry, "sheet"), ruleset.stats, "strict"),
    vars: [],
    flags: [],
    actions: ruleset.actions,
    triggers: [],
    aliases: NO_ALIASES,
    undo: flagAt(field(entry, "undo")) ?? true,
  };
  const program: Program = {
    id,
    name: book.name,
    ruleset,
    modules: [bareModule(book)],
    locales: gameLocales(shop, setting),
    mods: game,
    systems: kit.systems,
  };
  kit.attach(program);
  return {
    program,
    audience: kit.audience,
    translation: translationOf(shop, setting, owner?.folder.location ?? set.survey.options.path, compile),
  };
}
