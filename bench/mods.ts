// From a folder of mods to a playable program: in Node, and in Godot with and without the cache.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { strToU8, zipSync } from "fflate";
import { nodeFiles } from "../src/cli/node.ts";
import { loadMods } from "../src/packs/index.ts";
import { loadGame } from "../src/play/mods.ts";
import { PORTABLE } from "../tools/bundle.ts";
import { runHeadless } from "../tools/godot.ts";
import { setUp } from "../tools/setup.ts";
import { whole } from "./godot/mods.ts";
import { atMost, type Row } from "./row.ts";

const KINDS = ["character", "item", "item", "quest", "character"];
const BONE = "m0/20";
const ENTITIES = 100;
const SCENARIOS = 10;

/** One mod's files: definitions with comments and a byte-order mark, patches on the mod before, scenarios and texts. */
function modFiles(index: number, perFile: number): Record<string, string> {
  const each = <T>(length: number, make: (at: number) => T): T[] => Array.from({ length }, (_, at) => make(at));
  const json = (value: object): string => JSON.stringify(value, null, 2);
  const files: Record<string, string> = {
    "manifest.json": json({
      id: `m${index}`,
      version: "1.0",
      depends: index > 0 ? [`m${index - 1}>=1`, `m${index >> 1}`] : [],
    }),
    "locale/en.properties": each(ENTITIES, (at) => `m${index}/${at}/name = Thing ${at}`).join("\n"),
    "patches/character.json": json({
      Items: each(index > 0 ? 10 : 0, (at) => ({
        Id: `m${index - 1}/${at}`,
        Health: at,
        Loot$add: [{ ItemId: BONE, Probability: 5 }],
      })),
    }),
  };
  files[`scenes/s${index}.json`] = json({ name: `s${index}` });
  if (index === 0) files["patches/item.json"] = json({ Items: [{ Id: "*", Tags$add: ["common"] }] });
  for (let first = 0; first < ENTITIES; first += perFile) {
    const Kind = KINDS[Math.floor((first * KINDS.length) / ENTITIES)];
    const Items = each(perFile, (at) => ({
      Id: `m${index}/${first + at}`,
      Name: `m${index}/${first + at}/name`,
      Level: at,
      Health: 10 + at,
      Actions: ["physics/attack", "physics/defence"],
      Loot: [{ ItemId: BONE, MinCount: 1, MaxCount: 2, Probability: 50 }],
    }));
    files[`${Kind}s/${first}.json`] = (index % 4 === 0 ? "\ufeff// Written by hand.\r\n" : "") + json({ Kind, Items });
  }
  for (let at = 0; at < SCENARIOS; at++) {
    const lines = each(20, (line) => `text "Line ${line} of m${index}_${at}."\n`);
    files[`scenarios/m${index}_${at}.scenario`] = `scene: s${index}\n---\n${lines.join("")}end\n`;
  }
  return files;
}

function writeGame(folder: string, count: number, perFile: number, zipped: boolean): void {
  for (let index = 0; index < count; index++) {
    const files = Object.entries(modFiles(index, perFile)).map(([path, text]) => [path, strToU8(text)] as const);
    for (const [path, bytes] of zipped ? [["", zipSync(Object.fromEntries(files))] as const] : files) {
      const file = join(folder, "mods", zipped ? `m${index}.zip` : `m${index}/${path}`);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, bytes);
    }
  }
}

/** One run, since a game loads its mods once, with nothing warmed up. */
function elapsedMs(run: () => void): number {
  const started = performance.now();
  run();
  return performance.now() - started;
}

const inNode = (path: string): number => elapsedMs(() => whole(loadGame({ files: nodeFiles, path, scene: "s0" })));

export default async function mods(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "if-engine-"));
  const game = (name: string, count: number, perFile: number, zipped = false): string => {
    writeGame(join(folder, name), count, perFile, zipped);
    return join(folder, name);
  };
  try {
    const [usual, large] = [game("usual", 200, 20), game("large", 2000, 20)];
    const [scattered, zipped] = [game("scattered", 200, 1), game("zipped", 200, 20, true)];
    const first = inNode(usual);
    const rows = [
      atMost("200 mods, 20,000 entities and 2,000 scenarios in Node, first load", first, "ms", 1000),
      {
        measure: "The same, without compiling",
        value: elapsedMs(() => loadMods({ files: nodeFiles, path: usual })),
        unit: "ms",
      },
      atMost("The same, one entity to a file", inNode(scattered), "ms", 1000),
      atMost("The same, as zips", inNode(zipped), "ms", 1000),
      atMost("Ten times as many, against the first load", inNode(large) / first, "×", 12),
    ];

    const script = join(folder, "mods.js");
    await build({
      ...PORTABLE,
      entryPoints: ["bench/godot/mods.ts"],
      format: "iife",
      globalName: "bench",
      outfile: script,
    });
    const { player } = await setUp();
    const inGodot = async (path: string): Promise<Record<"fresh" | "cached", number>> => {
      const output = await runHeadless(player, ["--script", "bench/godot/mods.gd", "--", script, path], {
        seconds: 300,
      });
      return JSON.parse(/^RESULT (.*)/m.exec(output)?.[1] as string);
    };
    const { fresh, cached } = await inGodot(usual);
    return [
      ...rows,
      { measure: "In Godot, reading every file and making the cache", value: fresh, unit: "ms" },
      atMost("In Godot from the cache", cached, "ms", 1000),
      atMost("The same, one entity to a file", (await inGodot(scattered)).cached, "ms", 1000),
      atMost("The same, as zips", (await inGodot(zipped)).cached, "ms", 1000),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
