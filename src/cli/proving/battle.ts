import type { Program } from "../../adventure/program.ts";
import { type BattleOptions, simulateBattle } from "../../analysis/battles.ts";
import { finish } from "../../analysis/job.ts";
import { interval } from "../../analysis/simulate.ts";
import { percent } from "../../analysis/wording.ts";
import { plural } from "../../kernel/words.ts";
import { DONE, print, printJson, safe } from "../terminal.ts";
import { ProgressLine } from "./figures.ts";

export function runBattles(program: Program, options: BattleOptions, json: boolean | undefined): number {
  const began = performance.now();
  const line = new ProgressLine();
  const odds = finish(simulateBattle(program, options), ({ progress: { done, total } }) =>
    line.draw(done / total, () => plural(done, "battle")),
  );
  line.clear();
  const { runs, victories, defeats, escapes, unfinished, winRate, rounds, healthLeft } = odds;
  const range = interval(victories, runs);
  if (json) printJson({ ...odds, interval: range, seconds: (performance.now() - began) / 1000 });
  else {
    print(
      safe(
        `${plural(runs, "battle")} against ${options.enemies.join(", ")}: ${percent(winRate)} won (95% interval ${range.map(percent).join(" to ")}).`,
      ),
    );
    print(`Lost ${defeats}, escaped ${escapes}, unfinished ${unfinished}.`);
    print(
      `A battle takes ${rounds.toFixed(1)} rounds on average, and a victory leaves ${percent(healthLeft)} of the party's health.`,
    );
  }
  return DONE;
}
