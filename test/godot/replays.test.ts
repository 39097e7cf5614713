// probe/replay_probe.tscn plays these games in Godot. After a change to a sample or to the save format, write them
// anew with `npx vitest run test/godot/replays --update`.
import seedrandom from "seedrandom";
import { expect, it } from "vitest";
import { nodeFiles } from "../../src/cli/node.ts";
import { BUILTIN_RULESETS, Game, load } from "../../src/index.ts";

const MOST_MOVES = 120;
const BOOKS = [
  ...BUILTIN_RULESETS.map((ruleset) => ["scenarios/portable-trial.json", ruleset]),
  ["scenarios/thornwood-crypt.json", "ff-2d6"],
  ["adventures/goblin-toll.json", "ff-2d6"],
  ["campaigns/crown-of-embers.json", "ff-2d6"],
  ["books/sample", "ff-2d6"],
];

function playthrough(program, seed) {
  const random = seedrandom(String(seed));
  const pick = (list) => list[Math.floor(random() * list.length)].id;
  const game = new Game(program, { seed });
  const moves = [];
  while (moves.length < MOST_MOVES && !["ended", "stuck"].includes(game.status)) {
    const acting = game.actions().length > 0 && random() < 0.1;
    const command =
      game.status === "playing"
        ? { type: acting ? "act" : "choose", id: pick(acting ? game.actions() : game.choices()) }
        : { type: "start" };
    if (!game.submit(command).ok) break;
    moves.push(Object.values(command).join(":"));
  }
  return { moves: moves.join(" "), hash: game.hash() };
}

it("gives the replay probe the hashes that Node computes", async () => {
  const games = BOOKS.flatMap(([book, ruleset]) => {
    const { program } = load(`data/${book}`, { files: nodeFiles, ruleset });
    return [1, 2, 3, -7, 2 ** 40, "épée"].map((seed) => ({ book, ruleset, seed, ...playthrough(program, seed) }));
  });
  expect(new Set(games.map(({ hash }) => hash)).size).toBe(games.length);
  await expect(`${JSON.stringify(games, null, 2)}\n`).toMatchFileSnapshot("../../probe/replays.json");
});
