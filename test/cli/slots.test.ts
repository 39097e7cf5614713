import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { SaveSlots } from "../../src/cli/node.ts";
import { add, book, play, take, withChoice } from "../helpers.ts";
import { folderWith } from "./run.ts";

vi.mock("node:fs", { spy: true });

test("slots have previews and any name, and a damaged one says so", () => {
  const slots = new SaveSlots(folderWith({ "torn.save.json": '{"saveKind": "one' }));
  slots.save(
    "../a: 100%",
    play(book([{ id: "a", title: "Gate", text: "It\nrains.", choices: [{ id: "x", goto: "end" }] }])),
  );
  expect(slots.list()).toMatchObject([
    { name: "../a: 100%", preview: { book: "book", title: "Gate", text: "It rains.", status: "playing" } },
    { name: "torn", code: "save-damaged" },
  ]);
});

test("on a disk that ignores case, one slot does not replace another", () => {
  const slots = new SaveSlots(folderWith());
  const game = play(withChoice({}));
  expect([slots.save("Alice", game).ok, slots.save("Alice", game).ok]).toEqual([true, true]);
  vi.mocked(fs.existsSync).mockReturnValueOnce(true);
  expect(slots.save("alice", game)).toMatchObject({ ok: false, message: expect.stringContaining("only in case") });
});

test("a write that fails half way leaves the previous save whole", () => {
  const slots = new SaveSlots(folderWith());
  const game = play(withChoice({ effects: [add("n")] }));
  const hash = game.hash();
  slots.save("one", game);
  vi.mocked(fs.writeFileSync).mockImplementationOnce((file, text) => {
    fs.writeSync(file, text.slice(0, 50));
    expect(JSON.parse(fs.readFileSync(join(slots.folder, "one.save.json"), "utf8")).revision).toBe(1);
    throw new Error("disk full");
  });
  expect(() => slots.save("one", take(game, "go"))).toThrow("disk full");
  expect([slots.load("one", game), game.hash(), fs.readdirSync(slots.folder)]).toEqual([
    { ok: true },
    hash,
    ["one.save.json"],
  ]);
});
