import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { download, nodeDisk, runInstallation } from "../../src/cli/mods/host.ts";
import { nodeFiles } from "../../src/cli/node.ts";
import {
  cachedCatalog,
  catalogStatus,
  catalogText,
  graphOfMods,
  Installation,
  loadMods,
  mergeCatalogs,
  packMod,
  parseCatalog,
  parseRequirement,
  planOf,
  survey,
  uninstall,
} from "../../src/packs/index.ts";
import { folderWith } from "../cli/run.ts";
import { filesOf, loaded, mod, serve, zip } from "./fixtures.ts";

const sha = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest();
const catalogOf = (url, content, log = []) => parseCatalog(JSON.stringify(content), url, log);
const packed = (id, manifest, files = {}, options = {}) =>
  packMod(loaded(mod(id, manifest, files)).set.survey.installed.get(id), { ignored: [], ...options });

describe("merging", () => {
  const entry = (version, name, downloads) => ({ id: "a", version, name, downloads });
  const build = (version, url, digit = "1") => ({
    version,
    urls: [url],
    archive_sha256: digit.repeat(64),
    install_sha256: digit.repeat(64),
  });

  test("the highest version describes a mod, while downloads, mirrors and sources add up", () => {
    const merged = mergeCatalogs([
      catalogOf("x", {
        mods: [entry("1", "Old", [build("1", "x1")])],
        collections: [{ id: "g", version: "2", name: "Two" }],
      }),
      catalogOf("y", {
        mods: [entry("2", "New", [build("1.0", "y1"), build("2", "y2", "2")])],
        collections: [{ id: "G", version: "1" }],
      }),
    ]);
    const expected = {
      mods: [
        {
          name: "New",
          source_urls: ["x", "y"],
          downloads: [
            { version: "2", urls: ["y2"] },
            { version: "1", urls: ["x1", "y1"] },
          ],
        },
      ],
      collections: [{ name: "Two", sourceUrls: ["x", "y"] }],
    };
    expect(merged).toMatchObject(expected);
    const log = [];
    expect(cachedCatalog(filesOf({ "catalog_cache.json": catalogText(merged) }), ".", log)).toMatchObject(expected);
    expect(log).toEqual([]);
  });

  test("different content under one version stays apart, and is flagged", () => {
    const { mods } = mergeCatalogs(
      ["1", "2"].map((digit) => catalogOf(digit, { mods: [entry("1", "A", [build("1", digit, digit)])] })),
    );
    expect(mods.map(({ variant_conflict, downloads }) => [variant_conflict, downloads[0].urls])).toEqual([
      [true, ["1"]],
      [true, ["2"]],
    ]);
  });

  test("a bad entry is reported and the others are kept; a newer format is refused", () => {
    const log = [];
    const { mods } = catalogOf(
      "x",
      { Mods: [{ name: "no id" }, { id: "b", downloads: [{ archive_sha256: "abc" }] }, { ID: "c", changelog: null }] },
      log,
    );
    expect([mods.map(({ id }) => id), log.map(({ code }) => code)]).toEqual([["c"], ["missing-key", "wrong-type"]]);
    expect(catalogOf("x", { catalog: { version: 2 }, mods: [] })).toBeUndefined();
  });
});

