// Unpacks packages of Debian testing into the cache. It needs no privileges and changes nothing on the system.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { cache } from "./paths.ts";
import { attempt, run, ToolError } from "./process.ts";
import { step } from "./step.ts";

const SUITE = "forky";
const KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";

/** This machine cannot download from Debian. */
export class NoMirror extends ToolError {}

/** `$DEBIAN_MIRROR`, or the Debian mirror that this machine already uses. */
async function findMirror(advice: string): Promise<string> {
  const format = "$(COMPONENT) $(REPO_URI)";
  const { output } = await attempt("apt-get", ["indextargets", "--no-release-info", "--format", format]);
  const mirror = process.env.DEBIAN_MIRROR ?? /^main (\S+\/debian(?:\.list)?)\/$/m.exec(output)?.[1];
  if (mirror && existsSync(KEYRING)) return mirror;
  throw new NoMirror(
    `${advice}\nTo have it downloaded instead, this machine needs apt-get, the package debian-archive-keyring, ` +
      "and a Debian mirror in its sources or in DEBIAN_MIRROR.",
  );
}

/** Downloads packages and all that they depend on, with signatures checked, and returns their files. */
async function download(packages: string[], mirror: string, folder: string): Promise<string[]> {
  for (const part of ["lists/partial", "archives/partial", "empty"]) mkdirSync(join(folder, part), { recursive: true });
  writeFileSync(join(folder, "status"), "");
  writeFileSync(join(folder, "sources.list"), `deb [signed-by=${KEYRING}] ${mirror} ${SUITE} main\n`);
  const config = join(folder, "apt.conf");
  writeFileSync(
    config,
    `Dir::State "${folder}"; Dir::State::status "${folder}/status"; Dir::Cache "${folder}"; Dir::Log "${folder}";
Dir::Etc::sourcelist "${folder}/sources.list"; Dir::Etc::sourceparts "${folder}/empty";
Dir::Etc::preferences "${folder}/status"; Dir::Etc::preferencesparts "${folder}/empty";
APT::Install-Recommends "false"; APT::Update::Error-Mode "any"; Acquire::Languages "none"; Debug::NoLocking "true";
#clear APT::Default-Release;
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
`,
  );
  await run("apt-get", ["-c", config, "update"]);
  await run("apt-get", ["-c", config, "install", "--download-only", "--yes", ...packages]);
  const archives = join(folder, "archives");
  return readdirSync(archives).flatMap((file) => (file.endsWith(".deb") ? [join(archives, file)] : []));
}

/** Makes an unpacked program use the unpacked loader and libraries. LD_LIBRARY_PATH would break its children. */
async function relocate(tree: string, programs: string[]): Promise<void> {
  const triplet = readdirSync(join(tree, "usr/lib")).find((name) => name.includes("-linux-gnu"));
  const libraries = join(tree, "usr/lib", String(triplet));
  const named = (pattern: RegExp) =>
    readdirSync(libraries, { withFileTypes: true })
      .filter((entry) => entry.isFile() && pattern.test(entry.name))
      .map((entry) => join(libraries, entry.name));
  const loader = String(named(/^ld-linux/)[0]);
  const patchelf = (...args: string[]) =>
    run(loader, ["--library-path", libraries, join(tree, "usr/bin/patchelf"), ...args]);
  await patchelf("--set-interpreter", loader, ...programs);
  await patchelf("--force-rpath", "--set-rpath", `${libraries}:${libraries}/pulseaudio`, ...programs);
  // A library's own RUNPATH would hide the program's RPATH from it.
  await patchelf("--remove-rpath", ...named(/^lib(pulse|LLVM)/));
}

export interface DebianRequest {
  /** The first package names the folder. */
  packages: [string, ...string[]];
  /** The wanted file or folder inside the packages. One under `usr/bin` is made to run where it lies. */
  path: string;
  /** Further programs in the packages that must run where they lie. */
  helpers?: string[];
  /** What to do on a machine that cannot download it. */
  advice: string;
}

/** Returns the path of something from Debian testing, unpacking it first if need be. */
export async function fromDebian({ packages, path, helpers = [], advice }: DebianRequest): Promise<string> {
  const [name] = packages;
  const tree = join(cache, "debian", name);
  const wanted = join(tree, path);
  const programs = [...(path.startsWith("usr/bin/") ? [path] : []), ...helpers].map((program) => join(tree, program));
  const isProgram = programs.length > 0;
  await step({ name, inputs: [SUITE, wanted, ...packages], outputs: [wanted] }, async () => {
    const mirror = await findMirror(advice);
    rmSync(tree, { recursive: true, force: true });
    const downloads = join(tree, "apt");
    const files = await download(isProgram ? [...packages, "patchelf"] : packages, mirror, downloads);
    const unpack = async () => {
      for (let file = files.pop(); file; file = files.pop()) await run("dpkg-deb", ["-x", file, tree]);
    };
    await Promise.all(Array.from({ length: availableParallelism() }, unpack));
    rmSync(downloads, { recursive: true });
    if (isProgram) await relocate(tree, programs);
  });
  return wanted;
}
