import { randomInt } from "node:crypto";
import { describe, expect, test } from "vitest";
import { Game, playReplay } from "../../src/index.ts";
import { add, book, open, play, programOf, take, texts, withChoice } from "../helpers.ts";

const dicey = (more) =>
  withChoice({ effects: [add("sum", "3d20")], check: { rule: "test", args: { attr: "SKILL" } } }, more);
const GO = { type: "choose", id: "go" };

describe("undo", () => {
  test("can be switched off", () =>
    expect(take(play(dicey({ undo: false })), "go").undo()).toMatchObject({ code: "undo-off" }));

  test("keeps the last 1,000 steps, as the logs keep their last entries", () => {
    const game = play(dicey());
    const hashes = [];
    for (let step = 0; step < 2500; step++) {
      if (step === 1500) hashes.push(game.hash());
      game.choose("go");
    }
    const { passage_history, roll_log, visits } = game.stateData();
    expect([passage_history.length, roll_log.length, visits.a]).toEqual([1000, 100, 2501]);
    let undone = 0;
    while (game.undo().ok) undone++;
    expect([undone, game.hash()]).toEqual([1000, hashes[0]]);
  });

  test("a new command ends what could be redone, and a refused one does not", () => {
    const game = take(play(dicey()), "go");
    game.undo();
    game.apply([add("x", 9007199254740991), add("x")]);
    expect(game.canRedo).toBe(true);
    expect(take(game, "leave").redo()).toMatchObject({ code: "nothing-to-redo" });
  });
});

test("listeners hear what changed, and only once it has applied", () => {
  const game = play(withChoice({ effects: [add("gold", 2), add("gold", 3), add("same", 0)] }));
  const heard = [];
  const stop = game.subscribe(({ changes }) => heard.push(changes));
  take(game, "go").undo();
  game.apply([add("gold", 9007199254740991), add("gold")]);
  game.redo();
  stop();
  game.undo();
  const change = (before, after) => [{ table: "vars", key: "gold", before, after }];
  expect(heard).toEqual([change(0, 5), change(5, 0), change(0, 5)]);
});

test("a host's effects are checked like a book's", () => {
  expect(play(dicey()).apply([{ kind: "attr", key: "SKIL", value: 1 }])).toMatchObject({
    code: "invalid-content",
    message: expect.stringContaining('Did you mean "SKILL"?'),
  });
});

describe("a submitted command", () => {
  test("runs once for its id, also after a save and a load", () => {
    let asked = 0;
    const dice = (sides) => ++asked && randomInt(1, sides + 1);
    const game = play(dicey(), { dice });
    const receipt = game.submit(GO, { id: "c1", revision: game.revision });
    const other = new Game(game.program, { dice });
    other.load(JSON.stringify(game.save()));
    expect([game.submit(GO, { id: "c1", revision: 1 }), other.submit(GO, { id: "c1" })]).toEqual([receipt, receipt]);
    expect([asked, receipt.rolls.length, other.hash(), other.revision]).toEqual([5, 1, game.hash(), 2]);
  });

  test("is in the save that a listener makes of it", () => {
    const game = play(dicey());
    const saves = [];
    game.subscribe(() => saves.push(game.save()));
    game.submit(GO, { id: "c1" });
    expect(saves.map(({ receipts }) => receipts.length)).toEqual([1]);
  });

  test("cannot apply effects unless the host vouches for it", () => {
    const game = play(dicey());
    const cheat = { type: "apply", effects: [add("gold", 99)] };
    expect([game.submit(cheat).code, game.submit(cheat, { trusted: true }).ok, game.state.vars.gold]).toEqual([
      "untrusted",
      true,
      99,
    ]);
  });

  test("is refused when stale, malformed or under another's id", () => {
    const game = play(dicey());
    game.submit(GO, { id: "c1" });
    const results = [
      game.submit(GO, { revision: 1 }),
      game.submit({ type: "undo" }),
      game.submit({ type: "act", id: "eat" }, { id: "c1" }),
    ];
    expect(results.map(({ code }) => code)).toEqual(["stale-revision", "unknown-command", "id-reused"]);
  });
});

describe("a replay", () => {
  const recorded = (options) => {
    const game = take(play(dicey({ sheet: null }), { record: true, ...options }), "go", "go");
    game.undo();
    game.act("eat");
    game.apply([add("gift", "1d4")]);
    return take(game, "go", "leave");
  };

  test.each([{ seed: 9 }, { dice: (sides) => randomInt(1, sides + 1) }])("reproduces the game, case %#", (options) => {
    const game = recorded(options);
    expect(playReplay(game.program, JSON.stringify(game.replay)).game.hash()).toBe(game.hash());
  });

  test("goes on with the host's dice", () => {
    const { program, replay } = recorded({ dice: () => 2 });
    const { game } = playReplay(program, { ...replay, steps: replay.steps.slice(0, 1) }, { dice: () => 1 });
    expect(take(game, "go").state.vars.sum).toBe(3);
  });

  test("goes on through a save, and can begin at one", () => {
    for (const record of [true, false]) {
      const other = new Game(programOf(dicey()), { record: true });
      other.load(JSON.stringify(take(play(dicey(), { record }), "go").save()));
      expect(playReplay(other.program, take(other, "go").replay).game.hash()).toBe(other.hash());
    }
  });

  test("names the first step at which an edited book diverges, and minds no rewording", () => {
    const { replay } = recorded({ seed: 9 });
    const edited = dicey({ sheet: null });
    edited.passages[0].text = "Reworded.";
    expect(playReplay(programOf(edited), replay).ok).toBe(true);
    edited.passages[0].choices[1].effects = [add("sum")];
    expect(playReplay(programOf(edited), replay)).toMatchObject({
      code: "diverged",
      step: 6,
      message: expect.stringContaining('"leave"'),
    });
  });
});

