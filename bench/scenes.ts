// Scripts as people write them, with menus, conditions and cues: compiling them, and going through their lines.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { encodeProgram } from "../src/adventure/encode.ts";
import type { Program } from "../src/adventure/program.ts";
import { nodeFiles } from "../src/cli/node.ts";
import { Game } from "../src/play/game.ts";
import { decodeProgram, loadGame } from "../src/play/mods.ts";
import { atMost, type Row } from "./row.ts";

const SCENARIOS = 10;
const STEPS = 200_000;

function script(mod: number, nth: number, mods: number): string {
  const name = `m${mod}_${nth}`;
  const lines = (part: string, count: number): string[] =>
    Array.from(
      { length: count },
      (_, at) =>
        `text "Line ${at} of ${part}, in which little is said at length." key=${name}/${part}${at} first=hero/calm`,
    );
  return [
    `scene: s${mod}`,
    `priority: ${nth}`,
    `condition: Q${mod}.notHasTag("done") && (visits_${mod} < 1000000 || item('coin'))`,
    "---",
    'background "room"',
    'light_set [{"x":0.4,"y":0.5,"radius":500,"influence":1,"color":"#ffff00"}]',
    ...lines("opening", 6),
    `select "What now?" key=${name}/prompt`,
    'option "Ask" -> :ask',
    `option "Insist" if="visits_${mod} > 2" -> :insist`,
    'option "Leave" -> :leave',
    ":ask",
    ...lines("ask", 4),
    `action quest.add_tag quest_id=Q${mod} tag=asked`,
    `action quest.remove_tag quest_id=Q${mod} tag=done`,
    "goto -> :leave",
    ":insist",
    "sound knock",
    ...lines("insist", 4),
    ":leave",
    `add visits_${mod} 1`,
    `ptext "That makes \${visits_${mod}}."`,
    nth === SCENARIOS - 1 ? `switch_scene s${(mod + 1) % mods}` : "empty",
    "end",
  ].join("\n");
}

function writeGame(folder: string, mods: number): string {
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  for (const path of ["backgrounds/room.png", "avatars/hero/calm.png", "sounds/knock.ogg"]) write(`m0/${path}`, "");
  for (let mod = 0; mod < mods; mod++) {
    write(`m${mod}/manifest.json`, "{}");
    write(`m${mod}/quests.json`, JSON.stringify({ Kind: "quest", Items: [{ Id: `Q${mod}` }] }));
    for (let nth = 0; nth < SCENARIOS; nth++) write(`m${mod}/m${mod}_${nth}.scenario`, script(mod, nth, mods));
  }
  return folder;
}

/** One run, with nothing warmed up, as when a game starts. */
function timed<T>(run: () => T): [result: T, ms: number] {
  const started = performance.now();
  return [run(), performance.now() - started];
}

function compiled(path: string): Program {
  const { program, diagnostics } = loadGame({ files: nodeFiles, path, scene: "s0" });
  if (program && diagnostics.length === 0) return program;
  throw new Error(`the generated game has problems: ${diagnostics[0]?.message}`);
}

function play(program: Program): void {
  const game = new Game(program);
  game.start();
  for (let step = 0; step < STEPS; step++) {
    const choices = game.choices();
    if (!game.choose(choices[step % choices.length]?.id ?? "").ok) throw new Error("the generated game is stuck");
  }
}

export default async function scenes(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "if-engine-"));
  try {
    const [usual, large] = [writeGame(join(folder, "usual"), 200), writeGame(join(folder, "large"), 2000)];
    const [program, first] = timed(() => compiled(usual));
    const { head, parts } = encodeProgram(program);
    const [, decoding] = timed(() => new Game(decodeProgram(head, (index) => parts[index] as string)).start());
    return [
      atMost("Compiling 2,000 scenarios of 35 lines, first load", first, "ms", 1000),
      { measure: "From their compiled form to the first line", value: decoding, unit: "ms" },
      { measure: "A line or an option", value: (timed(() => play(program))[1] * 1000) / STEPS, unit: "µs" },
      atMost("Compiling ten times as many, against the first load", timed(() => compiled(large))[1] / first, "×", 12),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
