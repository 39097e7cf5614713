import { createServer } from "node:http";
import { strFromU8, strToU8, zipSync } from "fflate";
import { onTestFinished } from "vitest";
import { memoryFiles } from "../../src/adventure/files.ts";
import { formatDiagnostic } from "../../src/kernel/diagnostics.ts";
import { loadMods } from "../../src/packs/index.ts";

const bytesOf = (content) =>
  content instanceof Uint8Array
    ? content
    : strToU8(typeof content === "string" ? content : JSON.stringify(content, null, 2));

export const zip = (tree) =>
  zipSync(Object.fromEntries(Object.entries(tree).map(([path, c]) => [path, bytesOf(c)])), { mtime: "2020-06-01" });

/** Files in memory, given as text, bytes, or objects to write as JSON. */
export function filesOf(tree) {
  const texts = Object.fromEntries(Object.entries(tree).map(([path, content]) => [path, strFromU8(bytesOf(content))]));
  return { ...memoryFiles(texts), readBytes: (path) => bytesOf(tree[path]), stamp: (path) => texts[path] };
}

/** The files of a mod in `mods/ID`. */
export function mod(id, manifest = {}, files = {}) {
  const inside = Object.entries({ "manifest.json": manifest, ...files });
  return Object.fromEntries(inside.map(([path, content]) => [`mods/${id}/${path}`, content]));
}

export const entities = (Kind, ...Items) => ({ Kind, Items });
export const patch = (...Items) => ({ Items });

export function loaded(tree, options = {}, build = undefined) {
  const result = loadMods({ files: filesOf(tree), path: ".", ...options }, build);
  return {
    ...result,
    order: result.set.mods.map(({ id }) => id),
    lines: result.diagnostics.map(formatDiagnostic),
    codes: result.diagnostics.map(({ code }) => code),
    states: Object.fromEntries(result.statuses.filter((s) => s.state !== "shadowed").map((s) => [s.mod.id, s.state])),
    value: (kind, id) => result.set.entity(kind, id)?.at.value,
  };
}

/** A local server for one test. A page that is `null` never answers, and one that is a function answers for itself. */
export async function serve(pages) {
  const server = createServer(({ url }, response) => {
    if (typeof pages[url] === "function") pages[url](response);
    else if (pages[url] !== null) response.writeHead(url in pages ? 200 : 404).end(bytesOf(pages[url] ?? ""));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
