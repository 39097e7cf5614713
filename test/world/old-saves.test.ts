// Saves that a released version wrote. They are never written again.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { nodeFiles } from "../../src/cli/node.ts";
import { Game, load, playReplay } from "../../src/index.ts";
import { take } from "../helpers.ts";
import { jajce, OK } from "./fixtures.ts";

const FOLDER = "test/fixtures/worlds";
const read = (name) => readFileSync(`${FOLDER}/${name}`, "utf8");
const chunks = { list: () => readdirSync(`${FOLDER}/chunks`), read: (name) => read(`chunks/${name}`) };

test.each([
  ["as text", (world) => world.load(read("world.json"))],
  ["in chunks", (world) => world.loadFrom(chunks)],
])("a world that was saved %s, with work put off, opens whole and lives on", (_, open) => {
  const world = jajce();
  expect([open(world), world.save()]).toEqual([OK, JSON.parse(read("world.json"))]);
  world.work();
  expect(world.hash()).toBe("1638c4187a3310a121912b8575acb4a07359f4b6713756c198f5677b3ae3c669");
});

test("a book that was saved in the middle of a conversation opens whole, replays and plays to its end", () => {
  const { program } = load("data/worlds/bread-for-jajce.json", { files: nodeFiles });
  const saved = JSON.parse(read("book.json"));
  const game = new Game(program);
  expect([game.load(read("book.json")), game.save().shortTerm]).toEqual([OK, saved.shortTerm]);
  const replayed = playReplay(program, saved.replay);
  expect([replayed.ok, replayed.game.hash()]).toEqual([true, game.hash()]);
  expect(take(game, "say:deliver", "say:leave", "feast").ending.id).toBe("guest");
});
