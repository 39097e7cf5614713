// What a host's mod manager decides about catalogs, apart from fetching them and writing to the disk.
import { formatDiagnostic, listed } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { hint } from "../../kernel/suggest.ts";
import { type Graph, type Plan, planOf, type Supply, suits } from "../collections/graph.ts";
import type { Survey } from "../survey.ts";
import { fold } from "../version.ts";
import { type Catalog, type CatalogEntry, mergeCatalogs } from "./catalog.ts";
import { type CatalogStatus, catalogStatus, type Digest } from "./checksum.ts";

/** `fetched` has a place for each address. What a catalog that could not be read published last time still counts. */
export function refreshCatalog(
  cached: Catalog,
  urls: readonly string[],
  fetched: readonly (Catalog | undefined)[],
): Catalog {
  const lastTime = (url: string): Catalog => ({
    mods: cached.mods.filter(({ source_urls }) => source_urls?.includes(url)),
    collections: cached.collections.filter(({ sourceUrls }) => sourceUrls.includes(url)),
  });
  return mergeCatalogs(urls.map((url, index) => fetched[index] ?? lastTime(url)));
}

/** The entries that suit this version of the game, each with the state of the player's copy. */
export function offeredMods(
  { installed, config }: Survey,
  { catalog, gameVersion }: Pick<Supply, "catalog" | "gameVersion">,
  digest?: Digest,
): (CatalogEntry & { readonly state: CatalogStatus })[] {
  const ignored = config.mods.catalog_ignore_patterns;
  return catalog
    .filter((entry) => suits(entry, gameVersion))
    .map((entry) => ({ ...entry, state: catalogStatus(entry, installed.get(fold(entry.id)), ignored, digest) }));
}

/** The plan for a graph, or a `Fault` that says what stands in its way. */
export function workablePlan(graph: Graph, supply: Supply, isByName: boolean): Plan {
  const plan = planOf(graph, supply);
  // A collection plays on with a wrong version, but a mod that was asked for by name would not load.
  const lacking = [...plan.missing, ...(isByName ? plan.mismatches : [])];
  const [first] = lacking;
  if (!plan.blocked && first === undefined) return plan;
  const offered = supply.catalog.map(({ id }) => id);
  const none = first === undefined ? [] : [`no catalog offers ${listed(lacking)}.${hint(first, offered)}`];
  throw new Fault("refused", [...none, ...graph.problems.map(formatDiagnostic)].join("\n"));
}
