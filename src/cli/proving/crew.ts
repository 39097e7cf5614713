// Shares runs out among the cores. Each worker is this same command, which opens the content for itself.

import { setImmediate } from "node:timers/promises";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { complete } from "../../analysis/job.ts";
import { addTally, emptyTally, type Runner, type Tally } from "../../analysis/runs.ts";
import { figure, plural } from "../../kernel/words.ts";
import { ProgressLine } from "./figures.ts";

/** A worker takes about this long to start, so a shorter job is done without any. */
const WORTH_HELP_MS = 300;

export interface CrewOptions {
  readonly runs: number;
  /** How many threads play, this one included. */
  readonly workers: number;
}

/** Takes the next batch off the shared counter and plays it, if there is one. */
function playBatch(runner: Runner, runs: number, counter: Int32Array): Tally | undefined {
  const { abreast } = runner;
  const size = abreast * Math.ceil(Math.min(2000, runs / 200) / abreast);
  const from = Atomics.add(counter, 0, 1) * size;
  if (from >= runs) return undefined;
  const tally = emptyTally();
  complete(runner.play(from, Math.min(runs, from + size), tally));
  return tally;
}

/** A worker's whole life. */
export function help(runner: Runner, runs: number): void {
  for (let tally = playBatch(runner, runs, workerData); tally; tally = playBatch(runner, runs, workerData)) {
    parentPort?.postMessage(tally);
  }
}

export async function playTogether(runner: Runner, { runs, workers }: CrewOptions): Promise<Tally> {
  const began = performance.now();
  const counter = new Int32Array(new SharedArrayBuffer(4));
  const total = emptyTally();
  const line = new ProgressLine();
  const crew: Worker[] = [];
  const done = new Promise<void>((resolve, reject) => {
    const add = (tally: Tally): void => {
      addTally(total, tally);
      line.draw(total.runs / runs, () => `${figure(total.runs)} of ${plural(runs, "run")}`);
      if (total.runs === runs) resolve();
    };
    const lead = async (): Promise<void> => {
      for (let tally = playBatch(runner, runs, counter); tally; tally = playBatch(runner, runs, counter)) {
        add(tally);
        const spent = performance.now() - began;
        const long = spent > WORTH_HELP_MS / 3 && (spent / total.runs) * (runs - total.runs) > WORTH_HELP_MS;
        while (long && crew.length < workers - 1) {
          const worker = new Worker(new URL(import.meta.url), { argv: process.argv.slice(2), workerData: counter });
          crew.push(worker.on("message", add).on("error", reject));
        }
        await setImmediate();
      }
    };
    lead().catch(reject);
  });
  try {
    await done;
  } finally {
    line.clear();
    await Promise.all(crew.map((worker) => worker.terminate()));
  }
  return total;
}
