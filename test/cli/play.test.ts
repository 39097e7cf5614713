import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { add, book, play, take } from "../helpers.ts";
import { cli, folderWith } from "./run.ts";

const tale = book([
  {
    id: "a",
    text: "A cold door. ".repeat(20).trim(),
    choices: [
      {
        id: "knock",
        text: "Knock",
        check: {
          rule: "test-luck",
          outcomes: { _default: { text: "Nobody comes.", effects: [add("knocks", "1d6")] } },
        },
      },
      { id: "enter", text: "Enter", conditions: ["knocks > 0"], locked: "Knock first", goto: "end" },
    ],
  },
]);
const run = (args, input = "", files = {}) =>
  cli(folderWith({ "t.json": tale, ...files }), ["play", "t.json", ...args], input);

describe("play", { timeout: 30_000 }, () => {
  test("prints one JSON object, with the hash that the library gives", () => {
    const { status, json } = run(["--seed", "4", "--choices", "knock,enter", "--json"]);
    expect([status, json.hash]).toEqual([0, take(play(tale, { seed: 4 }), "knock", "enter").hash()]);
    expect(json).toMatchObject({
      status: "ended",
      passage: "end",
      choices: [],
      ending: { kind: "victory" },
      state: { passage_history: ["a", "end"] },
    });
  });

  test("takes given faces and actions, and lists every text", () => {
    const { json } = run(["--rolls", "1,2", "--rolls", "5", "--choices", "knock,eat", "--json"]);
    expect(json.transcript).toEqual([
      tale.passages[0].text,
      "Test of luck: 2d6 [1 2] = 3 ≤ LUCK 8 → Lucky",
      "Nobody comes.",
    ]);
    expect(json.state).toMatchObject({ vars: { knocks: 5 }, resources: { provisions: 3 } });
  });

  test("exits with 1 for a refused choice and with 2 for wrong usage", () => {
    expect(run(["--choices", "enter", "--json"])).toMatchObject({
      status: 1,
      json: { code: "choice-closed", choices: [{}, { available: false, reason: "Knock first" }] },
    });
    expect(run(["--rolls", "x", "--json"])).toMatchObject({ status: 2, json: { code: "usage" } });
  });

  test("resumes a save or a replay in another process with the same hash", () => {
    const folder = folderWith({ "t.json": tale });
    const hash = (...args) => cli(folder, ["play", "t.json", "--json", ...args]).json.hash;
    hash("--seed", "4", "--choices", "knock", "--save", "s.json", "--record", "r.json");
    const whole = take(play(tale, { seed: 4 }), "knock", "knock").hash();
    expect([hash("--load", "s.json", "--choices", "knock"), hash("--replay", "r.json", "--choices", "knock")]).toEqual([
      whole,
      whole,
    ]);
  });

  test("never saves over a file that is not a save", () => {
    const folder = folderWith({ "t.json": tale });
    expect(cli(folder, ["play", "t.json", "--choices", "knock", "--save", "t.json"]).status).toBe(1);
    expect(JSON.parse(readFileSync(join(folder, "t.json"), "utf8"))).toEqual(tale);
  });

  test("never records over a book that has steps, nor over a save", () => {
    const stairs = { ...tale, meta: { steps: [] } };
    const folder = folderWith({ "t.json": stairs });
    const record = (file) =>
      cli(folder, ["play", "t.json", "--choices", "knock", "--save", "s.json", "--record", file]);
    expect(["r.json", "r.json", "t.json", "s.json"].map((file) => record(file).status)).toEqual([0, 0, 1, 1]);
    expect(JSON.parse(readFileSync(join(folder, "t.json"), "utf8"))).toEqual(stairs);
  });

  test("plays on when the disk refuses a save", () => {
    const { stdout, status } = run([], `save ${"x".repeat(300)}\n1\n`);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/ENAMETOOLONG.*Nobody comes/s)]);
  });

  test("prompts with wrapped text, odds and reasons, and can undo, save and load", () => {
    const { stdout, status } = run(["--seed", "1"], "1\nsave mine\nundo\nsaves\nload mine\n2\n");
    expect([status, Math.max(...stdout.split("\n").map((line) => line.length)) <= 80]).toEqual([0, true]);
    expect(stdout).toMatch(
      /Knock \(Lucky 72\.2%, Unlucky 27\.8%\).*× {2}Enter \(Knock first\).*> undo.*LUCK 8\/8.*- mine .*> load mine.*LUCK 7\/8.*The end\./s,
    );
  });

  test("lets no text of a book command the terminal", () => {
    const files = {
      "t.json": book([{ id: "a", text: "\u001b[2J\u009b31m", choices: [{ id: "x\u0007", goto: "end" }] }]),
    };
    for (const args of [[], ["--json"]]) expect(run(args, "", files).stdout).not.toMatch(/[^\P{Cc}\n]/u);
  });
});

test("the command that solve prints replays its walkthrough, with its mods and a comma in an id", () => {
  const folder = folderWith({
    "t.json": book([{ id: "a", choices: [{ id: "yes,please", goto: "end" }] }]),
    "extra/m/manifest.json": {},
  });
  const { stdout } = cli(folder, ["solve", "t.json", "--mods", "extra", "--all-mods", "--sheet", "SKILL=9,LUCK=8"]);
  const [, command, trail] = /if-engine (play .*)\n.*\n {2}(.*)/.exec(stdout);
  expect(command).toBe("play t.json --mods extra --all-mods --sheet SKILL=9,LUCK=8");
  expect(cli(folder, `${command} ${trail} --json`.replaceAll("'", "").split(" ")).json.status).toBe("ended");
}, 30_000);

test("map refuses a format that it cannot write", () => {
  const { status, stderr } = cli(folderWith({ "t.json": tale }), ["map", "t.json", "--out", "t.png"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(".svg, .html or .dot")]);
});

test("check reports by file, line and column", () => {
  const folder = folderWith({ "good.json": tale, "bad.json": { ...tale, start: "b" } });
  expect(cli(folder, ["check", "good.json", "--json"])).toMatchObject({
    status: 0,
    json: { ok: true, diagnostics: [] },
  });
  expect(cli(folder, ["check", "bad.json", "--json"])).toMatchObject({
    status: 1,
    json: {
      ok: false,
      diagnostics: [{ severity: "error", code: "unknown-passage", file: "bad.json", line: 9, column: 12 }],
    },
  });
}, 30_000);

test("locale reports gaps by file and line, and adds what is missing after what is there", () => {
  const begun = "book/passages/a/text = Une porte.\r\nbook/passages/a/choices/knok = Frapper";
  const folder = folderWith({ "t.json": tale, "locale/fr.properties": begun });
  const gaps = () =>
    cli(folder, ["locale", "t.json", "--json"]).json.gaps.filter(
      ({ key }) => key.includes("/kno") && !key.includes("check"),
    );
  expect(gaps()).toMatchObject([
    { kind: "missing", file: "t.json", line: 17 },
    { kind: "unused", file: "locale/fr.properties", line: 2, message: expect.stringContaining("Did you mean") },
  ]);
  cli(folder, ["locale", "t.json", "--add", "fr"]);
  expect(readFileSync(join(folder, "locale/fr.properties"), "utf8").startsWith(`${begun}\r\n\r\n# Knock\r\n`)).toBe(
    true,
  );
  expect(gaps().map(({ kind }) => kind)).toEqual(["empty", "unused"]);
}, 30_000);
