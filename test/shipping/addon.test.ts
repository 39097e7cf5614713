// `if-engine addon`, without Godot.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { install, withPlugin } from "../../src/cli/addon.ts";
import { ADDON, addonFiles, bridgeName } from "../../src/cli/addon-files.ts";
import { root } from "../../tools/paths.ts";
import { setUp } from "../../tools/setup.ts";
import { cli, folderWith } from "../cli/run.ts";
import { writeFiles } from "./project.ts";

const PLUGIN = `"res://${ADDON}/plugin.cfg"`;
const LEAN = { samples: false };
const text = (...path) => readFileSync(join(...path), "utf8");
const digest = (content) => createHash("sha256").update(content).digest("hex");

beforeAll(setUp, 600_000);

describe("installing the addon", { timeout: 60_000 }, () => {
  it("makes a new project, with the probes, the samples and the licences in place", () => {
    const folder = folderWith();
    expect(cli(folder, ["addon", "game", "--json"]).json).toMatchObject({ ok: true, removed: 0 });
    const addon = join(folder, "game", ADDON);
    for (const path of ["probe/if_probe.tscn", "data/rulesets/pbta.json", "LICENSE", `bin/${bridgeName()}`])
      expect(existsSync(join(addon, path)), path).toBe(true);
    expect(text(addon, "bin/THIRD_PARTY.txt")).toMatch(/== QuickJS-ng ==[\s\S]*Permission[\s\S]*== zod ==/);
    expect(text(folder, "game/project.godot")).toContain(PLUGIN);
    expect(install(join(folder, "game"), { samples: true })).toMatchObject({ written: 0, removed: 0 });
  });

  it("refuses a folder that is something else, and the checkout itself", () => {
    const folder = folderWith({ "notes.txt": "mine" });
    expect(cli(folder, ["addon", "."])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no project.godot"),
    });
    expect(readdirSync(folder)).toEqual(["notes.txt"]);
    expect(() => install(root, LEAN)).toThrow("own folder");
  });

  it("updates what it installed, and loses none of the user's changes", () => {
    const folder = folderWith();
    const addon = join(folder, ADDON);
    install(folder, LEAN);
    const older = (record, path) => `${record}${digest("old")} ${path}\n`;
    const record = ["if_host.gd", "if_book.gd", "gone.gd", "kept.gd"].reduce(older, text(addon, ".installed"));
    const mine = { "if_book.gd": "mine", "kept.gd": "mine", "plugin.cfg": "mine", "own.gd": "mine" };
    writeFiles(addon, { ".installed": record, "if_host.gd": "old", "gone.gd": "old", "plugin.gd": "", ...mine });

    expect(() => install(folder, LEAN)).toThrow(/--force.*\n.*if_book\.gd$/);
    expect(text(addon, "if_host.gd")).toBe("old");
    install(folder, { ...LEAN, force: true });
    for (const path of ["if_host.gd", "if_book.gd", "plugin.gd"])
      expect(text(addon, path)).toBe(text(root, ADDON, path));
    for (const path of ["kept.gd", "plugin.cfg", "own.gd"]) expect(text(addon, path)).toBe("mine");
    expect(existsSync(join(addon, "gone.gd"))).toBe(false);
  });

  it("takes the bridge out again for GodotJS", () => {
    const folder = folderWith();
    install(folder, LEAN);
    install(folder, { ...LEAN, godotjs: true });
    expect(readdirSync(join(folder, ADDON, "bin")).filter((name) => name.startsWith("if_bridge"))).toEqual([]);
    expect(text(folder, ".godot/extension_list.cfg")).toBe("");
  });

  it("lists only the bridges that it has", () => {
    const files = addonFiles(root, { bridges: true, samples: false });
    const listed = String(files.get("bin/if_bridge.gdextension")).match(/if_bridge\.[\w.]+/g);
    expect(listed).toContain(bridgeName());
    expect(listed.filter((name) => !files.has(`bin/${name}`))).toEqual([]);
  });
});

it.each([
  ["no list", "a=1\r\n", `a=1\r\n\r\n[editor_plugins]\r\n\r\nenabled=PackedStringArray(${PLUGIN})\r\n`],
  [
    "an empty list",
    "[editor_plugins]\n\nenabled=PackedStringArray()\n",
    `[editor_plugins]\n\nenabled=PackedStringArray(${PLUGIN})\n`,
  ],
  [
    "other plugins",
    '[editor_plugins]\nenabled=PackedStringArray("x")\n[b]\n',
    `[editor_plugins]\nenabled=PackedStringArray(${PLUGIN}, "x")\n[b]\n`,
  ],
])("enables the plugin once in a project with %s", (_, before, after) => {
  expect(withPlugin(before)).toBe(after);
  expect(withPlugin(after)).toBe(after);
});
