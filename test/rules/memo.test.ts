import { expect, test } from "vitest";
import { Game } from "../../src/index.ts";
import { Machine } from "../../src/kernel/machine.ts";
import { diceFromHex, SeededDice } from "../../src/kernel/random.ts";
import { emptyState } from "../../src/kernel/state.ts";
import { resolverOf } from "../../src/rules/memo.ts";
import { Resolver } from "../../src/rules/resolve.ts";
import { add, programOf, take, withChoice } from "../helpers.ts";

test.each([
  { rule: "test", args: { attr: "SKILL", _targetDelta: "variable:x" } },
  { rule: "attack-round", args: { skill: "variable:x" } },
  { expression: "3d4kh2 - 1d8 + SKILL", target: "1d6 + variable:x" },
  { expression: "2d4! + variable:x", target: 5 },
])("remembered records of %j are those worked out afresh", (check) => {
  const { roll } = programOf(withChoice({ check })).modules[0].book.passages.get("a").choices[0].check;
  const linker = { systems: [] };
  const [remembered, fresh] = [resolverOf(roll, linker), new Resolver(roll, linker)].map((resolver) => {
    const machine = new Machine(emptyState(diceFromHex("9e3779b97f4a7c15f39cc0605cedc834")), new SeededDice());
    return Array.from({ length: 900 }, (_, index) => {
      machine.state.attributes.SKILL = 7 + (index % 2);
      machine.state.vars.x = [0, -32, -33, 31, 32][index % 5];
      return resolver.resolve(machine);
    });
  });
  expect(remembered).toEqual(fresh);
});

test("a sliver of a number is not remembered as 0", () => {
  const check = { rule: "test", args: { attr: "SKILL", _targetDelta: "variable:x" } };
  const program = programOf(withChoice({ check }));
  const [sliver, zero] = [0.1 + 0.2 - 0.3, 0].map((value) => {
    const game = new Game(program, { seed: 1 });
    game.apply([add("x", value)]);
    game.start();
    return take(game, "go").stateData().last_check.targets[1].value;
  });
  expect([sliver, zero]).toEqual([0.1 + 0.2 - 0.3, 0]);
});
