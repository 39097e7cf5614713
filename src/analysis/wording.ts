// Results in words, the same in the terminal and in the report.
import type { Program } from "../adventure/program.ts";
import { quote } from "../kernel/diagnostics.ts";
import type { Trail } from "./player.ts";
import type { Barrier } from "./solver/barriers.ts";
import type { Whereabouts } from "./solver/locks.ts";
import type { Solution } from "./solver/solve.ts";
import type { Limit } from "./solver/stepper.ts";

/** Drops the digits that rounding along the way has made meaningless. */
export const tidy = (chance: number): number => Math.min(1, Number(chance.toPrecision(12)));

/** Never rounds a possibility to 0% or an uncertainty to 100%. */
export function percent(chance: number): string {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  if (chance < 0.0001) return `${(chance * 100).toPrecision(2)}%`;
  return chance > 0.9999 ? ">99.99%" : `${(chance * 100).toFixed(2)}%`;
}

export function percentRange(least: number, most: number): string {
  return least === most ? percent(least) : `${percent(least)} to ${percent(most)}`;
}

/** A game of mods may have no rules to name. */
export function programWords({ name, ruleset }: Program): string {
  return ruleset.rules.length > 0 ? `${name} (${ruleset.id})` : name;
}

export function placeWords({ module, passage }: Whereabouts): string {
  return module === undefined ? passage : `${module}/${passage}`;
}

export const LIMIT_WORDS: Readonly<Record<Limit, string>> = {
  states: "the state limit was reached",
  stopped: "time ran out",
  dice: "one step has too many ways for its dice to fall",
  steps: "a loop of rolls may go on without the player for longer than play allows",
  system: "a system is not marked pure, or reads the passage history or the roll log",
  precision: "a large loop could not be worked out to full precision",
};

const MOST_NAMED = 10;
const MOST_BARRIERS = 3;

export function someOf(names: readonly string[]): string {
  return (
    names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "")
  );
}

/** Sentences, each after a space, that say where the ways to an ending break off. */
export function barrierWords(barriers: readonly Barrier[]): string {
  const sentences = barriers.map(({ module, from, to, kind, label }) => {
    const by = kind === "goto" ? "" : ` by the ${kind}${label === "" ? "" : ` ${quote(label)}`}`;
    return from === ""
      ? ` Play never comes to ${placeWords({ module, passage: to })}${by}.`
      : ` Play comes to ${placeWords({ module, passage: from })}, but never on to ${to}${by}.`;
  });
  return [...new Set(sentences)].slice(0, MOST_BARRIERS).join("");
}

/** All that the solver found amiss, each with the trail that shows it, if there is one. */
export function findingsOf({ softLocks, faults, endings, complete }: Solution): { words: string; trail?: Trail }[] {
  const locks = softLocks.map((lock) => {
    const { passages, closed, lastChance } = lock;
    const among = passages.length > 1 ? ` It is shut in ${someOf(passages)}.` : "";
    const shut = closed.length > 0 ? ` What stays closed: ${someOf(closed)}.` : "";
    const since = lastChance ? ` It could still have ended from ${placeWords(lastChance)}.` : "";
    return { words: `Soft lock at ${placeWords(lock)}: ${lock.message}${among}${shut}${since}`, trail: lock };
  });
  const missed = Object.entries(endings).filter(([, { walkthrough }]) => !walkthrough);
  return [
    ...locks,
    ...faults.map((fault) => ({
      words: `Fault at ${placeWords(fault)}, ${fault.code}: ${fault.message}`,
      trail: fault,
    })),
    ...missed.map(([id, { barriers }]) => ({
      words: complete
        ? `The ending ${id} cannot be reached.${barrierWords(barriers)}`
        : `No way to the ending ${id} was found.`,
    })),
  ];
}
