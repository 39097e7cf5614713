import { type Dict, dict } from "../../kernel/value.ts";
import type { Job } from "../region/records.ts";
import type { Region } from "../region/region.ts";

/** It is stale once its job has another ticket, which is how a job is moved or called off. */
interface Entry {
  readonly job: Job;
  readonly ticket: number;
  next: Entry | undefined;
}

interface Hour {
  first: Entry | undefined;
  last: Entry;
}

/** The jobs of each hour, in the order of their tickets. Booking one and taking one both cost the same at any size. */
export class Calendar {
  private readonly hours: Dict<Hour> = dict();

  constructor(private readonly region: Region) {}

  /** Gives a record its next job, at least an hour ahead, in place of any that it had. */
  book(job: Job, inHours: number): void {
    const { region } = this;
    const { state } = region;
    region.set(state, "tickets", state.tickets + 1);
    region.set(job, "ticket", state.tickets);
    region.set(job, "due", state.now + Math.max(inHours, 1));
    this.enter(job);
  }

  enter(job: Job): void {
    const { region, hours } = this;
    const entry: Entry = { job, ticket: job.ticket, next: undefined };
    const hour = hours[job.due];
    if (hour === undefined) {
      region.set(hours, job.due as never, { first: entry, last: entry } as never);
    } else {
      region.set(hour.last, "next", entry);
      region.set(hour, "last", entry);
    }
  }

  /** Moves the clock to the next job that is due by the horizon and takes it; with none, to the horizon. */
  take(): Job | undefined {
    const { region, hours } = this;
    const { state } = region;
    for (;;) {
      const hour = hours[state.now];
      const entry = hour?.first;
      if (hour !== undefined && entry !== undefined) {
        if (entry.next === undefined) region.drop(hours, state.now);
        else region.set(hour, "first", entry.next);
        if (entry.job.ticket === entry.ticket) return entry.job;
      } else if (state.now < state.horizon) region.set(state, "now", state.now + 1);
      else return undefined;
    }
  }

  /** Whether the clock has reached the horizon with nothing left to do there. */
  get caughtUp(): boolean {
    const { state } = this.region;
    return state.now === state.horizon && this.hours[state.now] === undefined;
  }
}
