import { expect, test } from "vitest";
import { nodeFiles } from "../../src/cli/node.ts";
import { compile, decodeProgram, encodeProgram, formatDiagnostic, Game, load, memoryFiles } from "../../src/index.ts";
import { book, open, play, take, texts, withChoice } from "../helpers.ts";
import { sampleText } from "./fixtures.ts";

const { program } = load("data/worlds/bread-for-jajce.json", { files: nodeFiles });
const WIN = [
  "steward",
  "say:promise",
  "say:soon",
  "to_jezero",
  "buy",
  "to_jajce",
  "steward",
  "say:deliver",
  "say:leave",
  "feast",
];
const inJajce = { worldRef: "data/worlds/jajce" };
const files = nodeFiles;

function started(from = program, options = {}) {
  const game = new Game(from, { seed: 3, ...options });
  game.start();
  return game;
}

test("generated dialogue holds the story and appears as its choices", () => {
  const game = started();
  expect([game.state.systems.world, open(game).includes("feast")]).toEqual([undefined, false]);
  take(game, "steward");
  expect(texts(game).pop()).toMatch(/^Katarina: Jajce is running out of bread/);
  expect(open(game)).toEqual(["say:promise", "say:decline", "say:leave"]);
  take(game, ...WIN.slice(1));
  expect(game.ending.id).toBe("guest");
  expect(game.view().systems.world.journal).toMatchObject([{ status: "resolved", promise: "resolved" }]);
  expect([game.stateData().vars, game.stateData().flags]).toEqual([{}, {}]);
});

test("every step undoes and redoes, and playing it again after an undo gives the same world", () => {
  const game = started();
  const steps = ["wait", ...WIN.slice(0, 3), "wait", "wait", "wait", "wait", "farmer"];
  const hashes = [game.hash(), ...steps.map((id) => take(game, id).hash())];
  for (const hash of hashes.slice(0, -1).reverse()) expect([game.undo().ok, game.hash()]).toEqual([true, hash]);
  for (const hash of hashes.slice(1)) expect([game.redo().ok, game.hash()]).toEqual([true, hash]);
  for (const _ of steps.slice(2)) game.undo();
  expect(take(game, ...steps.slice(2)).hash()).toBe(hashes.at(-1));
});

test("a save at any step goes on to the same end, and shows the line in hand", () => {
  const { head, parts } = encodeProgram(program);
  const decoded = decodeProgram(head, (index) => parts[index]);
  let game = started();
  for (const id of WIN) {
    const next = new Game(decoded);
    expect(next.load(JSON.stringify(game.save()))).toEqual({ ok: true });
    if (id.startsWith("say:")) expect(next.view().page.at(-1).text).toMatch(/^Katarina: /);
    game = take(next, id);
  }
  expect(game.hash()).toBe(take(started(), ...WIN).hash());
});

test("the line in hand follows a change of language", () => {
  const game = take(started(), "steward");
  game.setLanguage("fr");
  expect(game.view().page.at(-1).text).toMatch(/^Katarina: Jajce va manquer de pain/);
  expect(game.choices()[0].text).toBe("Vous avez ma parole.");
});

test("a world's refusal refuses the whole choice", () => {
  const effects = [
    { kind: "world.advance", days: 2 },
    { kind: "world.talk", with: "mara" },
  ];
  const game = play(withChoice({ effects }, inJajce), { files });
  const before = game.hash();
  expect(game.choose("go")).toEqual({ ok: false, code: "refused", message: "That is too far away." });
  expect(game.hash()).toBe(before);
});

test("a journey of several routes is over by the next page, and a host can give commands", () => {
  const game = play(withChoice({ effects: [{ kind: "world.act", action: "travel", target: "varcar" }] }, inJajce), {
    files,
  });
  expect(take(game, "go").view().systems.world).toMatchObject({ hour: 15, player: { at: "varcar" } });
  expect(game.command("world.act", { action: "attack", site: "wolves" })).toEqual({ ok: true });
  expect(game.test({ kind: "world", test: "health", of: "varcar-wolves", cmp: "<", value: 14 })).toBe(true);
  expect(game.command("world.talk", { with: "borca" }).message).toContain('Did you mean "borka"?');
});

