// A game of mods through the addon's own classes, as a game uses them. bench/stage.gd does the timing.
import { mkdtempSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { writeFiles } from "../test/shipping/project.ts";
import { runHeadless } from "../tools/godot.ts";
import { setUp } from "../tools/setup.ts";
import { atMost, type Row } from "./row.ts";

const some = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, index) => make(index));

/** 100 entities and 10 scenarios. */
function modOf(index: number): Record<string, string> {
  const Actions = ["physics/attack", "physics/defence"];
  const lines = some(20, (line) => `text "Line ${line} of a dialogue."`).join("\n");
  const json = {
    "manifest.json": { id: `m${index}`, version: "1", depends: index > 0 ? ["m0"] : [] },
    "items.json": { Kind: "item", Items: some(60, (at) => ({ Id: `i${index}_${at}`, Name: "Thing", Cost: at })) },
    "characters.json": {
      Kind: "character",
      Items: some(40, (at) => ({ Id: `c${index}_${at}`, Health: 1_000_000, Attack: 3, Point: 2, Actions })),
    },
  };
  return Object.fromEntries([
    ...Object.entries(json).map(([name, value]) => [name, JSON.stringify(value)]),
    ...some(10, (at) => [`scenarios/s${index}_${at}.scenario`, `scene: s${index}\n---\n${lines}\n`]),
  ]);
}

const ARENA = `scene: arena\n---\n${some(3, (at) => `action party.add id=c0_${at}\n`).join("")}
action battle.init enemies=c0_3,c0_4,c0_5\nswitch_scene battle\n`;

function writeGame(folder: string, count: number, zipped: boolean): string {
  for (let index = 0; index < count; index++) {
    const files = { ...modOf(index), ...(index === 0 && { "arena.scenario": ARENA }) };
    const bytes = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]));
    if (zipped) writeFiles(folder, { [`mods/m${index}.zip`]: zipSync(bytes) });
    else writeFiles(join(folder, "mods", `m${index}`), files);
  }
  // A file that was saved just now is known to the cache by its content, and later by its time.
  for (const name of readdirSync(folder, { recursive: true })) utimesSync(join(folder, String(name)), 1e9, 1e9);
  return folder;
}

export default async function stage(): Promise<Row[]> {
  const { player } = await setUp();
  const folder = mkdtempSync(join(tmpdir(), "if-engine-"));
  const time = async (mode: string, game: string): Promise<number> => {
    const output = await runHeadless(player, ["--script", "bench/stage.gd", "--", mode, game], { seconds: 300 });
    return Number(/^RESULT (.*)/m.exec(output)?.[1]);
  };
  try {
    const [loose, zipped] = [writeGame(join(folder, "a"), 200, false), writeGame(join(folder, "b"), 200, true)];
    const first = await time("first", loose);
    await time("first", zipped);
    return [
      { measure: "200 mods, 20,000 entities and 2,000 scenarios, IFMods to the first line", value: first, unit: "ms" },
      atMost("The same from the cache, in a new process", await time("cached", loose), "ms", 1000),
      atMost("The same, as zips", await time("cached", zipped), "ms", 1000),
      atMost(
        "A battle action from GDScript, three against three, in that game",
        await time("battle", loose),
        "µs",
        100,
      ),
      { measure: "The same, acted out by the stage without its waits", value: await time("stage", loose), unit: "µs" },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
