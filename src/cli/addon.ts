// `if-engine addon DIR`: installs the addon into a Godot project, or brings it up to date.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Fault } from "../kernel/fault.ts";
import { ADDON, addonFiles, bridgeName, listBridge } from "./addon-files.ts";
import { packagePath, writeAtomic } from "./files.ts";
import { DONE, print, printJson, safe } from "./terminal.ts";

interface AddonOptions {
  readonly godotjs?: boolean;
  readonly samples: boolean;
  readonly force?: boolean;
  readonly json?: boolean;
}

/** Lists what was installed, so that an update can tell the user's changes from its own. */
const RECORD = ".installed";
const PLUGIN = `"res://${ADDON}/plugin.cfg"`;
/** Godot rewrites these by itself, and a user's import settings are in them. */
const GODOTS_OWN = /\.(uid|import)$/;

const digest = (content: Buffer): string => createHash("sha256").update(content).digest("hex");
const EMPTY = digest(Buffer.alloc(0));

/** The text of project.godot with the plugin enabled. */
export function withPlugin(text: string): string {
  if (text.includes(PLUGIN)) return text;
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const list = /^(\[editor_plugins\](?:(?!^\[)[\s\S])*?^enabled\s*=\s*PackedStringArray\(\s*)(\)?)/m;
  if (list.test(text)) return text.replace(list, (_, start, end) => `${start}${PLUGIN}${end || ", "}`);
  return [text.trimEnd(), "", "[editor_plugins]", "", `enabled=PackedStringArray(${PLUGIN})`, ""].join(eol);
}

function projectText(folder: string): string {
  const file = join(folder, "project.godot");
  if (existsSync(file)) return readFileSync(file, "utf8");
  if (existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith(".")))
    throw new Fault("refused", `there is no project.godot in ${folder}. Name a Godot project, or a new folder.`);
  return `config_version=5\n\n[application]\n\nconfig/name=${JSON.stringify(basename(resolve(folder)))}\n`;
}

function builtFiles({ godotjs, samples }: AddonOptions): Map<string, Buffer> {
  const files = addonFiles(packagePath(), { bridges: !godotjs, samples });
  const lacks = files.has("bin/bundle.res")
    ? !godotjs && !files.has(`bin/${bridgeName()}`) && "this machine's bridge"
    : "the built addon";
  if (!lacks) return files;
  throw new Fault(
    "refused",
    `this copy of if-engine lacks ${lacks}. Unpack the addon zip into the project instead, or run "npm run build" ` +
      'in a checkout of if-engine and then "node dist/cli.js addon DIR" there.',
  );
}

/** What to write and remove. A file that the user has changed stays, unless this version changes it too. */
function compare(target: string, digests: ReadonlyMap<string, string>) {
  const record = join(target, RECORD);
  const lines = existsSync(record) ? readFileSync(record, "utf8").split(/\r?\n/) : [];
  const installed = new Map(lines.map((line) => [line.slice(65), line.slice(0, 64)]));
  const plan = { written: [] as string[], removed: [] as string[], conflicts: [] as string[] };
  const inside = [...installed.keys()].filter((path) => path !== "" && !path.split(/[/\\]/).includes(".."));
  for (const path of new Set([...digests.keys(), ...inside])) {
    const [file, wanted] = [join(target, path), digests.get(path)];
    const now = existsSync(file) ? digest(readFileSync(file)) : undefined;
    // An empty file is nobody's work, and is what a power cut may leave of one that had just been installed.
    const ours = now === installed.get(path) || now === EMPTY;
    if (!wanted) {
      if (ours || (now && GODOTS_OWN.test(path))) plan.removed.push(path);
    } else if (now === wanted) continue;
    else if (now === undefined || ours) plan.written.push(path);
    else if (!GODOTS_OWN.test(path) && installed.get(path) !== wanted) plan.conflicts.push(path);
  }
  return plan;
}

/** Throws a `Fault`, having changed nothing, if it cannot or should not be done. */
export function install(folder: string, options: AddonOptions) {
  const project = projectText(folder);
  const files = builtFiles(options);
  const target = join(folder, ADDON);
  if (resolve(target) === packagePath(ADDON)) throw new Fault("refused", "that is if-engine's own folder.");
  const digests = new Map(Array.from(files, ([path, content]) => [path, digest(content)]));
  const { written, removed, conflicts } = compare(target, digests);
  if (conflicts.length > 0 && !options.force) {
    const names = conflicts.map((path) => `\n  ${join(target, path)}`).join("");
    throw new Fault(
      "refused",
      `these files differ from what was installed. Move them, or pass --force to replace them:${names}`,
    );
  }
  for (const path of [...written, ...conflicts])
    writeAtomic(join(target, path), files.get(path) as Buffer, { durable: false });
  for (const path of removed) rmSync(join(target, path));
  writeAtomic(join(target, RECORD), Array.from(digests, ([path, sum]) => `${sum} ${path}\n`).join(""));
  writeAtomic(join(folder, "project.godot"), withPlugin(project));
  listBridge(folder, !options.godotjs);

  const bridges = [...files.keys()].flatMap((path) => /^bin\/if_bridge\.(\w+\.\w+)\.\w+$/.exec(path)?.[1] ?? []);
  return { addon: target, written: written.length + conflicts.length, removed: removed.length, bridges };
}

export async function run(folder: string, options: AddonOptions): Promise<number> {
  const done = install(folder, options);
  if (options.json) printJson({ ok: true, ...done });
  else {
    print(
      safe(
        `Installed ${done.addon} and enabled its plugin. Bridges: ${done.bridges.join(", ") || "none, for GodotJS"}.`,
      ),
    );
    print("Open or reload the project, add an IFPlayer node, and pick a book.");
  }
  return DONE;
}
