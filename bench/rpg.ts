// Battles: simulated, played through `Game`, and played from GDScript, where bench/godot/battle.gd does the timing.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryFiles } from "../src/adventure/files.ts";
import type { Program } from "../src/adventure/program.ts";
import { simulateBattle } from "../src/analysis/battles.ts";
import { finish } from "../src/analysis/job.ts";
import { nodeFiles } from "../src/cli/node.ts";
import { Game } from "../src/play/game.ts";
import { loadGame } from "../src/play/mods.ts";
import { runHeadless } from "../tools/godot.ts";
import { setUp } from "../tools/setup.ts";
import { atMost, type Row } from "./row.ts";
import { medianMs } from "./time.ts";

const RUNS = 10_000;
const PARTY = ["hero0", "hero1", "hero2"];
const ENEMIES = ["foe0", "foe1", "foe2"];

/** A mod whose one scene starts a battle of three against three, among `size` definitions of each kind. */
function arena(core: string, size: number): Record<string, string> {
  const many = (Kind: string, make: (index: number) => object): string =>
    JSON.stringify({ Kind, Items: Array.from({ length: size }, (_, index) => make(index)) });
  const Actions = ["physics/attack", "physics/defence"];
  const script = [
    "scene: arena\n---",
    ...PARTY.map((id) => `action party.add id=${id}`),
    `action item.add id=item0 count=2\naction battle.set_core core=${core}\naction battle.init enemies=${ENEMIES}`,
  ];
  return {
    "manifest.json": '{"id": "arena"}',
    "heroes.json": many("character", (index) => ({ Id: `hero${index}`, Health: 300, Attack: 4, Actions })),
    "foes.json": many("character", (index) => ({ Id: `foe${index}`, Health: 60, Attack: 3, Exp: 5, Actions })),
    "items.json": many("item", (index) => ({ Id: `item${index}`, ItemAction: "basic/effect", Heal: 5 })),
    "arena.scenario": script.join("\n"),
  };
}

function simulation(measure: string, party: string[], enemies: string[]): Row[] {
  const program = loadGame({ files: nodeFiles, path: "data/mods/skerry-light", party }).program as Program;
  const from = process.cpuUsage();
  const { choices } = finish(simulateBattle(program, { enemies, runs: RUNS }));
  const { user, system } = process.cpuUsage(from);
  return [
    atMost(`10,000 simulated battles, ${measure}`, (user + system) / 1e6, "s of CPU", 1),
    { measure: "The party's moves in each", value: choices / RUNS, unit: "" },
  ];
}

function actionRow(core: string, size: number): Row {
  const program = loadGame({ files: memoryFiles(arena(core, size)), path: "." }).program as Program;
  const moves = 30;
  const ms = medianMs(() => {
    const game = new Game(program);
    game.start();
    for (let move = 0; move < moves; move++) game.choose(game.choices()[0]?.id as string);
  });
  return { measure: `Battle action in Node, ${core}, ${size} items`, value: (1000 * ms) / moves, unit: "µs" };
}

async function godotRows(player: string, core: string, size: number): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "if-engine-"));
  try {
    for (const [name, text] of Object.entries(arena(core, size))) writeFileSync(join(folder, name), text);
    const output = await runHeadless(player, ["--script", "bench/godot/battle.gd", "--", folder]);
    const { action, heard, viewed } = JSON.parse(/^RESULT (.*)/m.exec(output)?.[1] as string);
    return [
      atMost(`Battle action from GDScript, ${core}, ${size} items`, action, "µs", 100),
      { measure: "The same, with its cues as signals", value: heard, unit: "µs" },
      { measure: "The same, and then the whole view", value: viewed, unit: "µs" },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export default async function rpg(): Promise<Row[]> {
  const { player } = await setUp();
  return [
    ...simulation("the sample's last", ["wren", "bosun"], ["moth", "fog_mother", "moth"]),
    ...simulation("the sample's first", ["wren", "bosun"], ["crab"]),
    ...[3, 2_000].flatMap((size) => ["card_battle", "ff_battle"].map((core) => actionRow(core, size))),
    ...(await godotRows(player, "card_battle", 3)),
    ...(await godotRows(player, "ff_battle", 3)),
    ...(await godotRows(player, "ff_battle", 2_000)),
  ];
}
