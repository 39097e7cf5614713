import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { quote } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import { hint } from "../kernel/suggest.ts";
import type { ModSet } from "../packs/set.ts";
import { translationsFor } from "../story/locale.ts";
import { EXPORT_GENERATOR, exportPage } from "../web/export.ts";
import { packagePath } from "./files.ts";
import { type OpenOptions, open, programOf } from "./open.ts";
import { type OutputOptions, outputFile, writeOutput } from "./proving/output.ts";
import { printError, REFUSED } from "./terminal.ts";

interface Options extends OpenOptions, OutputOptions {
  readonly seed?: string;
  readonly lang?: string;
}

const IMAGE_TYPES = new Map(
  Object.entries({
    ".png": "png",
    ".jpg": "jpeg",
    ".jpeg": "jpeg",
    ".gif": "gif",
    ".webp": "webp",
    ".avif": "avif",
    ".bmp": "bmp",
    ".svg": "svg+xml",
  }),
);

function image(path: string, read = (): Uint8Array => readFileSync(path)): string | undefined {
  const type = IMAGE_TYPES.get(extname(path).toLowerCase());
  if (type === undefined) printError(`warning: ${quote(path)} is not a picture that browsers show, so it is left out.`);
  return type && `data:image/${type};base64,${Buffer.from(read()).toString("base64")}`;
}

function scenery(set: ModSet | undefined, name: string): string | undefined {
  const file = set?.asset("texture", name);
  return file && image(file.path, () => file.mod.folder.provider.readBytes([file.path])[0] as Uint8Array);
}

export async function run(path: string, options: Options): Promise<number> {
  const opened = await open(path, options);
  const program = programOf(opened, path, options);
  if (!program) return REFUSED;
  const { seed, lang, lang: language = opened.language } = options;
  if (lang !== undefined && !translationsFor(program.locales, lang)) {
    throw new Fault("refused", `there is no translation into ${quote(lang)}.${hint(lang, program.locales.keys())}`);
  }
  const file = outputFile(program, options, ".html", EXPORT_GENERATOR);
  const script = readFileSync(packagePath("dist", "player.js"), "utf8");
  return writeOutput(
    file,
    exportPage(program, { script, image, scenery: (name) => scenery(opened.set, name), seed, language }),
    options,
  );
}
