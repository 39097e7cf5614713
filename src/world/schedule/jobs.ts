import { personTurn, siteTurn } from "../actions/behaviour.ts";
import { retireFact } from "../facts/history.ts";
import type { Job } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { settlementDay } from "../settlements/day.ts";
import { commitmentDue } from "../situations/commitments.ts";
import { situationDue } from "../situations/situations.ts";
import { groupTurn } from "../travel/groups.ts";

/** Every job ends by booking its record's next one, or by removing the record. */
function run(region: Region, job: Job): void {
  if (job.family === "people") personTurn(region, job);
  else if (job.family === "settlements") settlementDay(region, job);
  else if (job.family === "facts") retireFact(region, job);
  else if (job.family === "sites") siteTurn(region, job);
  else if (job.family === "groups") groupTurn(region, job);
  else if (job.family === "situations") situationDue(region, job);
  else if (job.family === "commitments") commitmentDue(region, job);
}

/** Runs the next job that is due by the horizon, and says whether there was one. */
export function runNextJob(region: Region): boolean {
  const job = region.calendar.take();
  if (job !== undefined) run(region, job);
  return job !== undefined;
}
