// A game as one page that needs nothing else.
import { encodeProgram } from "../adventure/encode.ts";
import type { Program } from "../adventure/program.ts";
import type { LocaleFile } from "../adventure/translations.ts";
import { normalLanguage } from "../story/locale.ts";
import { Html, html, pageOf } from "./html.ts";
import { PAYLOAD_ID, type Payload } from "./payload.ts";
import { PLAYER_STYLE } from "./style.ts";
import { wordsIn } from "./translations.ts";

export const EXPORT_GENERATOR = "if-engine export";

export interface ExportOptions extends Pick<Payload, "seed" | "language" | "files" | "playlists"> {
  /** The player's built script. */
  readonly script: string;
  /** Where the page's own words may be translated. */
  readonly localeFiles: readonly LocaleFile[];
}

/** The language that a book says it is written in. */
export function ownLanguageOf({ manifest }: Program): string | undefined {
  const language = manifest?.about.language;
  return typeof language === "string" && language !== "" ? normalLanguage(language) : undefined;
}

export function exportPage(program: Program, { script, localeFiles, ...given }: ExportOptions): string {
  const ownLanguage = ownLanguageOf(program);
  const payload: Payload = {
    // The manifest holds paths on the author's machine.
    ...encodeProgram({ ...program, manifest: undefined }),
    ...given,
    ownLanguage,
    words: ["", ...program.locales.keys()].map((tag) => [tag, wordsIn(tag || ownLanguage || "en", localeFiles)]),
  };
  const data = new Html(JSON.stringify(payload).replace(/</g, "\\u003c"));
  const body = html`<noscript>This book needs JavaScript.</noscript>
<script type="application/json" id="${PAYLOAD_ID}">${data}</script>
<script>${new Html(script)}</script>`;
  // Mods' code is evaluated from text.
  const scripts = program.mods ? "'unsafe-inline' 'unsafe-eval'" : "'unsafe-inline'";
  return pageOf({
    generator: EXPORT_GENERATOR,
    title: program.name,
    language: ownLanguage ?? "en",
    style: PLAYER_STYLE,
    scripts,
    body,
  });
}
