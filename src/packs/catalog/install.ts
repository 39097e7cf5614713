// Installing, as far as it is the same on every host: a host downloads what is `wanted`, and lends a `Disk`.
import { strToU8 } from "fflate";
import { folderOf, joinPath } from "../../adventure/files.ts";
import { formatDiagnostic, hasErrors, quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { MAX_ZIP_SIZE } from "../../kernel/limits.ts";
import type { GraphNode } from "../collections/graph.ts";
import { type Mod, openMod } from "../discovery/manifest.ts";
import { nameOf } from "../discovery/places.ts";
import { reasonOf } from "../discovery/provider.ts";
import { zipProvider } from "../discovery/zip.ts";
import type { Survey } from "../survey.ts";
import { compareVersions, fold } from "../version.ts";
import type { CatalogEntry, Download } from "./catalog.ts";
import { beyondReceipt, contentChecksum, contentOf, type Digest, digestOf, isPristine, RECEIPT } from "./checksum.ts";
import { fileNameOf } from "./pack.ts";

/** The writing half of a file system. Each of these throws when it fails, and makes the folders that it needs. */
export interface Disk {
  write(path: string, content: Uint8Array): void;
  rename(from: string, to: string): void;
  /** A file, or a folder with all in it; nothing if there is none. */
  remove(path: string): void;
}

export interface InstallOptions {
  readonly disk: Disk;
  readonly catalog: readonly CatalogEntry[];
  /** Replaces or removes a mod even if it was changed by hand. */
  readonly force?: boolean;
  readonly digest?: Digest;
}

export interface Wanted {
  readonly id: string;
  readonly url: string;
  /** A download may be given up beyond this many bytes. */
  readonly limit: number;
}

/** Hidden, so that nothing in it is ever loaded, and beside the mods, so that a rename moves it. */
const STAGING = ".installing";

const refuse = (message: string): Fault => new Fault("refused", message);

export const isWebAddress = (url: string): boolean => /^https?:\/\//i.test(url);

/** The copies of a mod in the folder that is installed into, which must be unchanged to be given up. */
function copiesOf(id: string, found: Survey, { catalog, force, digest }: InstallOptions): Mod[] {
  const here = ({ folder }: Mod): boolean => folderOf(folder.location) === found.places.installs;
  const copies = [...found.installed.values(), ...found.shadowed].filter(
    (mod) => fold(mod.id) === fold(id) && here(mod),
  );
  const changed = force ? undefined : copies.find((mod) => !isPristine(mod, catalog, digest));
  if (!changed) return copies;
  throw refuse(
    `${quote(changed.folder.location)} was changed or made by hand, and would be lost. Move it away, or force this.`,
  );
}

/** Puts back what an installation that was cut short had moved aside, and clears the rest away. */
function clearStaging({ options: { files }, places: { installs } }: Survey, disk: Disk): void {
  const aside = joinPath(installs, `${STAGING}/old`);
  for (const name of files.stat(aside) === "folder" ? files.list(aside) : []) {
    const home = joinPath(installs, name);
    if (files.stat(home) === undefined) disk.rename(joinPath(aside, name), home);
  }
  disk.remove(joinPath(installs, STAGING));
}

/** All of the renames or none. Old copies are deleted only once nothing can need them back. */
function swap(found: Survey, disk: Disk, old: readonly Mod[], fresh: readonly (readonly [string, string])[]): void {
  const staged = (path: string): string => joinPath(found.places.installs, `${STAGING}/${path}`);
  const aside = old.map(({ folder }) => [folder.location, staged(`old/${nameOf(folder.location)}`)] as const);
  const done: (readonly [string, string])[] = [];
  try {
    for (const move of [...aside, ...fresh]) {
      disk.rename(...move);
      done.unshift(move);
    }
    if (old.length > 0) disk.rename(staged("old"), staged("replaced"));
  } catch (error) {
    for (const [from, to] of done) disk.rename(to, from);
    throw refuse(`nothing was changed, because a folder could not be moved: ${reasonOf(error)}.`);
  } finally {
    clearStaging(found, disk);
  }
}

export function uninstall(id: string, found: Survey, options: InstallOptions): string[] {
  const copies = copiesOf(id, found, options);
  if (copies.length === 0) throw refuse(`there is no mod ${quote(id)} in ${quote(found.places.installs)}.`);
  clearStaging(found, options.disk);
  swap(found, options.disk, copies, []);
  return copies.map(({ folder }) => folder.location);
}

interface Task {
  readonly node: GraphNode;
  readonly name: string;
  readonly old: readonly Mod[];
  readonly mirrors: { readonly url: string; readonly download: Download }[];
  readonly failures: string[];
  /** The paths that were unpacked; absent until then. */
  staged?: readonly string[];
}

/** Installs a plan's mods together or not at all. Every step throws a `Fault` once it cannot go on. */
export class Installation {
  private readonly tasks: readonly Task[];

  constructor(
    nodes: readonly GraphNode[],
    private readonly found: Survey,
    private readonly options: InstallOptions,
  ) {
    const taken = new Set<string>();
    this.tasks = nodes.map((node) => {
      const [name, old] = [fileNameOf(node.id), copiesOf(node.id, found, options)];
      const home = joinPath(found.places.installs, name);
      const occupied =
        found.options.files.stat(home) !== undefined && !old.some(({ folder }) => folder.location === home);
      if (occupied || taken.size === taken.add(fold(name)).size)
        throw refuse(`${quote(home)} is taken by something else.`);
      const mirrors = node.downloads.flatMap((download) =>
        download.archive_sha256 ? download.urls.filter(isWebAddress).map((url) => ({ url, download })) : [],
      );
      if (mirrors.length > 0) return { node, name, old, mirrors, failures: [] };
      throw refuse(`the catalog gives no download of ${quote(node.id)} with a web address and an "archive_sha256".`);
    });
    this.abandon();
  }

  /** What to download next; nothing once it is time to `commit`. */
  get wanted(): Wanted | undefined {
    const task = this.tasks.find(({ staged }) => !staged);
    const mirror = task?.mirrors[0];
    return task && mirror && { id: task.node.id, url: mirror.url, limit: mirror.download.size_bytes ?? MAX_ZIP_SIZE };
  }

  /** The mirrors that have failed so far, each with its cause. */
  get failures(): string[] {
    return this.tasks.flatMap(({ failures }) => failures);
  }

  /** Takes what was `wanted`. An archive that is not the published one counts as a failure of its mirror. */
  receive(archive: Uint8Array): void {
    const task = this.current();
    let content: ReturnType<typeof contentOf>;
    try {
      content = this.unpack(archive, task);
    } catch (error) {
      this.fail(reasonOf(error));
      return;
    }
    const receipt = [RECEIPT, strToU8(`${contentChecksum(content, this.options.digest)}\n`)] as const;
    try {
      for (const [path, bytes] of [...content, receipt]) this.options.disk.write(this.staged(task, path), bytes);
      task.staged = [...content.map(([path]) => path), RECEIPT];
    } catch (error) {
      this.abandon();
      throw refuse(`${quote(task.node.id)} could not be written, so nothing was installed: ${reasonOf(error)}.`);
    }
  }

  /** Says that what was `wanted` could not be downloaded. */
  fail(reason: string): void {
    const task = this.current();
    task.failures.push(`${task.mirrors.shift()?.url}: ${reason}`);
    if (task.mirrors.length > 0) return;
    this.abandon();
    throw refuse(
      `${quote(task.node.id)} could not be downloaded, so nothing was installed.\n${task.failures.join("\n")}`,
    );
  }

  commit(): void {
    const { found, tasks } = this;
    // Another installation into the same folder clears this one's files away.
    const isWhole = (task: Task) =>
      task.staged?.every((path) => found.options.files.stat(this.staged(task, path)) !== undefined);
    if (!tasks.every(isWhole)) {
      this.abandon();
      throw refuse("some downloaded files are missing, so nothing was installed.");
    }
    const fresh = tasks.map((task) => [this.staged(task, ""), joinPath(found.places.installs, task.name)] as const);
    swap(
      found,
      this.options.disk,
      tasks.flatMap(({ old }) => old),
      fresh,
    );
  }

  /** Leaves the mods as they were. */
  abandon(): void {
    clearStaging(this.found, this.options.disk);
  }

  private current(): Task {
    const task = this.tasks.find(({ staged }) => !staged);
    if (!task?.mirrors[0]) throw refuse("no download is wanted.");
    return task;
  }

  private staged({ name }: Task, path: string): string {
    return joinPath(this.found.places.installs, `${STAGING}/new/${name}/${path}`);
  }

  private unpack(archive: Uint8Array, { node, name, mirrors }: Task): ReturnType<typeof contentOf> {
    const { download } = mirrors[0] as Task["mirrors"][number];
    if ((this.options.digest ?? digestOf)(archive) !== download.archive_sha256)
      throw new Error("its checksum is not the catalog's");
    const provider = zipProvider(() => archive, name);
    const mod = openMod(
      { location: name, fallbackId: node.id, root: { url: "", priority: 0 }, provider, problems: [] },
      [],
    );
    if (!mod) throw new Error("it holds no mod");
    if (hasErrors(mod.problems)) throw new Error(mod.problems.map(formatDiagnostic).join(" "));
    if (fold(mod.id) !== fold(node.id)) throw new Error(`it holds the mod ${quote(mod.id)}`);
    if (mod.version !== "" && compareVersions(mod.version, download.version) !== 0)
      throw new Error(`it holds version ${mod.version}`);
    return contentOf(provider, beyondReceipt);
  }
}
