// Finds a Chromium for the tests of exported pages.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fromDebian } from "./debian.ts";

const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

export interface Chromium {
  readonly executablePath: string;
  readonly env?: Record<string, string | undefined>;
}

async function unpack(): Promise<Chromium> {
  const program = "usr/lib/chromium/chromium-headless-shell";
  const executablePath = await fromDebian({
    packages: ["chromium-headless-shell", "fonts-dejavu-core"],
    path: program,
    helpers: [program],
    advice: "The tests of exported pages need Chromium. Put it on the PATH, or name it in CHROMIUM.",
  });
  const tree = executablePath.slice(0, -program.length);
  // A machine without a browser may have no fonts either.
  const env = { ...process.env, FONTCONFIG_PATH: join(tree, "etc/fonts"), XDG_DATA_HOME: join(tree, "usr/share") };
  return { executablePath, env };
}

/** Uses `$CHROMIUM`, then the PATH, then Debian's build. */
export async function findChromium(): Promise<Chromium> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const installed = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const executablePath = process.env.CHROMIUM ?? installed;
  return executablePath ? { executablePath } : unpack();
}
