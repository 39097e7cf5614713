// A small sample of `npm run test:hosts`.
import { expect, test, vi } from "vitest";
import { inChromium, inGodot, recordAll } from "./compare.ts";
import { record, SAMPLES } from "./record.ts";

vi.setConfig({ testTimeout: 600_000 });

test("the games reach battles, trusted code and conversations", () => {
  const movesOf = (wanted) =>
    record(SAMPLES.find(wanted), [1, 2, 3, 4, 5, 6])
      .games.map(({ moves }) => moves)
      .join(" ");
  expect(movesOf(({ mods }) => mods === "mods/skerry-light")).toMatch(/choose:wren%3A/);
  const coded = SAMPLES.find(({ options }) => options?.trust);
  expect(record(coded, [1]).games[0].hash).not.toBe(
    record({ ...coded, options: { with: coded.options.with } }, [1]).games[0].hash,
  );
  expect(movesOf(({ world }) => world)).toMatch(/reply:/);
});

test.each([
  ["Chromium", inChromium],
  ["Godot", inGodot],
])("%s comes to Node's hashes, and tells of a game that does not", async (_, play) => {
  const recordings = recordAll(SAMPLES.length);
  expect((await play(recordings)).differences).toEqual([]);
  const [{ encoded, games }] = recordings;
  const { differences } = await play([{ encoded, games: [{ ...games[0], seed: "another" }] }]);
  expect(differences.join()).toContain("another");
});
