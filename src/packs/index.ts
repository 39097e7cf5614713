export { type CachedMods, type Codec, loadModsCached, type StoredMods } from "./cache.ts";
export {
  CATALOG_CACHE,
  type Catalog,
  type CatalogEntry,
  cachedCatalog,
  catalogText,
  mergeCatalogs,
  parseCatalog,
} from "./catalog/catalog.ts";
export { catalogStatus, type Digest } from "./catalog/checksum.ts";
export { type Disk, Installation, uninstall } from "./catalog/install.ts";
export { packMod } from "./catalog/pack.ts";
export { type Collection, marked, wordingOf } from "./collections/collection.ts";
export { type CollectionEdit, editCollection } from "./collections/edit.ts";
export { type Graph, graphOf, graphOfMods, type Plan, planOf, type Supply } from "./collections/graph.ts";
export type { GameConfig, ModConfig } from "./config.ts";
export { DISABLED_FILE, ORDER_FILE } from "./config.ts";
export type { ModFile } from "./content/assets.ts";
export type { Conflict } from "./content/conflicts.ts";
export type { Entity } from "./content/entities.ts";
export type { Expanded } from "./content/include.ts";
export type { Mod } from "./discovery/manifest.ts";
export { holdsMods } from "./discovery/places.ts";
export type { Provider } from "./discovery/provider.ts";
export type { Loader, Scanner } from "./discovery/scan.ts";
export { type Explanation, explain } from "./explain.ts";
export { type Gap, localeGaps } from "./gaps.ts";
export { type LoadedMods, loadMods, type ModStatus } from "./load.ts";
export type { ModOptions } from "./options.ts";
export type { ModSet } from "./set.ts";
export { checkSetting, type SettingDefinition, settingsFile, settingsText } from "./settings.ts";
export { field, readKnown, spelled } from "./spelling.ts";
export { type Survey, survey } from "./survey.ts";
export { reorderMods, switchMods } from "./switch.ts";
export { compareVersions, parseRequirement } from "./version.ts";
