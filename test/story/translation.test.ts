import { expect, test } from "vitest";
import { Game, load, memoryFiles } from "../../src/index.ts";
import { book, take, texts } from "../helpers.ts";

const check = { rule: "test-luck" };
const files = memoryFiles({
  "b/s.json": JSON.stringify(
    book([
      {
        id: "a",
        text: "Luck ${LUCK}",
        choices: [{ id: "go", text: "Go", check, effects: [{ kind: "note", value: "A note" }], goto: "a" }],
      },
    ]),
  ),
  "b/locale/pt.properties":
    "\ufeffbook/passages/a/text = Sorte=${LUCK}\r\nbook/passages/a/choices/go=Ir\r\nrules/test-luck/label=Teste\r\nnotes/A_note=Uma nota",
  "b/locale/pt_BR.properties": "book/passages/a/choices/go = Vai\nbook/passages/a/text =",
});
const { program } = load("b", { files });

function played(language) {
  const game = new Game(program, { language });
  game.start();
  return take(game, "go");
}

test("a region falls back on its language, and that on the source", () => {
  const shown = (game) => [
    game.passage.text,
    game.choices()[0].text,
    game.events[1].roll.label,
    ...game.view().sheet.notes,
  ];
  expect(shown(played("pt-BR"))).toEqual(["Sorte=7", "Vai", "Teste", "Uma nota"]);
  expect(shown(played("pt"))).toEqual(["Sorte=7", "Ir", "Teste", "Uma nota"]);
  expect(shown(played("de"))).toEqual(["Luck 7", "Go", "Test of luck", "A note"]);
});

test("the state is the same in every language", () => expect(played("pt").hash()).toBe(played("").hash()));

test("after a change of language, undo shows no page in the old one", () => {
  const game = played("");
  game.setLanguage("pt");
  game.undo();
  expect([texts(game), game.view().page[0].passage.text]).toEqual([[], "Sorte=8"]);
});

test("an effect may change the language, and its command loses no event", () => {
  const run = (_, context) => {
    context.cue("chime");
    game.setLanguage("pt");
  };
  const { program } = load("b", { files, systems: [{ id: "own", effects: { speak: { run } } }] });
  const game = new Game(program);
  game.start();
  game.apply([{ kind: "speak" }, { kind: "goto", value: "a" }]);
  expect([game.events[0].id, texts(game)]).toEqual(["chime", ["Sorte=8"]]);
});
