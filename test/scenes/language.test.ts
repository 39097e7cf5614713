import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { base, begin, entities, load, mod, playing, script, shown } from "./helpers.ts";

describe("syntax", () => {
  test.each([
    ['text "a \\"b\\" c"', 'a "b" c'],
    ['TEXT "key=value" WAIT=true', "key=value"],
    ['text "-> :x # y"', "-> :x # y"],
    ["text two bare words", "two bare words"],
    ['text "C:\\temp\\"', "C:\\temp\\"],
    ['  text\t"Привет, 世界"  ', "Привет, 世界"],
    ['text"tight"', "tight"],
  ])("%s shows %s", (line, text) => expect(shown(line)).toEqual([text]));

  test("text fills nothing in, and says so", () => {
    const play = begin(base({ main: script('text "${x} stays"') }), { expected: ["ignored-command"] });
    expect(play.go().said()).toEqual(["${x} stays"]);
  });

  test("a byte-order mark, CRLF, comments and front matter change nothing", () => {
    const clean = script('select "Q"\noption "A" -> :a\noption "B" -> :b\n:a\ntext "a"\n:b\ntext "b"');
    const noisy = `\ufeff# top\n---\n${clean.replace(/\noption/g, "\n\n  # why\noption")}`.replace(/\n/g, " \r\n");
    const hashes = [clean, noisy].map((main) => begin(base({ main })).go("a").game.hash());
    expect(hashes[1]).toBe(hashes[0]);
  });

  test.each(["-> :far", "->:far", "-> far", "goto=far", "goto=:far", ":far", "goto=near -> :far"])(
    "an option's target may be written %s",
    (target) => {
      const player = begin(base({ main: script(`select ""\noption "Go" ${target}\n:far\ntext "far"`) }));
      expect(player.go("far").said()).toEqual(["far"]);
    },
  );

  test.each(["goto :b", "goto -> :b", "goto target=b", "GOTO b"])("%s jumps", (jump) => {
    expect(shown(`when "false" -> :a\n${jump}\n:a\ntext "a"\n:b\ntext "b"`)).toEqual(["b"]);
  });

  test("an include is played in place, and its mistakes are located in its own file", () => {
    const files = { main: script('text "1"\n${ common/two.txt }\ntext "3"'), "common/two.txt": 'text "2"' };
    expect(begin(base(files)).go().said()).toEqual(["1", "2", "3"]);
    expect(load(base({ ...files, "common/two.txt": "\ngoto :x" })).lines).toEqual([
      'mods/base/common/two.txt:2:6 error unknown-label: no label "x".',
    ]);
  });

  test("any text at all is played or reported, and never throws", () => {
    const words = [
      ...["text", "ptext", "select", "option", "goto", "when", "call", "return", "end", "set", "add", "let", "give"],
      ...["check", "encounter", "enemy", "ending", "apply", "light_set", "delay", "action", "switch_scene", "title"],
      ...["animation", "note", "constructor", "__proto__", ":a", ":", "->", '"', '"x"', '""', "a", "=", "k=", "if=a"],
      ...["key=k", "win=:a", "skill=1", "test", "attr=SKILL", "1d6", "-1", "[", "]", "{}", "${", "${a}", "start", "("],
    ];
    const line = fc.array(fc.constantFrom(...words), { maxLength: 4 }).map((tokens) => tokens.join(" "));
    const property = fc.property(fc.array(line, { maxLength: 4 }), (lines) => {
      const { program, diagnostics } = load(base({ main: script(`:a\n${lines.join("\n")}`, "ruleset: ff-2d6") }));
      for (const found of diagnostics) expect(found.line).toBeGreaterThan(0);
      if (program) playing(program).game.start();
      else expect(diagnostics.map(({ severity }) => severity)).toContain("error");
    });
    fc.assert(property, { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 400) });
  });
});

