// Plays the samples at random in Node, and records the moves and the hash that they lead to.
import { join } from "node:path";
import seedrandom from "seedrandom";
import { nodeFiles } from "../../src/cli/node.ts";
import { BUILTIN_RULESETS, encodeProgram, Fault, Game, load, loadGame, loadWorld, World } from "../../src/index.ts";
import { root } from "../../tools/paths.ts";
import { moveStory, moveWorld, wordOf } from "./moves.ts";

const STORY_MOVES = 120;
const WORLD_MOVES = 30;
const CODED = ["quickstart_programmer"];

export const BOOKS = [
  ...BUILTIN_RULESETS.map((ruleset) => ({ book: "scenarios/portable-trial.json", ruleset })),
  { book: "scenarios/thornwood-crypt.json", ruleset: "ff-2d6" },
  { book: "adventures/goblin-toll.json", ruleset: "ff-2d6" },
  { book: "campaigns/crown-of-embers.json", ruleset: "ff-2d6" },
  { book: "books/sample", ruleset: "ff-2d6" },
];

export const SAMPLES = [
  ...BOOKS,
  { book: "worlds/bread-for-jajce.json", ruleset: "ff-2d6" },
  { mods: "mods/starter", options: {} },
  { mods: "mods/tutorial", options: { with: ["quickstart_player", "quickstart_modder"] } },
  { mods: "mods/tutorial", options: { with: CODED, trust: CODED } },
  { mods: "mods/skerry-light", options: {} },
  { world: "worlds/jajce" },
];

function storyMove(game, random, pick) {
  if (["ended", "stuck"].includes(game.status)) return undefined;
  const acting = game.actions().length > 0 && random() < 0.1;
  if (game.status !== "playing") return "start";
  return acting ? wordOf("act", pick(game.actions()).id) : wordOf("choose", pick(game.choices()).id);
}

function worldMove(world, random, pick) {
  const isOpen = ({ available }) => available;
  const replies = world.dialogue()?.options.filter(isOpen) ?? [];
  if (replies.length > 0) return wordOf("reply", pick(replies).id);
  const offers = world.offers().filter(isOpen);
  if (offers.length === 0 || random() < 0.3) return wordOf("advance", 1 + Math.floor(random() * 48));
  const { action, target } = pick(offers);
  const isPerson = world.state.entities[target].family === "people";
  return isPerson && random() < 0.5 ? wordOf("talk", target) : wordOf("act", JSON.stringify({ action, target }));
}

function playthrough(played, seed) {
  const [next, make, most] =
    played instanceof World ? [worldMove, moveWorld, WORLD_MOVES] : [storyMove, moveStory, STORY_MOVES];
  const random = seedrandom(String(seed));
  const pick = (list) => list[Math.floor(random() * list.length)];
  const moves = [];
  while (moves.length < most) {
    const word = next(played, random, pick);
    if (word === undefined) break;
    make(played, word);
    moves.push(word);
  }
  return { moves: moves.join(" "), hash: played.hash() };
}

function open({ book, ruleset, mods, options, world }) {
  const path = join(root, "data", book ?? mods ?? world);
  const files = nodeFiles;
  if (world) return loadWorld(path, { files });
  return mods ? loadGame({ ...options, files, path }) : load(path, { files, ruleset });
}

/** One game of the sample for each seed, and the sample in its encoded form. */
export function record(sample, seeds) {
  const { ok, diagnostics, program, catalog } = open(sample);
  if (!ok) throw Fault.of(diagnostics);
  const begin = (seed) => (catalog ? new World(catalog, { seed }) : new Game(program, { seed }));
  return {
    encoded: catalog ? catalog.encode() : encodeProgram(program),
    games: seeds.map((seed) => ({ ...sample, seed, ...playthrough(begin(seed), seed) })),
  };
}
