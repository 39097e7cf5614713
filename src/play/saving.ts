import { diceToHex } from "../kernel/random.ts";
import { emptyState } from "../kernel/state.ts";
import { fitSave } from "../save/fit.ts";
import { SAVE_VERSION, type Save, type SavedPlay } from "../save/format.ts";
import { stateData } from "../save/write.ts";
import type { Session } from "./session.ts";

export function saveSession(session: Session): SavedPlay {
  const { program, module, state, longTerm, seed } = session;
  const live = module && !(longTerm && state.ending);
  return {
    saveVersion: SAVE_VERSION,
    saveKind: longTerm ? "campaign" : "oneoff",
    ruleset: program.ruleset.id,
    longTerm: longTerm ?? null,
    shortTerm: live
      ? { moduleId: module.id, seed, dice_state: diceToHex(state.dice), state: stateData(state, program.ruleset) }
      : null,
  };
}

/** Puts a save in place of the session's state, through the journal, so that a fault can still take it back. */
export function loadSession(session: Session, save: Save): void {
  const fitted = fitSave(save, session.program);
  session.set(session, "longTerm", fitted.longTerm);
  session.set(session, "module", fitted.session?.module);
  session.set(session, "state", fitted.session?.state ?? emptyState(session.state.dice));
  session.set(session, "seed", save.shortTerm?.seed ?? session.seed);
  session.refresh();
  session.resume();
}
