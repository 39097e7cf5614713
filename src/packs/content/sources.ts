// The files of code that a mod carries.
import type { Mod } from "../discovery/manifest.ts";

/** The files that `sources` names. A folder stands for all that is under it. */
export function sourcesOf({ sources, folder }: Mod): string[] {
  if (sources.length === 0) return [];
  const under = sources.filter((pattern) => !pattern.includes("*")).map((path) => path.replace(/[\\/]*$/, "/**"));
  return folder.matching([...sources, ...under]);
}

/** The key of the manifest under which a mod has C# or native code, neither of which is ever run. */
export function foreignCodeKey(mod: Mod): string | undefined {
  if ([...mod.sources, ...sourcesOf(mod)].some((path) => /\.cs$/i.test(path))) return "sources";
  const isAssembly = (path: string): boolean => /^dll\/.*\.dll$/i.test(path);
  const isBuilt = mod.manifest.at("depends_native").oneOrMany().length > 0 || mod.folder.paths().some(isAssembly);
  return isBuilt ? "depends_native" : undefined;
}
