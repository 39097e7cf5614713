import { Bench } from "tinybench";

/** The median time of one call, in milliseconds. */
export function medianMs(run: () => void, time = 500): number {
  const [task] = new Bench({ time, iterations: 5, warmupIterations: 2, throws: true })
    .add("", run, { async: false })
    .runSync();
  return task?.result.state === "completed" ? task.result.latency.p50 : Number.NaN;
}
