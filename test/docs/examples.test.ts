// Follows each page of the author's manual from an empty folder. A block's first line says what to do with it:
// `json FILE` is a whole file, `json FILE passages` adds or replaces passages, `json FILE keys` sets top-level keys,
// and `console` has commands, each followed by lines that it must print in that order.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { nodeFiles } from "../../src/cli/node.ts";
import { formatDiagnostic, load } from "../../src/index.ts";
import * as limits from "../../src/kernel/limits.ts";
import { root } from "../../tools/paths.ts";
import { cli, folderWith } from "../cli/run.ts";

const PAGES = [
  "tutorial.md",
  "books.md",
  "expressions.md",
  "rulesets.md",
  "campaigns.md",
  "translation.md",
  "world.md",
  "proving.md",
];
const read = (page) => readFileSync(join(root, "docs", page), "utf8");

function loose(text) {
  const errors = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  expect(errors, text).toEqual([]);
  return value;
}

function edited(file, part, text) {
  const story = loose(readFileSync(file, "utf8"));
  if (part === "keys") return { ...story, ...loose(`{${text}}`) };
  const byId = new Map([...story.passages, ...loose(`[${text}]`)].map((passage) => [passage.id, passage]));
  return { ...story, passages: [...byId.values()] };
}

function runSession(folder, text) {
  for (const run of text.split(/^\$ if-engine /m).slice(1)) {
    const [command, ...shown] = run.trim().split("\n");
    const { stdout, stderr } = cli(folder, command.replace('""', "").split(" "));
    const printed = (stdout + stderr).split("\n").map((line) => line.trim());
    let from = 0;
    for (const line of shown.filter((wanted) => wanted !== "...")) {
      expect(printed.slice(from), command).toContain(line);
      from = printed.indexOf(line, from) + 1;
    }
  }
}

describe.each(PAGES)("%s", (page) => {
  test("its examples do what it says", { timeout: 60_000 }, () => {
    const folder = folderWith();
    const written = new Set();
    for (const [, info, text] of read(page).matchAll(/^```([^\n]+)\n(.*?)^```$/gms)) {
      const [language, name, part] = info.split(" ");
      if (["ts", "gdscript"].includes(language)) continue;
      if (language === "console") {
        runSession(folder, text);
        continue;
      }
      const file = join(folder, name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, part ? JSON.stringify(edited(file, part, text)) : text);
      if (language === "json") written.add(file);
    }
    expect(written.size).toBeGreaterThan(0);
    for (const file of written) expect(load(file, { files: nodeFiles }).diagnostics.map(formatDiagnostic)).toEqual([]);
  });

  test("its links lead somewhere", () => {
    const broken = Array.from(read(page).matchAll(/\]\(([^)#]*)#?([^)]*)\)/g)).filter(([, file, anchor]) => {
      if (!existsSync(join(root, "docs", file || page))) return true;
      const headings = anchor ? Array.from(read(file || page).matchAll(/^#+ (.*)/gm), ([, title]) => title) : [];
      return (
        anchor &&
        !headings.some(
          (title) =>
            title
              .toLowerCase()
              .replace(/[^\w -]/g, "")
              .replace(/ /g, "-") === anchor,
        )
      );
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test("the table of limits has the engine's", () => {
  const table = read("books.md").split("## Limits")[1];
  const stated = Array.from(table.matchAll(/\| ([\d,]+) +\|$/gm), ([, value]) => Number(value.replace(/,/g, "")));
  const most = [
    "NESTING",
    "PASSAGES",
    "HOPS",
    "CALL_DEPTH",
    "EXPRESSION_DEPTH",
    "EXPRESSION_NODES",
    "DICE",
    "SIDES",
    "EXPLOSIONS",
  ];
  const kept = ["PASSAGES", "ROLLS", "UNDO_STEPS", "RECEIPTS"];
  const values = { ...limits };
  expect(stated).toEqual([
    limits.MAX_FILE_SIZE >> 20,
    ...most.map((name) => values[`MAX_${name}`]),
    ...kept.map((name) => values[`KEPT_${name}`]),
  ]);
});