describe("dialogue", () => {
  test("going past a line is a command that can be undone", () => {
    const { game } = begin(base({ main: script('text "one" first=a/b hide_color=true\nset x 1\ntext "two"') }));
    game.start();
    expect(game.passage).toMatchObject({ text: "one", kind: "line", first: "a/b", hide_color: true });
    expect(game.choices()).toMatchObject([{ id: "continue", advance: true }]);
    game.choose("continue");
    expect([game.passage.text, game.state.flags.x]).toEqual(["two", 1]);
    game.undo();
    expect([game.passage.text, game.state.flags.x]).toEqual(["one", undefined]);
  });

  test("a line with wait=false is shown with the next", () => {
    const player = begin(base({ main: script('text "one" wait=false\ntext "two"\ntext "three"') }));
    player.game.start();
    expect(player.said()).toEqual(["one", "two"]);
  });

  test("options can be hidden, locked and spent, and with none open play goes on below", () => {
    const main = script(`:top
select "?"
option "Once" once=true -> :top
option "Hidden" if="seen" -> :x
option "Locked" if="seen" locked="Not with \${gold} gold." -> :y
text "below"
end
:x
:y
set seen true
set gold 1`);
    const player = begin(base({ main })).go();
    expect(player.game.view().choices).toMatchObject([
      { id: "top", available: true },
      { id: "y", available: false, reason: "Not with ? gold." },
    ]);
    expect(player.go("top").said()).toEqual(["?", "?", "below"]);
  });

  test("options that share a label all stay on offer, and the first that is shown has the label as its id", () => {
    const menu = 'select ""\noption "A" if="a" -> :x\noption "B" -> :x\n:x';
    const offered = (value) =>
      begin(base({ main: script(`set a ${value}\n${menu}`) }))
        .go()
        .game.choices()
        .map(({ id, text }) => `${id} ${text}`);
    expect([offered(true), offered(false)]).toEqual([["x A", "x~2 B"], ["x B"]]);
  });

  test("a call returns, and an end inside it ends the script", () => {
    expect(shown('call :s\ntext "mid"\ncall :s\ntext "last"\nend\n:s\ntext "sub"\nreturn').join()).toBe(
      "sub,mid,sub,last",
    );
    const { game } = begin(base({ main: script('call :s\ntext "never"\n:s\nend') })).go();
    expect(game.state.stack).toEqual([]);
  });

  test("a loop without a wait is refused", () => {
    const { game } = begin(base({ main: script(":a\ngoto :a") }));
    expect(game.start()).toMatchObject({ code: "endless-loop", message: expect.stringContaining("main:a") });
  });
});

describe("variables and conditions", () => {
  const quests = entities("quest", { Id: "Q" });
  const setUp = `set n "3"
set yes "true"
flag raised
set word open
set door-code 007
set half=0.5
set spaced = two words
give food/bread 2
action quest.set_status quest_id=Q status=progress
action quest.set_data_status quest_id=Q level=4
action quest.add_tag quest_id=Q tag=t
when "false" -> :later
goto :test
:later
set never 1
action quest.add_tag quest_id=Q tag=u
:test`;
  const holds = (condition) => {
    const main = script(`${setUp}\nwhen ${JSON.stringify(condition)} -> :yes\nend\n:yes\ntext "yes"`);
    return (
      begin(base({ main, "q.json": quests }))
        .go()
        .said().length > 0
    );
  };

  test.each([
    ...["n == 3", 'n == "3"', "n >= 3 && n < 4", "n - 1 == 2", "n-1 == 2", "half > 0.25", 'door-code == "007"'],
    ...["yes", 'yes == "true"', "yes == TRUE", "raised", "word == 'open'", "word == open", "spaced == 'two words'"],
    ...["!never", "never == 0", "never < 1", 'never == "false"', 'never == ""', "never != 2"],
    ...["item('food/bread')", "item(food/bread, 2)", "item('food/bread') == 2", "inventory:'food/bread' > 1"],
    ...['Q.hasTag("t")', "Q.notHasTag('u')", "Q.IsActive", "Q.isactive()", "Q.Status == 1", "Q.Status == Progress"],
    ...["Q.DataStatus >= 4", "quest:Q == 'active'", '!Q.hasTag("u") && (false || Q.Status < 2)'],
  ])("%s holds, and its negation does not", (condition) => {
    expect([holds(condition), holds(`!(${condition})`)]).toEqual([true, false]);
  });

  test("ptext fills in what set, let and add wrote", () => {
    const body =
      'set who "Ada L"\nadd n 2\nadd n -5\nlet m n + 10\nptext "${who} ${n} ${m} ${later} $${who}"\nset later 1';
    expect(shown(body)).toEqual(["Ada L -3 7 ? ${who}"]);
  });

  test("take stops at none, and __proto__ is an ordinary name", () => {
    expect(shown("give a 2\ntake a 5\nset __proto__ 4\nptext \"${item('a')} ${__proto__}\"")).toEqual(["0 4"]);
  });

  test("an action's parameters do not outlive it", () => {
    const main = script('action quest.add_tag quest_id=Q tag=t\nptext "${tag}"\nset tag 1');
    expect(
      begin(base({ main, "q.json": quests }))
        .go()
        .said(),
    ).toEqual(["?"]);
  });
});

