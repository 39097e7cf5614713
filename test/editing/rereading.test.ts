// A draft reuses what earlier ones read. Whatever was changed, it must say what a first reading says.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { makeBook } from "../../bench/book.ts";
import { encodeProgram } from "../../src/adventure/encode.ts";
import { memoryFiles } from "../../src/adventure/files.ts";
import { Draft } from "../../src/editing/draft.ts";
import { Shelf } from "../../src/editing/shelf.ts";
import { sharedEnds } from "../../src/editing/stretches.ts";
import { loadBook } from "../../src/play/content.ts";
import { load } from "../../src/play/load.ts";
import { desk } from "./desk.ts";

const TALE = `{
  "id": "tale", "ruleset": "ff-2d6", "start": "a",
  "catalog": { "items": [{ "id": "rope", "name": "Rope" }], "variables": ["gold"] },
  "passages": [
    { "id": "a", "text": "\${gold} \${met}", "goto": "b" }, // first
    { "id": "b", "onEnter": [{ "kind": "flag", "key": "met" }], "call": "c", "goto": "d" },
    /* a subroutine */
    { "id": "c", "onEnter": [{ "kind": "item", "key": "rope" }], "return": true },
    { "id": "d", "check": { "expression": "1d6 + inventory:rope", "target": 4, "outcomes": { "_default": { "goto": "e" } } } },
    { "id": "e", "choices": [{ "id": "x", "conditions": ["stat:LUCK > 1"], "goto": "f" }] },
    { "id": "f", "text": "The end 🙂", "ending": { "kind": "victory" } },
    { "id": "g", "ending": { "kind": "defeat" } }
  ],
  "aliases": { "choices": { "e": { "y": "x" } } }
}`;
const CAMPAIGN = `{ "id": "c", "modules": [
  { "module": { "id": "one", "scenario": ${TALE} } },
  { "module": { "id": "two", "scenario": ${TALE} } }
] }`;
const CHANGES = [
  ['"ff-2d6"', '"pbta"'],
  ['"id": "tale"', '"id": "yarn"'],
  ['"id": "one"', '"id": "uno"'],
  ['"Rope"', '"Cord"'],
  ['["gold"]', "[]"],
  ['"kind": "flag"', '"kind": "codeword"'],
  ['"call": "c", ', ""],
  ['"id": "f"', '"id": "h"'],
  ['"id": "x"', '"id": "z"'],
  ['"id": "e",', '"id": "e", "id": "e",'],
  ["// first", '{ "id": "new", "goto": "a" },'],
  ["// first", "/* first"],
  ["// first", '], "notes": ['],
  ['"passages"', '"meta"'],
  ['"id": "d"', '"id": "d'],
];

const outcome = ({ diagnostics, program }) => ({ diagnostics, program: program && encodeProgram(program) });

describe("reading a book again", () => {
  it("gives the program and the diagnostics of a first reading", () => {
    const change = fc.oneof(
      { weight: 3, arbitrary: fc.constantFrom(...CHANGES).map((pair) => (text) => text.replace(...pair)) },
      fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom("", " ", "\n", '"', ",", "}", "[", "x")).map(
        ([at, cut, put]) =>
          (text) =>
            text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut),
      ),
    );
    const layouts = [TALE, CAMPAIGN, `\ufeff${TALE.replace(/\n/g, "\r\n")}`];
    fc.assert(
      fc.property(
        fc.constantFrom(...layouts),
        fc.array(fc.tuple(change, fc.boolean()), { maxLength: 4 }),
        (base, steps) => {
          const book = desk({ "book.json": base, "locale/fr.properties": "tale/passages/a/text = ${gold} or" });
          expect(book.draft().loaded.ok).toBe(true);
          for (const [step, afresh] of steps) {
            book.texts["book.json"] = step(afresh ? base : book.texts["book.json"]);
            const first = loadBook("book.json", { files: memoryFiles(book.texts) });
            expect(outcome(book.draft().loaded)).toEqual(outcome(first));
          }
        },
      ),
      { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 100) },
    );
  });

  it("compiles only the passages that changed, wherever those are", () => {
    const book = desk(JSON.stringify(makeBook(200).scenario, null, 2));
    let last = book.draft().chapters[0].book.passages;
    const compiledAnew = () => {
      const [before, now] = [last, book.draft().chapters[0].book.passages];
      last = now;
      // The last passage of a list is always read.
      return [...now.keys()].filter((id) => now.get(id) !== before.get(id) && id !== "p199");
    };
    book.apply(book.builder("p100", "new effect", { subject: "variable:fresh" }).plan());
    expect(compiledAnew()).toEqual(["p100"]);
    book.apply(book.form("item").create("salve", { start: "1" }));
    expect(compiledAnew()).toEqual([]);
    book.texts["book.json"] = book.texts["book.json"].replace(/"id": "p(3|99|170)",/g, '$& "music": "a",');
    expect(compiledAnew()).toEqual(["p3", "p99", "p170"]);
  });

  it("knows when its files have changed, and when one that it looked for has come", () => {
    const book = desk(TALE);
    const draft = book.draft();
    expect(draft.files.isCurrent()).toBe(true);
    book.texts["locale/fr.properties"] = "";
    expect(draft.files.isCurrent()).toBe(false);
    const later = book.draft();
    book.texts["book.json"] += " ";
    expect(later.files.isCurrent()).toBe(false);
  });

  it("reads a book that has mods", () => {
    const files = memoryFiles({
      "game/mods/tale/manifest.json": '{ "id": "tale", "book": "tale.json" }',
      "game/mods/tale/tale.json": TALE,
    });
    expect(new Draft("game", new Shelf(files, [], load)).loaded.program.id).toBe("tale");
  });
});

it("finds what two texts share without cutting an emoji in two", () => {
  expect(sharedEnds("a🙂z", "a🙃z")).toEqual([1, 1]);
  expect(sharedEnds("aa", "aaa")).toEqual([2, 0]);
});
