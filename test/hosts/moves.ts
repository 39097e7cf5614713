// What every JavaScript host does with a recorded game. probe/replay_probe.gd does the same in GDScript.
import { Catalog, decodeProgram, Game, World } from "../../src/index.ts";
import { withMechanics } from "../../src/world/mechanics/mechanics.ts";

/** One word. An argument may hold spaces and colons. */
export const wordOf = (verb, argument?) => (argument === undefined ? verb : `${verb}:${encodeURIComponent(argument)}`);

function partsOf(word) {
  const [verb, argument] = word.split(":");
  return [verb, argument && decodeURIComponent(argument)];
}

export function moveStory(game, word) {
  const [type, id] = partsOf(word);
  return game.submit(id === undefined ? { type } : { type, id });
}

export function moveWorld(world, word) {
  const [verb, argument] = partsOf(word);
  if (verb === "advance") return world.advance(Number(argument));
  return world[verb](verb === "act" ? JSON.parse(argument) : argument);
}

/** The hash that each game comes to, from its content as an exported page carries it. */
export function hashesOf({ encoded, games }) {
  const isWorld = typeof encoded === "string";
  const content = isWorld
    ? Catalog.decode(encoded, withMechanics())
    : decodeProgram(encoded.head, (index) => encoded.parts[index]);
  return games.map(({ seed, moves }) => {
    const played = isWorld ? new World(content, { seed }) : new Game(content, { seed });
    for (const word of moves.split(" ")) (isWorld ? moveWorld : moveStory)(played, word);
    return played.hash();
  });
}
