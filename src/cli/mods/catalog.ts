// The commands that use catalogs.
import { readFileSync } from "node:fs";
import { joinPath } from "../../adventure/files.ts";
import { type Diagnostic, formatDiagnostic, quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { MAX_FILE_SIZE } from "../../kernel/limits.ts";
import { plural } from "../../kernel/words.ts";
import { offeredMods, refreshCatalog, workablePlan } from "../../packs/catalog/choose.ts";
import { isWebAddress } from "../../packs/catalog/install.ts";
import { withoutRemoved } from "../../packs/collections/edit.ts";
import {
  CATALOG_CACHE,
  type Catalog,
  cachedCatalog,
  catalogText,
  DISABLED_FILE,
  type Graph,
  graphOf,
  graphOfMods,
  Installation,
  type Plan,
  parseCatalog,
  parseRequirement,
  planOf,
  type Supply,
  type Survey,
  switchMods,
  uninstall,
  wordingOf,
} from "../../packs/index.ts";
import { translationsOf } from "../../packs/load.ts";
import { fold } from "../../packs/version.ts";
import { listText } from "../arguments.ts";
import { nodeFiles, writeAtomic } from "../files.ts";
import { table } from "../layout.ts";
import { shellWord } from "../proving/figures.ts";
import { printDiagnostics, printError } from "../terminal.ts";
import { gameOf, saveList } from "./choose.ts";
import { surveyAt } from "./game.ts";
import { download, nodeDisk, runInstallation } from "./host.ts";
import type { ModFlags } from "./options.ts";
import { report } from "./report.ts";

interface CatalogFlags extends ModFlags {
  readonly catalog?: readonly string[];
  readonly offline?: boolean;
  readonly gameVersion?: string;
  readonly lang?: string;
  readonly force?: boolean;
}

async function fetchCatalog(url: string, log: Diagnostic[]): Promise<Catalog | undefined> {
  const local = (): Uint8Array | string =>
    typeof nodeFiles.stat(url) === "number" ? readFileSync(url) : "there is no such file";
  const result = isWebAddress(url) ? await download(url, MAX_FILE_SIZE) : local();
  if (typeof result !== "string") return parseCatalog(Buffer.from(result).toString(), url, log);
  printError(`warning: the catalog ${url} could not be fetched: ${result}.`);
  return undefined;
}

/** Fetches the catalogs again. */
async function catalogFor({ places, config }: Survey, flags: CatalogFlags): Promise<Catalog> {
  const log: Diagnostic[] = [];
  const cached = cachedCatalog(nodeFiles, places.state, log);
  const urls = flags.offline ? [] : (flags.catalog ?? config.mods.catalog_urls);
  const fetched = await Promise.all(urls.map((url) => fetchCatalog(url, log)));
  printDiagnostics(log);
  if (urls.length === 0) return cached;
  const merged = refreshCatalog(cached, urls, fetched);
  if (fetched.some(Boolean)) writeAtomic(joinPath(places.state, CATALOG_CACHE), catalogText(merged));
  else if (merged.mods.length + merged.collections.length === 0)
    throw new Fault("refused", "no catalog could be read.");
  return merged;
}

/** The game is surveyed twice, since a catalog may be what publishes its collection. */
async function prepare(path: string, flags: CatalogFlags): Promise<{ found: Survey; supply: Supply }> {
  const { mods } = await catalogFor(surveyAt(path, { userDir: flags.userDir }), flags);
  const found = surveyAt(path, flags);
  return {
    found,
    supply: { installed: found.installed, off: found.off, catalog: mods, gameVersion: flags.gameVersion },
  };
}

function collectionGraph(found: Survey, supply: Supply, language = found.config.game.language || "en"): Graph {
  const texts = translationsOf(found, [], []);
  return graphOf(gameOf(found), found.collections, supply, {
    language,
    translate: (key) => texts.text(language, key),
  });
}

export async function browse(path: string, flags: CatalogFlags): Promise<number> {
  const found = surveyAt(path, flags);
  const catalog = await catalogFor(found, flags);
  const { game } = found.config;
  const mods = offeredMods(found, { catalog: catalog.mods, gameVersion: flags.gameVersion });
  const collections = catalog.collections.map((one) => ({
    id: one.id,
    version: one.version,
    kind: one.kind,
    ...wordingOf(one, game.language),
  }));
  const rows = mods.map((entry) => [
    entry.id,
    entry.version,
    entry.state.replace("-", " "),
    [
      wordingOf(entry, game.language).name,
      entry.status === "stable" ? "" : `(${entry.status})`,
      entry.variant_conflict ? `(catalogs differ: this is from ${entry.source_urls?.join(", ")})` : "",
    ]
      .filter(Boolean)
      .join(" "),
  ]);
  return report(flags.json, { ok: true, mods, collections }, () => [
    ...table([...rows, ...collections.map(({ id, version, name }) => [id, version, "collection", name])]),
    rows.length + collections.length > 0
      ? `${plural(rows.length, "mod")}, ${plural(collections.length, "collection")}.`
      : 'Nothing is offered. Name a catalog with --catalog, or in the "catalog_urls" of config/mod_config.json.',
  ]);
}

function planLines({ install, enable, missing, mismatches }: Plan, { problems }: Graph): string[] {
  const lists = {
    Install: install.map(({ id, version }) => `${id} ${version}`),
    "Switch on": enable,
    Missing: missing,
    "Wrong version": mismatches,
  };
  return [
    ...Object.entries(lists).flatMap(([label, items]) => (items.length > 0 ? `${label}: ${items.join(", ")}` : [])),
    ...problems.map(formatDiagnostic),
  ];
}

export async function plan(path: string, flags: CatalogFlags): Promise<number> {
  const { found, supply } = await prepare(path, flags);
  const graph = collectionGraph(found, supply, flags.lang);
  const steps = planOf(graph, supply);
  return report(flags.json, { ok: !steps.blocked, collection: found.collection?.id, ...graph, plan: steps }, () => {
    const rows = table(graph.nodes.map(({ id, version = "", state }) => [`  ${id}`, version, state]));
    const section = (title: string, group?: number): string[] => [
      title,
      ...rows.filter((_, at) => graph.nodes[at]?.group === group),
    ];
    const todo = planLines(steps, graph);
    return [
      ...graph.groups.flatMap(({ name, role, selected }, at) =>
        section(`${name}${role && ` (${role})`}${selected ? "" : ", switched off"}`, at),
      ),
      ...(graph.nodes.some(({ group }) => group === undefined) ? section("Dependencies") : []),
      "",
      ...(todo.length > 0 ? todo : ["Ready to play."]),
    ];
  });
}

/** Without the same flags, the edit would go to the game's own collection or to another game's. */
function addCommand(path: string, mods: readonly { id: string }[], { userDir, game }: ModFlags): string {
  const words = [path, "--add", listText(mods.map(({ id }) => id))];
  if (userDir !== undefined) words.push("--user-dir", userDir);
  if (game !== undefined) words.push("--game", game);
  return `if-engine mods edit ${words.map(shellWord).join(" ")}`;
}

export async function install(path: string, ids: string[], flags: CatalogFlags): Promise<number> {
  const wanted = ids.map((text) => {
    const requirement = parseRequirement(text);
    if (requirement) return requirement;
    throw new Fault("refused", `${quote(text)} is not an id with an optional version, such as "town>=1.2".`);
  });
  const { found, supply } = await prepare(path, flags);
  const graph = wanted.length > 0 ? graphOfMods(wanted, supply) : collectionGraph(found, supply);
  const steps = workablePlan(graph, supply, wanted.length > 0);
  const installation = new Installation(steps.install, found, {
    disk: nodeDisk,
    catalog: supply.catalog,
    force: flags.force,
  });
  await runInstallation(installation);
  const { enable: enabled, mismatches } = steps;
  if (enabled.length > 0) saveList(found, DISABLED_FILE, switchMods(found, enabled, true));
  const installed = steps.install.map(({ id, version }) => ({ id, version }));
  const { wanted: inGame, collection } = surveyAt(path, flags);
  const idle = installed.filter(({ id }) => collection && !inGame.some((mod) => fold(mod.id) === fold(id)));
  const { failures } = installation;
  for (const failure of failures) printError(`warning: ${failure}.`);
  return report(flags.json, { ok: true, installed, enabled, mismatches, failures }, () => [
    ...installed.map(({ id, version }) => `Installed ${id} ${version}`),
    ...(idle.length > 0 ? [`To make it part of ${collection?.id}: ${addCommand(path, wanted, flags)}`] : []),
    ...enabled.map((id) => `Switched on ${id}`),
    ...mismatches.map((pin) => `The installed version does not meet ${pin}`),
    ...(installed.length + enabled.length === 0 ? ["There is nothing to install."] : []),
  ]);
}

export async function remove(path: string, id: string, flags: CatalogFlags): Promise<number> {
  const found = surveyAt(path, flags);
  const catalog = cachedCatalog(nodeFiles, found.places.state, []).mods;
  const removed = uninstall(id, found, { disk: nodeDisk, catalog, force: flags.force });
  for (const [file, content] of withoutRemoved(surveyAt(path, flags), id)) writeAtomic(file, content);
  return report(flags.json, { ok: true, removed }, () => removed.map((location) => `Removed ${location}`));
}