describe("gamebook commands", () => {
  const rolled = (body, faces, ...ids) => {
    const rest = [...faces];
    const sheet = { SKILL: 8, STAMINA: 4, LUCK: 8 };
    return begin(base({ main: script(body, "ruleset: ff-2d6") }), { sheet, dice: () => rest.shift() }).go(...ids);
  };

  test.each([
    "check test attr=SKILL failure=:bad",
    "check test attr=SKILL success=:good else=:bad",
    'check "14 - 2d6" target=6 failure=:bad',
    "check skill-test attribute=prowess difficulty=standard failure=:bad",
  ])("%s routes by its band", (check) => {
    const body = `${check}\n:good\nending good\n:bad\nending bad`;
    expect([rolled(body, [3, 4]), rolled(body, [5, 5])].map(({ game }) => game.ending.id)).toEqual(["good", "bad"]);
  });

  test("a fight is won, lost or escaped", () => {
    const body =
      'encounter escape=:fled\nenemy "Rat" skill=8 stamina=2\nending won kind=victory "Won"\n:fled\nending fled';
    expect(rolled(body, [6, 6, 1, 1], "attack").game.ending).toEqual({ id: "won", kind: "victory", label: "Won" });
    expect(rolled(body, [], "escape").game.ending.id).toBe("fled");
    expect(rolled(body, [1, 1, 6, 6, 1, 1, 6, 6], "attack", "attack", "accept").game.ending.id).toBe("defeat");
  });

  test("the sheet is changed within its bounds, and apply takes any effect", () => {
    const body =
      'add STAMINA -1d6\nadd SKILL 5\nnote "Seen"\napply {"kind": "codeword",\n "key": "owl"}\nptext "${STAMINA} ${SKILL}"';
    const player = rolled(body, [3]);
    expect(player.said()).toEqual(["Seen", "1 8"]);
    expect(player.game.view().sheet).toMatchObject({ notes: ["Seen"], codewords: [{ id: "owl" }] });
  });

  test("a game without a ruleset has no sheet", () => {
    expect(
      begin(base({ main: script("") }))
        .go()
        .game.view(),
    ).toMatchObject({ sheet: { stats: [] }, actions: [] });
  });
});

describe("translation", () => {
  const main = script(`set n 2
ptext "\${n} cats" key=cats
title "Title" key=title
text key=only
text "only"
select "Plain"
option "Go" key=go -> :a
:a`);
  const tree = {
    ...base({ main, "locale/en.properties": "only = From the file" }),
    ...mod(
      "fr",
      { depends: ["base"] },
      { "locale/scenarios_fr.properties": "cats = ${n} chats\ntitle = Titre\ngo = Va" },
    ),
  };

  test("a language falls back from its region, and then to the source text", () => {
    const player = begin(tree, { language: "fr-CA" }).go();
    expect(player.said()).toEqual(["2 chats", "Titre", "From the file", "From the file", "Plain"]);
    expect(player.game.choices()[0].text).toBe("Va");
    expect(player.game.hash()).toBe(begin(tree).go().game.hash());
  });

  test("a text without a key can be translated by the key that is made for it", () => {
    const [key] = [...load(tree).translation.texts].find(([, { source }]) => source === "Plain");
    const translated = { ...tree, "mods/fr/locale/fr.properties": `${key} = Simple` };
    expect(begin(translated, { language: "fr" }).go().game.passage.text).toBe("Simple");
  });
});