describe("a game's own system", () => {
  test("adds conditions and effects, whose data is saved and undone", () => {
    const fame = {
      id: "fame",
      initial: 0,
      conditions: { famous: { run: (_, { data }) => data > 0 } },
      effects: { boast: { run: ({ by }, context) => context.store(context.data + by) } },
    };
    const game = play(
      withChoice({ conditions: [{ kind: "not", of: { kind: "famous" } }], effects: [{ kind: "boast", by: 2 }] }),
      { systems: [fame] },
    );
    expect([open(take(game, "go")), game.stateData().systems]).toEqual([["leave"], { fame: 2 }]);
    game.undo();
    expect(open(game)).toEqual(["go", "leave"]);
  });

  test("joins the open command, which its failure takes back whole", () => {
    const results = [];
    const run = ({ fail }) => {
      results.push(game.apply([add("inner", "1d6")]).ok, game.choose("leave").code);
      if (fail) throw new Error("no");
    };
    const game = play(withChoice({ effects: [add("outer"), { kind: "hook", fail: true }] }), {
      systems: [{ id: "host", effects: { hook: { run } } }],
    });
    const hash = game.hash();
    expect(game.choose("go")).toMatchObject({ code: "callback-failed", message: expect.stringContaining('"host"') });
    expect([game.hash(), results]).toEqual([hash, [true, "busy"]]);
    game.apply([{ kind: "hook" }]);
    expect(game.state.vars.inner).toBeGreaterThan(0);
    game.undo();
    expect(game.hash()).toBe(hash);
  });

  test("can hold the story, offer choices of its own and send play elsewhere", () => {
    const riddle = {
      id: "riddle",
      initial: true,
      holds: ({ data }) => data,
      choices: ({ data }) =>
        data
          ? [
              { id: "solve", text: "Solve", command: "solve" },
              { id: "flee", text: "Flee", command: "flee" },
            ]
          : [],
      commands: {
        solve: { run: (_, context) => [context.store(false), context.say("Solved.")] },
        flee: { run: (_, context) => context.goto("out") },
      },
    };
    const game = play(
      book([
        { id: "a", goto: "end" },
        { id: "out", ending: {} },
      ]),
      { systems: [riddle] },
    );
    expect([open(game), game.actions()]).toEqual([["solve", "flee"], []]);
    expect(texts(take(game, "solve"))).toEqual(["Solved.", "The end."]);
    game.undo();
    expect(take(game, "flee").ending.id).toBe("out");
  });
});

test("a listener that declines changes takes them from no other, and ending a subscription twice does no harm", () => {
  const game = play(withChoice({ effects: [add("gold")] }));
  const [declining, wanting] = [[], []];
  game.subscribe(({ events, changes }) => declining.push([events.length, changes.length]), { changes: false });
  const stop = game.subscribe(() => {});
  stop();
  stop();
  take(game, "go");
  game.subscribe(({ changes }) => wanting.push(changes));
  take(game, "go");
  expect(declining[0]).toEqual([1, 0]);
  expect(wanting).toEqual([[{ table: "vars", key: "gold", before: 1, after: 2 }]]);
});

test("every listener hears a listener's command after the one that led to it", () => {
  const game = play(withChoice({}));
  const heard = [];
  game.subscribe(() => game.revision === 2 && game.submit({ type: "choose", id: "leave" }));
  game.subscribe(({ events }) => heard.push(events[0].passage.id));
  take(game, "go");
  expect(heard).toEqual(["a", "end"]);
});

test("a listener that throws leaves no update waiting", () => {
  const game = play(withChoice({}));
  const heard = [];
  const stop = game.subscribe(() => {
    game.choose("go");
    throw new Error("slip");
  });
  expect(() => game.choose("go")).toThrow("slip");
  stop();
  game.subscribe(({ events }) => heard.push(events[0].passage.id));
  take(game, "leave");
  expect(heard).toEqual(["end"]);
});

test("a change of language leaves the events that a host has kept", () => {
  const game = take(play(withChoice({})), "go");
  const kept = game.events;
  take(game, "go", "go").undo();
  game.setLanguage("fr");
  expect([game.redo().ok, game.events, game.undo().ok, game.undo().ok, game.events]).toEqual([
    true,
    [],
    true,
    true,
    [],
  ]);
  expect(kept).toMatchObject([{ type: "passage" }]);
});

test("half a command cannot be saved", () => {
  const systems = [{ id: "host", effects: { checkpoint: { run: () => game.save() } } }];
  const game = play(withChoice({ effects: [add("gold"), { kind: "checkpoint" }] }), { systems });
  expect(game.choose("go")).toMatchObject({ code: "busy", message: expect.stringContaining("cue") });
});