describe("packing", () => {
  const files = { "b.txt": "b", "A/z.txt": "z", _c: "c", ".git/config": "secret", "bin/x": "", "deep/obj/y": "" };

  test("gives both checksums, leaves out what is ignored, and is repeatable", () => {
    const make = () =>
      packed("a", '{"version":"1.2","depends":["b>=1?"]}', files, { ignored: ["bin", "obj"], urls: ["u"] });
    const { name, archive, entry } = make();
    const hashes = [
      sha("A/z.txt", "z"),
      sha("b.txt", "b"),
      sha("manifest.json", '{"version":"1.2","depends":["b>=1?"]}'),
      sha("_c", "c"),
    ];
    expect([name, entry.depends, entry.category]).toEqual(["a-1.2.zip", ["b>=1?"], "other"]);
    expect(entry.downloads).toEqual([
      {
        version: "1.2",
        urls: ["u"],
        size_bytes: archive.length,
        archive_sha256: sha(archive).toString("hex"),
        install_sha256: sha(...hashes).toString("hex"),
      },
    ]);
    expect(make().archive).toEqual(archive);
  });

  test("a catalog entry tells an installed mod's status", () => {
    const { entry, archive } = packed("a", { version: "2" }, { "x.txt": "x" });
    const status = (tree) => catalogStatus(entry, loaded(tree).set.mod("a"), [".*"]);
    const trees = [
      mod("z"),
      mod("a", { version: "1" }),
      { "mods/a.zip": archive },
      mod("a", { version: "2" }, { "x.txt": "x", ".cache": "" }),
      mod("a", { version: "2" }, { "x.txt": "y" }),
    ];
    expect(trees.map(status)).toEqual([
      "not-installed",
      "update-available",
      "installed",
      "installed",
      "modified-locally",
    ]);
  });
});

