export interface Progress {
  readonly stage: "exploring" | "solving" | "playing";
  /** States or runs. While exploring, `total` counts the states found so far, and grows. */
  readonly done: number;
  readonly total: number;
}

/** Long work in short slices. The core has no clock, so the host decides how long to go on, and when to give up. */
export interface Job<Result> {
  readonly progress: Progress;
  /** Does one slice. Returns the result once there is one. */
  advance(): Result | undefined;
  /** Asks for a result from what has been done so far. It still takes calls of `advance` to get there. */
  stop(): void;
}

/** A computation that yields between slices. */
export type Work<Result = void> = Generator<void, Result, void>;

/** What a job's work is told, and tells. */
export interface Control {
  progress: Progress;
  stopped: boolean;
}

export function job<Result>(stage: Progress["stage"], begin: (control: Control) => Work<Result>): Job<Result> {
  const control: Control = { progress: { stage, done: 0, total: 0 }, stopped: false };
  const work = begin(control);
  let result: Result | undefined;
  return {
    get progress() {
      return control.progress;
    },
    advance() {
      result ??= work.next().value as Result | undefined;
      return result;
    },
    stop() {
      control.stopped = true;
    },
  };
}

/** Runs a job to its end. `between` is called after each slice, and may stop it. */
export function finish<Result>(running: Job<Result>, between?: (running: Job<Result>) => void): Result {
  for (;;) {
    const result = running.advance();
    if (result !== undefined) return result;
    between?.(running);
  }
}

/** Does all of some work at once. */
export function complete<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
