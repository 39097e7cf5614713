// What the Godot addon consists of, for `if-engine addon` and for the zip.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The addon's place in a project. */
export const ADDON = "addons/nox_if_engine";
const BRIDGE_MANIFEST = "bin/if_bridge.gdextension";

const SYSTEMS: Partial<Record<NodeJS.Platform, string>> = { darwin: "macos.dylib", win32: "windows.dll" };

/** The file name of the bridge for a platform, by Node's names for it. */
export function bridgeName(platform: NodeJS.Platform = process.platform, arch: string = process.arch): string {
  return `if_bridge.${arch === "x64" ? "x86_64" : arch}.${SYSTEMS[platform] ?? "linux.so"}`;
}

export interface Parts {
  /** The bridges, which GodotJS does not need. */
  readonly bridges: boolean;
  /** The sample books and the probes. */
  readonly samples: boolean;
}

function filesUnder(folder: string, prefix: string): [string, Buffer][] {
  return (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory()
      ? filesUnder(path, `${prefix}${entry.name}/`)
      : [[prefix + entry.name, readFileSync(path)]];
  });
}

/** The addon's files, by their paths inside it. `root` is the checkout or the installed package. */
export function addonFiles(root: string, { bridges, samples }: Parts): Map<string, Buffer> {
  const files = new Map([
    ...filesUnder(join(root, ADDON), ""),
    ...filesUnder(join(root, "dist", "bridges"), "bin/"),
    ...(samples ? ["data", "probe"] : []).flatMap((folder) => filesUnder(join(root, folder), `${folder}/`)),
    ["LICENSE", readFileSync(join(root, "LICENSE"))],
  ]);
  const rewrite = (path: string, change: (text: string) => string): void =>
    void files.set(path, Buffer.from(change(String(files.get(path)))));
  for (const path of files.keys()) {
    if (!bridges && path.startsWith("bin/if_bridge.")) files.delete(path);
    else if (/\.(tscn|tres|import)$/.test(path))
      rewrite(path, (text) => text.replace(/res:\/\/(data|probe)\//g, `res://${ADDON}/$1/`));
  }
  // An export stops at a library that is listed and absent.
  if (files.has(BRIDGE_MANIFEST)) {
    rewrite(BRIDGE_MANIFEST, (text) =>
      text.replace(/^.* = "(if_bridge\..*)"\n/gm, (line, name) => (files.has(`bin/${name}`) ? line : "")),
    );
  }
  return new Map([...files].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/**
 * Tells a project whether it has the bridge, before its next import. A headless import that finds a new extension by
 * itself aborts on exit.
 */
export function listBridge(project: string, present = true): void {
  const list = join(project, ".godot", "extension_list.cfg");
  const entry = `res://${ADDON}/${BRIDGE_MANIFEST}\n`;
  const listed = existsSync(list) ? readFileSync(list, "utf8") : "";
  if (listed.includes(entry) === present) return;
  mkdirSync(join(project, ".godot"), { recursive: true });
  writeFileSync(list, present ? entry + listed : listed.replace(entry, ""));
}
