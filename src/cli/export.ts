import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { quote } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import { hint } from "../kernel/suggest.ts";
import { translationsFor } from "../story/locale.ts";
import { EXPORT_GENERATOR, exportPage } from "../web/export.ts";
import { type OpenOptions, openProgram, packagePath } from "./open.ts";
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

function image(path: string): string | undefined {
  const type = IMAGE_TYPES.get(extname(path).toLowerCase());
  if (type === undefined) printError(`warning: ${quote(path)} is not a picture that browsers show, so it is left out.`);
  return type && `data:image/${type};base64,${readFileSync(path, "base64")}`;
}

export async function run(path: string, options: Options): Promise<number> {
  const program = await openProgram(path, options);
  if (!program) return REFUSED;
  const { seed, lang: language } = options;
  if (language !== undefined && !translationsFor(program.locales, language)) {
    throw new Fault(
      "refused",
      `there is no translation into ${quote(language)}.${hint(language, program.locales.keys())}`,
    );
  }
  const file = outputFile(program, options, ".html", EXPORT_GENERATOR);
  const script = readFileSync(packagePath("dist", "player.js"), "utf8");
  return writeOutput(file, exportPage(program, { script, image, seed, language }), options);
}