function inEdited(pack, choice) {
  const files = memoryFiles({
    "world.json": JSON.stringify({ ...JSON.parse(sampleText("world")), ...pack }),
    "rules.json": sampleText("rules"),
  });
  return play(withChoice(choice, { worldRef: "world.json" }), { files });
}

test("a journey asks its tests once, and is refused whole if a later route is", () => {
  const journey = { kind: "world.act", action: "travel", target: "varcar", when: [{ test: "at", place: "jajce" }] };
  expect(take(inEdited({}, { effects: [journey] }), "go").view().systems.world.player.at).toBe("varcar");
  const toll = { id: "travel", name: "Travel", range: "route", cost: { dinar: 200 }, effects: [{ effect: "travel" }] };
  const game = inEdited({ actions: [toll] }, { effects: [journey] });
  const before = game.hash();
  expect([game.choose("go").message, game.hash()]).toEqual(["There is not enough to pay with.", before]);
});

test("a reply that sets out on a route is off the road by the next page", () => {
  const options = [{ id: "off", text: "Off I go.", action: "travel", target: "jezero" }];
  const intents = [{ id: "errand", priority: 99, text: "Go to Jezero.", options }];
  const game = inEdited({ intents }, { effects: [{ kind: "world.talk", with: "radoje" }] });
  expect(take(game, "go", "say:off").view().systems.world).toMatchObject({ hour: 6, player: { at: "jezero" } });
});

test("texts and expressions read the world's numbers, and mistakes in them are located", () => {
  const choice = { text: "Day ${world:day}: ${world:lacking.jajce.shortage + 1}, ${world:'health.varcar-wolves'}" };
  const game = play(withChoice({ ...choice, conditions: ["world:stock.player.dinar == 260"] }, inJajce), { files });
  expect(game.choices()[0].text).toBe("Day 1: 87, 14");
  const problems = (text) => compile(JSON.stringify(withChoice({ text }, inJajce), null, 1), { files }).diagnostics;
  for (const [text, words] of [
    ["${world:stock.jajce.gran}", 'Did you mean "grain"?'],
    ["${world:stok}", 'Did you mean "stock"?'],
    ["${world:stock.jajce}", '"good" is missing'],
    ["${world:day.jajce}", 'no key "jajce"'],
  ])
    expect(problems(text)).toMatchObject([
      { message: expect.stringContaining(words), path: "passages[0].choices[0].text" },
    ]);
});

test("a campaign carries its world from module to module", () => {
  const chapter = (id, onEnter) => ({
    id,
    kind: "module",
    scenario: book([{ id: "a", onEnter, choices: [{ id: "on", goto: "end" }] }], { id }),
  });
  const modules = [
    chapter("one", [{ kind: "world.advance", days: 2 }]),
    chapter("two", [{ kind: "world.advance", days: 3 }]),
  ];
  const campaign = { id: "c", type: "campaign", ...inJajce, modules: modules.map((module) => ({ module })) };
  const game = take(play(campaign, { files }), "on");
  game.start();
  expect(game.view().systems.world.day).toBe(6);
});

test("a book's mistakes about its world are located before play", () => {
  const choice = {
    conditions: [{ kind: "world", test: "stock", of: "jajc", good: "grain" }],
    effects: [
      { kind: "world.act", action: "by" },
      { kind: "world.advance" },
      { kind: "world.advance", days: 365, hours: 1 },
    ],
  };
  const lines = (more) =>
    compile(JSON.stringify(withChoice(choice, more), null, 1), { files, file: "b.json" }).diagnostics.map(
      formatDiagnostic,
    );
  expect(lines(inJajce)).toEqual([
    expect.stringMatching(/^b.json:\d+:\d+ error unknown-reference: .*Did you mean "jajce"/),
    expect.stringMatching(/no action "by". Did you mean "buy"/),
    expect.stringMatching(/"hours" is missing, or else "days"/),
    expect.stringMatching(/at most 365 days/),
  ]);
  expect(lines({ worldRef: "nowhere" })).toEqual([expect.stringMatching(/missing-file: there is no pack "nowhere"/)]);
});
