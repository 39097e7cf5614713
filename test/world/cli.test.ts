import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, folderWith } from "../cli/run.ts";
import { DAY, jajce, sampleText } from "./fixtures.ts";

const world = (...args) => cli(".", ["world", ...args]);

test("--json prints the library's hash, totals and open situations, on any budget and across a save", () => {
  const expected = jajce(undefined, 7);
  expected.advance(5 * DAY);
  const { json } = world("--days", "5", "--seed", "7", "--budget", "3", "--json");
  expect(json).toMatchObject({
    ok: true,
    hash: expected.hash(),
    totals: expected.totals(),
    situations: expected.situations(),
  });
  expect(json.situations[0].reason.text).toBe("situation 1 (shortage) at jajce is open");
  const save = join(folderWith(), "save");
  world("--days", "2", "--seed", "7", "--save", save);
  expect(world("--days", "3", "--load", save, "--json").json.hash).toBe(expected.hash());
});

test("without --json it prints a chronicle, or the reasons that were asked for", () => {
  expect(world("--days", "2").stdout).toMatch(
    /^Day 1\n {2}Jajce is running out of bread.*\[2\]\n[\s\S]*Day 2\n[\s\S]*sold 30 salt[\s\S]*Hash \w{64}\n$/,
  );
  expect(world("--days", "0", "--why", "1", "--talk", "katarina").stdout).toMatch(
    /^situation 1 [\s\S]*\nkatarina says plead/,
  );
});

test("mistakes are refused with their place, by check too", () => {
  const folder = folderWith({
    "world.ifworld": sampleText("world").replace('"role": "smith"', '"role": "smyth"'),
    "rules.json": sampleText("rules"),
  });
  for (const command of ["world", "check"]) {
    const { status, json } = cli(folder, [command, ".", "--json"]);
    expect([status, json.diagnostics]).toMatchObject([1, [{ code: "unknown-reference", file: "world.ifworld" }]]);
  }
  expect(
    cli(folderWith({ "b.json": '{"worldRef": "w"}' }), ["world", "b.json", "--json"]).json.diagnostics,
  ).toMatchObject([{ code: "wrong-content" }]);
  expect(world("--days", "1.5").status).toBe(2);
  expect(world("--why", "stanna")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Did you mean "stana"?'),
  });
});

test("the manual's examples print what it says", () => {
  const page = readFileSync("docs/world.md", "utf8");
  const folder = folderWith(
    Object.fromEntries(Array.from(page.matchAll(/^```json (\S+)\n(.*?)^```/gms), (block) => block.slice(1))),
  );
  const runs = [...page.matchAll(/^\$ if-engine (.*)\n((?:[^$`].*\n)+)/gm)];
  expect(runs).toHaveLength(4);
  for (const [, command, shown] of runs) {
    const { stdout } = cli(folder, command.split(" "));
    for (const line of shown.trim().split("\n")) expect(stdout).toContain(line);
  }
});
