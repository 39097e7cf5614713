// The licences of the libraries that are compiled into what is shipped.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { root } from "./paths.ts";
import { ToolError } from "./process.ts";

function licenceOf(name: string): string {
  const folder = join(root, "node_modules", name);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const text = file
    ? readFileSync(join(folder, file), "utf8")
    : /^LICENSE.*\n-+\n([\s\S]*)/m.exec(readFileSync(join(folder, "README.md"), "utf8"))?.[1];
  if (!text) throw new ToolError(`No licence was found in the package ${name}.`);
  return text.trim();
}

/** One section for each npm package that went into the builds, after those of `others`. */
export function notices(builds: readonly Metafile[], others: Record<string, string> = {}): string {
  const inputs = builds.flatMap(({ inputs }) => Object.keys(inputs));
  const names = new Set(inputs.flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
  const sections = [...Object.entries(others), ...[...names].sort().map((name) => [name, licenceOf(name)])];
  return sections.map(([name, text]) => `== ${name} ==\n\n${text}\n`).join("\n");
}
