import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { jsonSchema } from "../../src/analysis/schemas.ts";
import { root } from "../../tools/paths.ts";
import { cli, folderWith } from "../cli/run.ts";
import { book } from "../helpers.ts";
import { roll, to } from "./helpers.ts";

const SLOW = { timeout: 60_000 };
const data = (path) => join(root, "data", path);
const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const validator = (schema) => new Ajv({ strict: false }).compile(schema);
const TRAP = book(
  [
    {
      id: "a",
      choices: [to("end"), { id: "jump", text: "Jump", check: roll("2d6", 12, { goto: "cell" }, { goto: "end" }) }],
    },
    { id: "cell", choices: [to("end", { conditions: ["LUCK > 12"] })] },
  ],
  { sheet: null },
);

test("solve prints a soft lock that play replays, and --strict fails on it", SLOW, () => {
  const folder = folderWith({ "story.json": TRAP });
  const { status, stdout } = cli(folder, ["solve", "story.json", "--sheet", "SKILL=9", "--strict"]);
  expect(status).toBe(1);
  const options = /Soft lock at cell.*\n {2}(.*)/.exec(stdout)[1];
  const command = /add the options to: if-engine (.*)/.exec(stdout)[1];
  expect(cli(folder, `${command} ${options} --json`.split(" ")).json).toMatchObject({
    status: "stuck",
    passage: "cell",
  });
});

test("solve compares the rulesets on a portable book", SLOW, () => {
  const { status, json: result } = cli(root, ["solve", data("scenarios/portable-trial.json"), "--json", "--strict"]);
  expect([status, result.complete, result.softLocks]).toEqual([0, true, []]);
  expect(Object.keys(result.rulesets)).toEqual(["ff-2d6", "srd-d20", "pbta", "nox-2d10"]);
  expect(result.rulesets.pbta.endings.scraped.random).toBeCloseTo(12 / 36, 11);
});

test("simulate gives the same result with any number of workers", SLOW, () => {
  const run = (workers) => {
    const { seconds, ...result } = cli(root, [
      "simulate",
      data("books/sample"),
      "--runs",
      "15000",
      "--workers",
      workers,
      "--json",
    ]).json;
    expect(seconds).toBeGreaterThan(0);
    return JSON.stringify(result);
  };
  expect(run("3")).toBe(run("1"));
});

test("check warns without failing, and odds draws a chart", SLOW, () => {
  const { status, json: report } = cli(folderWith({ "story.json": TRAP }), ["check", "story.json", "--json"]);
  expect([status, report.ok, report.diagnostics.map(({ code }) => code)]).toEqual([0, true, ["closed-gate"]]);
  expect(cli(root, ["odds", "pbta", "move", "--sheet", "cool=1"]).stdout).toMatch(/full +27\.78% +█+/);
});

test("new starts a book that is sound and fits its own schemas, and overwrites nothing", SLOW, () => {
  const folder = folderWith();
  expect(cli(folder, ["new", "My Tale", "--ruleset", "*"]).status).toBe(0);
  expect(cli(folder, ["solve", "My Tale", "--strict"]).status).toBe(0);
  for (const name of ["book.json", "story.json"]) {
    const content = json(join(folder, "My Tale", name));
    expect(content.id).toBe("my-tale");
    expect(validator(json(join(folder, "My Tale", content.$schema)))(content)).toBe(true);
  }
  writeFileSync(join(folder, "My Tale", "story.json"), "mine");
  expect(cli(folder, ["new", "My Tale"]).status).toBe(1);
  expect(readFileSync(join(folder, "My Tale", "story.json"), "utf8")).toBe("mine");
});

test("new starts a mod, which is solved with its dialogue left out of the walkthrough", SLOW, () => {
  const folder = folderWith();
  cli(folder, ["new", "orchard", "--mod"]);
  const { complete, endings } = cli(folder, ["solve", "orchard", "--json"]).json;
  const [[id, { best, walkthrough }]] = Object.entries(endings);
  expect([complete, best]).toEqual([true, 1]);
  expect(cli(folder, ["play", "orchard", "--choices", walkthrough.choices.join(), "--json"]).json.ending.id).toBe(id);
});

test("the schemas accept the samples and refuse slips", SLOW, () => {
  const samples = {
    scenario: "books/sample/story.json",
    module: "modules/whispering-vault.json",
    oneoff: "adventures/goblin-toll.json",
    campaign: "campaigns/crown-of-embers.json",
    ruleset: "rulesets/ff-2d6.json",
  };
  for (const [name, path] of Object.entries(samples)) {
    const validate = validator(jsonSchema(name));
    validate(json(data(path)));
    expect(validate.errors, path).toBeNull();
  }
  const validate = validator(jsonSchema("scenario"));
  for (const effect of [{ kind: "itme", key: "a" }, { kind: "item", key: "a", op: "give" }, { kind: "var" }]) {
    expect(validate(book([{ id: "a", onEnter: [effect] }]))).toBe(false);
  }
});

test("map replaces its own files and no others", SLOW, () => {
  const folder = folderWith({ "story.json": TRAP });
  for (const _ of [1, 2])
    expect(cli(folder, ["map", "story.json", "--json"]).json).toMatchObject({ file: "book.svg", passages: 3 });
  expect(cli(folder, ["map", "story.json", "--out", "story.json"]).status).toBe(1);
  expect(json(join(folder, "story.json")).id).toBe("book");
});
