// probe/replay_probe.tscn plays these games in Godot. After a change to a sample or to the save format, write them
// anew with `npx vitest run test/godot/replays --update`.
import { expect, it } from "vitest";
import { BOOKS, record } from "../hosts/record.ts";

it("gives the replay probe the hashes that Node computes", async () => {
  const games = BOOKS.flatMap((book) => record(book, [1, 2, 3, -7, 2 ** 40, "épée"]).games);
  expect(new Set(games.map(({ hash }) => hash)).size).toBe(games.length);
  await expect(`${JSON.stringify(games, null, 2)}\n`).toMatchFileSnapshot("../../probe/replays.json");
});
