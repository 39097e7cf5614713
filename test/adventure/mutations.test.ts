import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { nodeFiles } from "../../src/cli/node.ts";
import { Game, load } from "../../src/index.ts";
import { mutated } from "../mutate.ts";
import { step } from "../play/generated.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 120);
const CAMPAIGN = "data/campaigns/crown-of-embers.json";
const FIGHTS = "test/fixtures/saves/campaign.json";
const TRIAL = "data/scenarios/portable-trial.json";

test.each([
  [FIGHTS, FIGHTS],
  [CAMPAIGN, CAMPAIGN],
  ["data/characters/naomi-companion.json", CAMPAIGN],
  ["data/characters/sir-alden.json", CAMPAIGN],
  ["data/modules/whispering-vault.json", CAMPAIGN],
  ["data/adventures/goblin-toll.json", "data/adventures/goblin-toll.json"],
  ["data/modules/goblin-toll.json", "data/adventures/goblin-toll.json"],
  ["data/scenarios/thornwood-crypt.json", "data/scenarios/thornwood-crypt.json"],
  ["data/rulesets/ff-2d6.json", FIGHTS],
  ["data/rulesets/srd-d20.json", TRIAL],
  ["data/rulesets/pbta.json", TRIAL],
])(
  "with any one value of %s changed, %s is refused at a line, or plays and saves",
  { timeout: 600_000 },
  (changed, entry) => {
    const ruleset = changed.includes("rulesets") ? changed : undefined;
    fc.assert(
      fc.property(mutated(readFileSync(changed, "utf8")), (text) => {
        const files = { ...nodeFiles, read: (path) => (path === changed ? text : nodeFiles.read(path)) };
        const { ok, program, diagnostics } = load(entry, { files, ruleset });
        expect(diagnostics.filter(({ line, message }) => line < 1 || /\bundefined\b|\[object/.test(message))).toEqual(
          [],
        );
        expect(ok).toBe(diagnostics.every(({ severity }) => severity === "warning"));
        if (!program) return;
        const game = new Game(program);
        for (let pick = 0; pick < 10; pick++) {
          for (const { id } of game.view().choices) game.odds(id);
          step(game, pick);
        }
        const other = new Game(program);
        expect(other.load(JSON.stringify(game.save()))).toEqual({ ok: true });
        expect(other.hash()).toBe(game.hash());
      }),
      { seed: 11, numRuns: RUNS, endOnFailure: true },
    );
  },
);
