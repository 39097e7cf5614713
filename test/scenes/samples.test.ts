import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { root } from "../../tools/paths.ts";
import { cli, folderWith } from "../cli/run.ts";
import { script } from "./helpers.ts";

const TUTORIAL = join(root, "data/mods/tutorial");
const STARTER = join(root, "data/mods/starter");
const page = (name) => readFileSync(join(root, "docs", name), "utf8");

test("the tutorial shows the sample mods' own files", () => {
  const shown = [...page("modding-tutorial.md").matchAll(/^`(mods\/\S+)`:\n\n```\w+\n([\s\S]*?)```/gm)];
  expect(shown).toHaveLength(10);
  for (const [, path, text] of shown) expect(text, path).toBe(readFileSync(join(TUTORIAL, path), "utf8"));
});

test("the tutorial's commands do what it says", () => {
  const commands = [...page("modding-tutorial.md").matchAll(/^if-engine (.*)/gm)];
  const results = commands.map(([, line]) => cli(TUTORIAL, [...line.split(" "), "--json"]));
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0, 0, 0]);
  const [, player, check, modder, programmer] = results.map(({ json }) => json);
  expect(player.transcript.join()).toMatch(/Wren 60\/60.*Stunned/);
  expect(check.diagnostics).toEqual([]);
  expect([modder.transcript.join(), modder.choices[0].id]).toEqual([expect.stringContaining("spoons"), "saltings"]);
  expect(programmer.transcript.join()).toMatch(/A new record!.*Skips: (\d)\. Your best: \1\./);
  expect(results[4].stderr).toBe("[quickstart_programmer] The stones are ready.\n");
});

test("the sample's JavaScript is the build of its TypeScript", () => {
  const folder = join(TUTORIAL, "mods/quickstart_programmer");
  const options = { absWorkingDir: folder, bundle: true, format: "cjs", target: "es2020", write: false };
  const built = buildSync({ entryPoints: ["src/main.ts"], ...options }).outputFiles[0].text;
  const own = (text) => text.slice(text.indexOf("// src/main.ts"));
  expect(own(readFileSync(join(folder, "main.js"), "utf8"))).toBe(own(built));
});

test("the command line runs no code that it was not told to trust", () => {
  const { json, stderr } = cli(TUTORIAL, ["play", ".", "--with-mods", "quickstart_programmer", "--json"]);
  expect(json.transcript.join()).toContain("Skips: ?");
  expect(stderr).toContain("not trusted");
});

test("the tutorial's game is won through its battle, from another scene and across a save", () => {
  const save = join(folderWith(), "save.json");
  const play = (...args) => cli(TUTORIAL, ["play", ".", "--json", ...args]).json;
  const attack = "Wren:physics/attack:0";
  play("--scene", "saltings", "--party", "Wren", "--choices", attack, "--save", save);
  expect(play("--load", save, "--choices", `${attack},${attack},ring`).ending.id).toBe("crossed");
});

test("the tutorial's game is solved completely", () => {
  const { json } = cli(TUTORIAL, ["solve", ".", "--json"]);
  expect(json).toMatchObject({ complete: true, endings: { crossed: { best: 1 } }, softLocks: [] });
});

test("the starter is clean, and is solved, simulated, mapped and exported", () => {
  const out = folderWith();
  const run = (...args) => cli(out, [args[0], STARTER, ...args.slice(1), "--json"]);
  expect(run("check").json).toEqual({ ok: true, diagnostics: [] });
  expect(run("solve").json).toMatchObject({ complete: true, endings: { through: { best: 1 } }, softLocks: [] });
  expect(run("simulate", "--runs", "20").json.endings).toEqual({ through: 20 });
  expect([run("map", "--out", "a.svg").status, run("export", "--out", "a.html").status]).toEqual([0, 0]);
  expect(readFileSync(join(out, "a.svg"), "utf8")).toContain("orchard");
});

test("the reference's example plays as a file by itself, beside another script", () => {
  const [, text] = /```scenario\n([\s\S]*?)```/.exec(page("scenario-language.md"));
  const folder = folderWith({
    "bridge.scenario": text,
    "other.scenario": script("goto :x"),
    "bare.scenario": 'text "hi"',
  });
  const { json } = cli(folder, ["solve", "bridge.scenario", "--sheet", "SKILL=9,STAMINA=8,LUCK=7", "--json"]);
  expect([json.complete, Object.keys(json.endings).sort()]).toEqual([true, ["across", "eaten"]]);
  expect(cli(folder, ["play", "bare.scenario", "--json"]).json.transcript).toEqual(["hi"]);
});

test("at the keyboard, Enter goes past a line, and --save keeps the last place that the game allows", () => {
  const folder = folderWith({
    "collections/g/collection.json": { id: "g", entry: { restrict_saves: true }, mechanics: [{ mods: ["m"] }] },
    "mods/m/manifest.json": {},
    "mods/m/a.scenario": script('text "one"\ntext "two"', "save_allowed: true"),
    "mods/m/b.scenario": script('text "three"\ntext "four"'),
  });
  const { status, stdout } = cli(folder, ["play", ".", "--save", "s.json"], "\n\n");
  expect([status, stdout.includes("three"), stdout.includes("four")]).toEqual([0, true, false]);
  expect(JSON.parse(readFileSync(join(folder, "s.json"), "utf8")).preview.text).toBe("two");
});
