import { Fault } from "../../kernel/fault.ts";
import { endTalk } from "../dialogue/conversation.ts";
import { DAY, YEAR_DAYS } from "../region/records.ts";
import type { Region } from "../region/region.ts";

/** How far ahead of the clock time may be asked for. */
export const MAX_AHEAD = 100 * YEAR_DAYS * DAY;

/** Asks for time to pass, which ends any conversation. The work is done by `runNextJob`, as soon or late as suits. */
export function passTime(region: Region, hours: number): void {
  const { state } = region;
  if (!Number.isInteger(hours) || hours < 0 || state.horizon + hours - state.now > MAX_AHEAD)
    throw new Fault("refused", `time passes in whole hours, at most ${MAX_AHEAD} ahead, not by ${hours}.`);
  if (hours === 0) return;
  endTalk(region);
  region.set(state, "horizon", state.horizon + hours);
}
