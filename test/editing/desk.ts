import { parse } from "jsonc-parser";
import { expect } from "vitest";
import { memoryFiles } from "../../src/adventure/files.ts";
import { Builder } from "../../src/editing/builder.ts";
import { CatalogEditor } from "../../src/editing/catalog.ts";
import { Draft } from "../../src/editing/draft.ts";
import { Shelf } from "../../src/editing/shelf.ts";
import { sitesOf } from "../../src/editing/sites.ts";
import { Game } from "../../src/play/game.ts";

export const CELLAR = `{
  // A small book.
  "id": "cellar",
  "ruleset": "ff-2d6",
  "start": "door",
  "sheet": { "SKILL": 9, "STAMINA": 20, "LUCK": 9 },
  "init": { "items": { "torch": 1 } }, // to see by
  "passages": [
    {
      "id": "door",
      "onEnter": [{ "kind": "var", "key": "gold", "value": 5 }, { "kind": "attr", "key": "STAMINA", "value": -10 }],
      "choices": [
        { "id": "unlock", "text": "Unlock", "conditions": [{ "kind": "item", "key": "key" }], "goto": "out" },
        /* the hard way */
        { "id": "force", "text": "Force it" },
        { "id": "wait", "text": "Wait", "goto": "door" }
      ]
    },
    { "id": "out", "ending": { "kind": "victory" } },
    { "id": "hurt", "ending": { "kind": "defeat" } }
  ]
}
`;

/** Files being edited, as the dock edits them. */
export function desk(given, path = "book.json") {
  const texts = typeof given === "string" ? { [path]: given } : { ...given };
  const files = () => memoryFiles(texts);
  const shelf = new Shelf({
    stat: (file) => files().stat(file),
    read: (file) => files().read(file),
    list: (folder) => files().list(folder),
  });
  const draft = () => new Draft(path, shelf);
  const open = (chapter) => ((now) => [now, now.chapters[chapter]])(draft());
  return {
    texts,
    shelf,
    draft,
    json: (file = path) => parse(texts[file].replace("\ufeff", "")),
    form: (kind, chapter = 0) => new CatalogEditor(...open(chapter), kind),
    sites: (passage) => sitesOf(draft().chapters[0], passage),
    builder(passage, label, typed = {}, earlier = undefined) {
      const [now, chapter] = open(0);
      const site = sitesOf(chapter, passage).find((known) => known.label === label);
      const builder = new Builder(now, chapter, site, earlier);
      Object.assign(builder.typed, typed);
      return builder;
    },
    apply(plan) {
      expect(plan).toMatchObject({ ok: true });
      for (const { file, before, after } of plan.changes) {
        expect(texts[file] ?? null).toBe(before);
        texts[file] = after;
      }
    },
    play(options) {
      const { program, diagnostics } = draft().loaded;
      expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
      const game = new Game(program, options);
      game.start();
      return game;
    },
  };
}
