// A game as one page that needs nothing else.
import { encodeProgram } from "../adventure/encode.ts";
import type { Program } from "../adventure/program.ts";
import { Html, html, pageOf } from "./html.ts";
import { PAYLOAD_ID, type Payload } from "./payload.ts";
import { sceneryOf } from "./scenery.ts";
import { PLAYER_STYLE } from "./style.ts";

export const EXPORT_GENERATOR = "if-engine export";

export interface ExportOptions extends Pick<Payload, "seed" | "language"> {
  /** The player's built script. */
  readonly script: string;
  /** A picture's file as a `data:` URL; nothing if browsers cannot show it. */
  image(path: string): string | undefined;
  /** The same for a picture of the mods, such as `backgrounds/quay`. */
  scenery(name: string): string | undefined;
}

export function exportPage(program: Program, { script, image, scenery, seed, language }: ExportOptions): string {
  const { manifest } = program;
  const about = (key: string): string => (typeof manifest?.about[key] === "string" ? manifest.about[key] : "");
  const paths = [...new Set([manifest?.cover, ...(manifest?.images ?? []).map(([, path]) => path)])];
  const names = sceneryOf(program);
  const payload: Payload = {
    // The manifest holds paths on the author's machine.
    ...encodeProgram({ ...program, manifest: undefined }),
    seed,
    language,
    ownLanguage: about("language") || "en",
    author: about("author"),
    blurb: about("blurb"),
    pictures: [...paths.map((path) => (path === undefined ? "" : image(path))), ...names.map(scenery)].map(
      (url) => url ?? "",
    ),
    slots: [
      ...(manifest?.images ?? []).map(([slot, path]) => [slot, paths.indexOf(path)] as const),
      ...names.map((name, index) => [name, paths.length + index] as const),
    ],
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
    language: "en",
    style: PLAYER_STYLE,
    scripts,
    body,
  });
}
