import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Game } from "../../src/play/game.ts";
import { loadGame } from "../../src/play/mods.ts";
import { filesOf } from "../packs/fixtures.ts";
import { driver } from "./game.ts";

const manual = ["rpg", "rpg-code"].map((page) => readFileSync(`docs/${page}.md`, "utf8")).join("");
const examples = Object.fromEntries(
  Array.from(manual.matchAll(/^```\w+ (\S+)\n(.*?)^```$/gms), ([, path, text]) => [path, text]),
);

function begin(manifest, rolls) {
  const files = filesOf({ ...examples, "mods/base/manifest.json": manifest });
  const { program, diagnostics } = loadGame({ files, path: ".", trust: ["base"] });
  expect(diagnostics).toEqual([]);
  const game = new Game(program, { dice: () => rolls.shift() });
  game.start();
  return driver(game);
}

describe("the manual", () => {
  it("has examples that make one game", () => {
    const play = begin({ name: "Base" }, [2]).take("use:brew", "craft:brew", "fight", "ida:sting:0", "end_turn");
    expect([play.view("clock").phase, play.health("enemies")]).toEqual(["Evening", [5]]);
    play.take("ida:physics/attack:0", "end_turn");
    expect([play.game.ending.id, play.count("herb"), play.count("tea")]).toEqual(["supper", 2, 1]);
  });

  it("has an executor that works", () => {
    const play = begin({ name: "Base", sources: ["code.js"] }, [6]).take("fight", "end_turn", "ida:sting:0");
    expect([play.health("party"), play.health("enemies")]).toEqual([[18], [3]]);
  });

  it("names every action and command", () => {
    const ids = ["map", "inventory", "crafting", "party", "recruiting", "skills", "clock", "battle"];
    const systems = begin({ name: "Base" }, []).game.program.systems.filter(({ id }) => ids.includes(id));
    const names = systems.flatMap(({ actions, commands }) => Object.keys({ ...actions, ...commands }));
    expect([systems.length, names.filter((name) => !manual.includes(`\`${name}\``))]).toEqual([ids.length, []]);
  });
});
