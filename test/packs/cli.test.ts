import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { CLI, cli, folderWith } from "../cli/run.ts";
import { entities, mod, patch, serve } from "./fixtures.ts";

const game = {
  ...mod(
    "base",
    { version: "1", settings: [{ key: "lives", type: "Integer", min: 1 }] },
    {
      "fox.json": entities("character", { Id: "fox", Health: 9 }),
      "locale/en.properties": "a = A",
      "locale/fr.properties": "",
    },
  ),
  ...mod("buff", { depends: ["base"] }, { "patches/character.json": patch({ Id: "fox", Health: 30 }) }),
};

test("lists the order and the reasons, and fails while a mod is broken", () => {
  const folder = folderWith({ ...game, ...mod("bad", { id: "bad\u001b[2J", depends: ["bas"] }) });
  const { status, stdout } = cli(folder, ["mods"]);
  expect([status, stdout.includes("\u001b")]).toEqual([1, false]);
  expect(stdout).toMatch(
    /^1 +base +1 +mods\/base\n2 +buff .*\n- +bad.*disabled\n.*manifest.json:4:5 .*Did you mean "base"/,
  );
  expect(cli(join(folder, "mods/buff"), ["mods", ".", "--json"]).json.order).toEqual(["base", "buff"]);
  expect(cli(folder, ["mods", "nowhere", "--json"])).toMatchObject({ status: 1, json: { ok: false } });
});

test("explains values, conflicts and locale gaps", () => {
  const folder = folderWith({ ...game, ...mod("copy", {}, { "locale/en.properties": "a = B" }) });
  expect(cli(folder, ["mods", "why", ".", "character", "fox", "Health"]).stdout).toBe(
    "Health  30  buff  mods/buff/patches/character.json:5\n  was   9   base  mods/base/fox.json:6\n",
  );
  expect(cli(folder, ["mods", "conflicts", "--json"]).json.conflicts).toMatchObject([
    { key: "a", winner: "copy", position: { line: 1 } },
  ]);
  expect(cli(folder, ["mods", "locale", "--json"]).json.gaps).toMatchObject([
    { problem: "missing", language: "fr", key: "a" },
  ]);
});

test("keeps the player's choices in their folder, and does not write over a damaged file", () => {
  const folder = folderWith({ ...game, "me/mod_load_order.json": "[oops" });
  const run = (...args) => cli(folder, ["mods", ...args, "--user-dir", "me", "--json"]).json;
  expect(run("disable", ".", "base").removed).toEqual(["base", "buff"]);
  expect(run("enable", ".", "buff").order).toEqual(["base", "buff"]);
  expect(run("settings", ".", "base", "lives=3").values).toEqual({ lives: 3 });
  expect(run("settings", ".", "base", "lives=0").message).toBe(
    '"lives" takes a whole number from 1, not the text "0".',
  );
  expect([run("order", ".", "buff").ok, readFileSync(join(folder, "me/mod_load_order.json"), "utf8")]).toEqual([
    false,
    "[oops",
  ]);
});

test("packs a mod, and a game installs it from a catalog and adds it to the player's collection", async () => {
  const pages = {};
  const base = await serve(pages);
  const author = folderWith(game);
  for (const id of ["base", "buff"]) {
    const { archive, catalog } = cli(author, [
      "mods",
      "pack",
      `mods/${id}`,
      "--url",
      `${base}/gone`,
      "--url",
      `${base}/${id}.zip`,
      "--json",
    ]).json;
    pages[`/${id}.zip`] = readFileSync(join(author, archive));
    pages[`/${id}.json`] = readFileSync(join(author, catalog));
  }
  const folder = folderWith({
    "config/mod_config.json": { catalog_urls: ["base", "buff", "gone"].map((id) => `${base}/${id}.json`) },
    "collections/tale/collection.json": '{\n  // Ours.\n  "Id": "tale",\n  "Mechanics": [{ "mods": ["base>=1"] }]\n}',
  });
  const run = async (...args) =>
    JSON.parse(
      (
        await promisify(execFile)(process.execPath, [CLI, "mods", ...args, "--user-dir", "me", "--json"], {
          cwd: folder,
        })
      ).stdout,
    );
  expect((await run("plan", ".")).plan.install).toMatchObject([{ id: "base" }]);
  expect(await run("install", ".")).toMatchObject({
    installed: [{ id: "base", version: "1" }],
    failures: [expect.stringMatching(/404/)],
  });
  expect((await run("install", ".", "buff", "--offline")).installed).toMatchObject([{ id: "buff" }]);
  expect((await run("edit", ".", "--add", "buff")).order).toEqual(["base", "buff"]);
  expect(readFileSync(join(folder, "me/collection_edits.json"), "utf8")).toContain('"buff"');
  await run("remove", ".", "buff");
  expect(await run("list", ".")).toMatchObject({ ok: true, order: ["base"], diagnostics: [] });
  expect((await run("catalog", ".")).mods.map(({ state }) => state)).toEqual(["installed", "not-installed"]);
  const again = [CLI, "mods", "install", ".", "buff", "--offline", "--user-dir", "me"];
  const { stdout } = await promisify(execFile)(process.execPath, again, { cwd: folder });
  expect(stdout).toContain("To make it part of tale: if-engine mods edit . --add buff --user-dir me\n");
}, 30_000);

test("a game whose only mod lacks its manifest is told so", () => {
  const folder = folderWith({
    "collections/a/collection.json": { id: "a", mechanics: [{ mods: ["base", "ff_batle"] }] },
    "mods/base/a.scenario": "",
  });
  const { stdout, stderr } = cli(folder, ["check", "."]);
  expect(stdout + stderr).toContain('there is no "manifest.json" here');
  expect(stdout + stderr).toContain('Did you mean "ff_battle"?');
});
