import { resolve } from "node:path";
import { joinPath } from "../../adventure/files.ts";
import { type Diagnostic, hasErrors, quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { fileNameOf } from "../../packs/catalog/pack.ts";
import { readConfig } from "../../packs/config.ts";
import { readContent } from "../../packs/content/read.ts";
import { modAt } from "../../packs/discovery/discover.ts";
import { placesOf } from "../../packs/discovery/places.ts";
import { catalogText, packMod } from "../../packs/index.ts";
import { nodeFiles, slashed, writeAtomic } from "../files.ts";
import { printDiagnostics } from "../terminal.ts";
import { report } from "./report.ts";

interface PackFlags {
  readonly out: string;
  readonly url?: readonly string[];
  readonly category?: string;
  readonly tags?: readonly string[];
  readonly changelog?: string;
  readonly json?: boolean;
}

export async function run(path: string, { out, url: urls, json, ...details }: PackFlags): Promise<number> {
  // "." has no name to take an id from.
  const folder = slashed(resolve(path));
  const log: Diagnostic[] = [];
  const mod = modAt({ files: nodeFiles }, folder, log);
  if (!mod)
    throw new Fault("invalid-content", `there is no mod in ${quote(path)}: a mod's folder has a manifest.json.`);
  log.push(...mod.problems);
  readContent(mod, log);
  const config = readConfig(nodeFiles, placesOf(nodeFiles, folder), log);
  if (hasErrors(log)) throw Fault.of(log);
  printDiagnostics(log);

  // An earlier release that was written into the mod's own folder is no part of the next.
  const releases = [`${fileNameOf(mod.id)}-*.zip`, `${fileNameOf(mod.id)}.zip`, "*.catalog.json"];
  const ignored = [...config.mods.catalog_ignore_patterns, ...releases];
  const { name, archive, entry } = packMod(mod, { ignored, urls, ...details });
  const zip = joinPath(slashed(out), name);
  const catalog = zip.replace(/\.zip$/, ".catalog.json");
  if (resolve(zip) === resolve(path))
    throw new Fault("refused", `${quote(zip)} is the mod itself. Choose another --out.`);
  writeAtomic(zip, archive);
  writeAtomic(catalog, catalogText({ mods: [entry], collections: [] }));
  return report(json, { ok: true, archive: zip, catalog, entry }, () => [
    `Wrote ${zip} and ${catalog}.`,
    ...(urls ? [] : ['Put the address of the zip into "urls", or pack again with --url.']),
  ]);
}
