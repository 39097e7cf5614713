import { quote } from "../kernel/diagnostics.ts";
import type { Refusal, RefusalCode } from "../kernel/fault.ts";
import { hint } from "../kernel/suggest.ts";
import type { Session } from "./session.ts";

export const refuse = (code: RefusalCode, message: string): Refusal => ({ ok: false, code, message });

export const BUSY = Object.freeze(refuse("busy", "another command is under way."));

/** Why nothing can be done now, if that is so. */
export function notInPlay({ state, longTerm }: Session): Refusal | undefined {
  if (state.ending === null && state.passage !== "") return undefined;
  if (longTerm?.status === "active") return refuse("not-started", "the next module has not been started.");
  return longTerm || state.ending
    ? refuse("ended", "the story has ended.")
    : refuse("not-started", "the story has not been started.");
}

export function whyClosed(session: Session, what: "choice" | "action", id: string): Refusal {
  const early = session.busy ? BUSY : notInPlay(session);
  if (early) return early;
  const { state, node, story } = session;
  const offer = what === "choice" ? session.offered() : session.actions();
  const menu =
    what === "action" ? story.actions : ((state.fight !== null && node.fight?.foes[state.fight]) || node).menu;
  const shown = offer.shown.find((choice) => choice.id === id);
  if (shown || menu.has(id)) {
    return refuse(`${what}-closed`, `the ${what} ${quote(id)} is not open${shown?.reason ? `: ${shown.reason}` : "."}`);
  }
  const open = offer.open.map((choice) => choice.id);
  return refuse(
    `unknown-${what}`,
    `no ${what} ${quote(String(id))} at ${quote(state.passage)}.${hint(String(id), open)}`,
  );
}
