// Building pages as text. Whatever is put into a template stays text, unless it is itself `Html`.

export class Html {
  constructor(readonly text: string) {}
}

type Piece = string | number | Html | false | undefined | readonly Piece[];

function written(piece: Piece): string {
  if (piece instanceof Html) return piece.text;
  if (typeof piece === "object") return piece.map(written).join("");
  return piece === false || piece === undefined
    ? ""
    : String(piece).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function html(strings: TemplateStringsArray, ...pieces: Piece[]): Html {
  return new Html(strings.map((string, index) => string + written(pieces[index])).join(""));
}

export interface Page {
  /** Names the command that made the file, by which that command knows that it may replace it. */
  readonly generator: string;
  readonly title: string;
  readonly language: string;
  readonly style: string;
  /** The sources of scripts that the page's security policy allows. */
  readonly scripts: string;
  readonly body: Html;
}

/** A whole page, which can fetch nothing. */
export function pageOf({ generator, title, language, style, scripts, body }: Page): string {
  return html`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="generator" content="${generator}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; media-src data:; style-src 'unsafe-inline'; script-src ${scripts}">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${new Html(style)}</style>
</head>
<body>
${body}
</body>
</html>
`.text;
}
