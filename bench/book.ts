// Generates a gamebook of any length, as a scenario and as the same story in ink. All routes lead forward; one
// passage in five is a check, and the others have an effect on entry and four choices, three of them conditional.
import seedrandom from "seedrandom";

interface Twin {
  readonly json: object;
  readonly ink: string;
}

const WORDS = "moss cairn lamp ford slate heron wick barrow gorse rope tarn ember latch fen spire".split(" ");
const [COUNTERS, ITEMS, FLAGS, ENDINGS, REACH] = [20, 12, 20, 3, 8];

export function makeBook(length: number, seed = 1): { scenario: object; ink: string } {
  const random = seedrandom(String(seed));
  const below = (bound: number): number => Math.floor(random() * bound);
  const words = (count: number): string => Array.from({ length: count }, () => WORDS[below(WORDS.length)]).join(" ");
  const pick = (options: Twin[]): Twin => options[below(options.length)] as Twin;
  const names = (): [string, string, string] => [`v${below(COUNTERS)}`, `i${below(ITEMS)}`, `f${below(FLAGS)}`];

  function effect(): Twin {
    const [counter, item, flag] = names();
    const [gain, meal] = [1 + below(3), below(2) * 2 - 1];
    return pick([
      { json: { kind: "var", key: counter, op: "add", value: gain }, ink: `~ ${counter} += ${gain}` },
      { json: { kind: "item", key: item, op: "grant", value: 1 }, ink: `~ ${item} += 1` },
      { json: { kind: "flag", key: flag, value: true }, ink: `~ ${flag} = 1` },
      { json: { kind: "resource", key: "provisions", op: "add", value: meal }, ink: `~ provisions += ${meal}` },
    ]);
  }

  function condition(): Twin {
    const [counter, item, flag] = names();
    const least = 1 + below(3);
    const held = { kind: "item", key: item };
    const skilled = { kind: "attr", key: "SKILL", cmp: ">", value: 8 };
    return pick([
      { json: { kind: "var", key: counter, cmp: ">=", value: least }, ink: `${counter} >= ${least}` },
      { json: held, ink: `${item} >= 1` },
      { json: { kind: "not", of: { kind: "flag", key: flag } }, ink: `not (${flag} >= 1)` },
      { json: { kind: "any", of: [skilled, held] }, ink: `(SKILL > 8 or ${item} >= 1)` },
    ]);
  }

  function onward(from: number, distance = 1 + below(REACH)): Twin {
    const { json, ink } = effect();
    const goto = `p${Math.min(length - 1, from + distance)}`;
    return { json: { effects: [json], goto }, ink: `${ink}\n-> ${goto}` };
  }

  function choice(from: number, slot: number): Twin {
    const [text, way, gate] = [words(8), onward(from, slot === 0 ? 1 : undefined), slot > 0 && condition()];
    return {
      json: { id: `c${slot}`, text, ...(gate && { conditions: [gate.json] }), ...way.json },
      ink: `+ ${gate ? `{${gate.ink}} ` : ""}[${text}]\n${way.ink}`,
    };
  }

  function body(index: number): Twin {
    if (index >= length - ENDINGS) {
      return {
        json: { ending: { id: `end${length - index}`, kind: index % 2 ? "victory" : "defeat" } },
        ink: "-> END",
      };
    }
    if (index % 5 === 4) {
      const [success, failure] = [onward(index), onward(index)];
      return {
        json: {
          check: { rule: "test", args: { attr: "SKILL" }, outcomes: { success: success.json, failure: failure.json } },
        },
        ink: `{ RANDOM(1, 6) + RANDOM(1, 6) <= SKILL:\n${success.ink}\n- else:\n${failure.ink}\n}`,
      };
    }
    const entry = effect();
    const choices = [0, 1, 2, 3].map((slot) => choice(index, slot));
    return {
      json: { onEnter: [entry.json], choices: choices.map(({ json }) => json) },
      ink: [entry, ...choices].map(({ ink }) => ink).join("\n"),
    };
  }

  const passages = Array.from({ length }, (_, index): Twin => {
    const [title, text, { json, ink }] = [words(3), words(60), body(index)];
    return { json: { id: `p${index}`, title, text, ...json }, ink: `=== p${index} ===\n${text}\n${ink}` };
  });
  const declare = (letter: string, count: number): string[] =>
    Array.from({ length: count }, (_, index) => `VAR ${letter}${index} = 0`);
  const head = [
    "VAR SKILL = 9",
    "VAR provisions = 4",
    ...declare("v", COUNTERS),
    ...declare("i", ITEMS),
    ...declare("f", FLAGS),
    "-> p0",
  ];
  return {
    scenario: {
      id: `book-${length}`,
      name: "Generated book",
      ruleset: "ff-2d6",
      start: "p0",
      passages: passages.map(({ json }) => json),
    },
    ink: [...head, ...passages.map(({ ink }) => ink)].join("\n"),
  };
}