describe("installing", () => {
  /** A game's folder, and a server for `mods`, each `[id, manifest, the paths of its mirrors]`. */
  async function shop(mods, pages = {}) {
    const base = await serve(pages);
    const catalog = mods.map(([id, manifest, mirrors = [`/${id}${manifest.version}`]]) => {
      const { archive, entry } = packed(
        id,
        manifest,
        { "art/a.png": id },
        { urls: mirrors.map((path) => base + path) },
      );
      pages[`/${id}${manifest.version}`] = archive;
      return entry;
    });
    const path = folderWith({ "mods/.gitkeep": "" });
    const found = () => survey({ files: nodeFiles, path });
    const start = (id, options = {}) => {
      const supply = { ...found(), catalog };
      return new Installation(planOf(graphOfMods([parseRequirement(id)], supply), supply).install, found(), {
        disk: nodeDisk,
        catalog: [],
        ...options,
      });
    };
    const versions = () => loadMods({ files: nodeFiles, path }).set.mods.map(({ id, version }) => `${id} ${version}`);
    const install = async (id, options) => runInstallation(start(id, options));
    return { path, found, catalog, start, install, versions, names: () => readdirSync(join(path, "mods")) };
  }

  test("tries each mirror until one has the published archive, and brings dependencies", async () => {
    const mirrors = ["/absent", "/other", "/huge", "/a1"];
    const game = await shop(
      [
        ["a", { version: "1", depends: ["b"] }, mirrors],
        ["b", { version: "1" }],
      ],
      { "/other": zip({ "manifest.json": {} }), "/huge": "x".repeat(9999) },
    );
    const installation = game.start("a");
    await runInstallation(installation);
    expect(installation.failures.map((line) => line.split(": ")[1])).toEqual([
      "the server answered 404",
      "its checksum is not the catalog's",
      expect.stringMatching(/larger/),
    ]);
    expect([game.versions(), game.names()]).toEqual([
      ["b 1", "a 1"],
      [".gitkeep", "a", "b"],
    ]);
  });

  test("installs nothing when one mod cannot be had", async () => {
    const game = await shop([
      ["a", { version: "1", depends: ["b"] }],
      ["b", { version: "1" }, ["/absent"]],
    ]);
    await expect(game.install("a")).rejects.toThrow(/"b" could not be downloaded, so nothing was installed/);
    expect(game.names()).toEqual([".gitkeep"]);
  });

  test.each([
    ["another mod", { "manifest.json": { id: "other" } }, /holds the mod "other"/],
    ["another version", { "manifest.json": { version: "9" } }, /holds version 9/],
    ["a path outside it", { "manifest.json": {}, "../../../escaped": "" }, /lies outside/],
    ["no manifest", { "a.txt": "" }, /holds no mod/],
  ])("refuses an archive with the right checksum and %s", async (_, files, message) => {
    const game = await shop([["a", { version: "1" }]]);
    game.catalog[0].downloads[0].archive_sha256 = sha(zip(files)).toString("hex");
    expect(() => game.start("a").receive(zip(files))).toThrow(message);
    expect([game.names(), readdirSync(game.path)]).toEqual([[".gitkeep"], ["mods"]]);
  });

  test("refuses a download without a checksum or a web address", async () => {
    const game = await shop([
      ["a", { version: "1" }],
      ["b", { version: "1" }],
    ]);
    game.catalog[0].downloads[0].archive_sha256 = undefined;
    game.catalog[1].downloads[0].urls = [join(game.path, "b.zip")];
    for (const id of ["a", "b"]) expect(() => game.start(id)).toThrow(/gives no download/);
  });

  test("updates and removes an untouched mod, and keeps one that was edited unless forced", async () => {
    const game = await shop([
      ["a", { version: "3" }],
      ["a", { version: "2" }],
      ["a", { version: "1" }],
    ]);
    await game.install("a=1");
    await game.install("a=2");
    writeFileSync(join(game.path, "mods/a/.notes"), "mine");
    await expect(game.install("a")).rejects.toThrow(/would be lost/);
    expect(() => uninstall("a", game.found(), { disk: nodeDisk, catalog: game.catalog })).toThrow(/would be lost/);
    expect([game.versions(), readFileSync(join(game.path, "mods/a/.notes"), "utf8")]).toEqual([["a 2"], "mine"]);
    await game.install("a", { force: true });
    expect(game.versions()).toEqual(["a 3"]);
    uninstall("A", game.found(), { disk: nodeDisk, catalog: [] });
    expect(game.names()).toEqual([".gitkeep"]);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])(
    "leaves the old mods whole when disk operation %i fails",
    async (failing) => {
      const game = await shop([
        ["a", { version: "2", depends: ["b"] }],
        ["a", { version: "1" }],
        ["b", { version: "1" }],
      ]);
      await game.install("a=1");
      let count = 0;
      const flaky =
        (name) =>
        (...args) => {
          if (++count === failing) throw new Error("disk full");
          nodeDisk[name](...args);
        };
      await expect(
        game.install("a", { disk: { ...nodeDisk, write: flaky("write"), rename: flaky("rename") } }),
      ).rejects.toThrow(/disk full/);
      expect([game.versions(), game.names()]).toEqual([["a 1"], [".gitkeep", "a"]]);
    },
  );

  test("puts back a mod that an interrupted installation had moved aside", async () => {
    const game = await shop([
      ["a", { version: "1" }],
      ["b", { version: "1" }],
    ]);
    await game.install("a");
    nodeDisk.rename(join(game.path, "mods/a"), join(game.path, "mods/.installing/old/a"));
    await game.install("b");
    expect(game.versions()).toEqual(["a 1", "b 1"]);
  });

  test("follows redirects, unpacks what a server compressed, and takes no part for the whole", async () => {
    const to = (location) => (response) => response.writeHead(302, { location }).end();
    const gzipped = (bytes) => (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(bytes);
    const site = await serve({
      "/a": to("files/b"),
      "/files/b": to("c"),
      "/files/c": gzipped(gzipSync("whole")),
      "/loop": to("/loop"),
      "/disk": to("file:///mod.zip"),
      "/large": gzipped(gzipSync("a".repeat(101))),
      "/garbled": gzipped("plain"),
      "/cut": (response) => response.writeHead(200, { "content-length": 9 }).write("part", () => response.destroy()),
    });
    const got = (path) => download(`${site}/${path}`, 100);
    expect(await Promise.all(["a", "loop", "disk", "large", "garbled", "cut", "none"].map(got))).toEqual([
      Buffer.from("whole"),
      expect.stringContaining("redirect"),
      expect.stringContaining("scheme"),
      "it is larger than the 100 bytes expected",
      "incorrect header check",
      expect.stringContaining("closed"),
      "the server answered 404",
    ]);
  });

  test("gives up on a server that stalls", async () => {
    const site = await serve({ "/before": null, "/during": (response) => response.write("part") });
    for (const path of ["before", "during"])
      expect(await download(`${site}/${path}`, 100, 20)).toBe("the server does not answer");
  });
});
