import { readFileSync } from "node:fs";
import { extname } from "node:path";
import type { Files } from "../adventure/files.ts";
import { quote } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import { hint } from "../kernel/suggest.ts";
import { readBytes } from "../packs/discovery/provider.ts";
import { Game } from "../play/game.ts";
import { fallbacksOf } from "../story/locale.ts";
import { EXPORT_GENERATOR, exportPage, ownLanguageOf } from "../web/export.ts";
import { type Media, mediaOf } from "../web/media.ts";
import type { Payload } from "../web/payload.ts";
import { nodeFiles, packagePath } from "./files.ts";
import { type OpenOptions, open, programOf } from "./open.ts";
import { type OutputOptions, outputFile, writeOutput } from "./proving/output.ts";
import { printError, REFUSED } from "./terminal.ts";

interface Options extends OpenOptions, OutputOptions {
  readonly seed?: string;
  readonly lang?: string;
}

const MEDIA_TYPES = new Map(
  Object.entries({
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".svg": "image/svg+xml",
    ".ogg": "audio/ogg",
    ".opus": "audio/ogg",
    ".mp3": "audio/mpeg",
    ".wav": "audio/wav",
    ".m4a": "audio/mp4",
    ".flac": "audio/flac",
  }),
);
/** With these as text, the page is still well within the longest string that Node and browsers hold. */
const MOST_MEDIA_MIB = 200;

/** Each file once, however many names it has. */
function embedded({ paths }: Media, files: Files): Payload["files"] {
  const names = new Map<string, string[]>();
  for (const [name, path] of paths) names.set(path, [...(names.get(path) ?? []), name]);
  if ([...names.keys()].reduce((sum, path) => sum + Number(files.stat(path)), 0) > MOST_MEDIA_MIB << 20)
    throw new Fault(
      "refused",
      `the pictures and sounds come to more than the ${MOST_MEDIA_MIB} MiB that one page can hold.`,
    );
  return [...names].flatMap(([path, known]) => {
    const type = MEDIA_TYPES.get(extname(path).toLowerCase());
    if (type)
      return [[`data:${type};base64,${Buffer.from(readBytes(files, path)).toString("base64")}`, known] as const];
    printError(`warning: ${quote(path)} is no picture or sound that browsers know, so it is left out.`);
    return [];
  });
}

export async function run(path: string, options: Options): Promise<number> {
  const opened = await open(path, options);
  const program = programOf(opened, path, options);
  if (!program) return REFUSED;
  // What cannot start here, such as a world without its handlers, could not start in the page either.
  new Game(program);
  const { set, translation } = opened;
  const { seed, lang, lang: language = opened.language } = options;
  const languages = [...program.locales.keys(), ownLanguageOf(program) ?? "en"];
  if (lang !== undefined && !fallbacksOf(lang).some((tag) => languages.includes(tag))) {
    throw new Fault("refused", `there is no translation into ${quote(lang)}.${hint(lang, languages)}`);
  }
  const file = outputFile(program, options, ".html", EXPORT_GENERATOR);
  const files = set?.files() ?? nodeFiles;
  const media = mediaOf(program, files, translation?.folder ?? ".", set);
  for (const music of media.unknown)
    printError(`warning: the music ${quote(music)} is neither a slot of book.json nor a file, so it is silence.`);
  const page = exportPage(program, {
    seed,
    language,
    script: readFileSync(packagePath("dist", "player.js"), "utf8"),
    files: embedded(media, files),
    playlists: media.playlists,
    localeFiles: [...(translation?.files ?? []), ...(set?.locale.files ?? [])],
  });
  return writeOutput(file, page, options);
}
