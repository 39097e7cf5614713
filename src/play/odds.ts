import { Fault } from "../kernel/fault.ts";
import { translate } from "../kernel/vocabulary/render.ts";
import { bandChances } from "../rules/odds.ts";
import type { Resolver } from "../rules/resolve.ts";
import type { Session } from "./session.ts";

/** The exact chances of the check that a choice leads to, each from 0 to 1. */
export interface Odds {
  readonly label: string;
  /** The chance of any band that counts as success. */
  readonly success: number;
  readonly bands: readonly { readonly id: string; readonly label: string; readonly chance: number }[];
}

/** Ends a rehearsal. */
class Reached {
  constructor(readonly odds: Odds | undefined) {}
}

const NO_DICE = {
  roll(): never {
    throw new Reached(undefined);
  },
};

function oddsOf(resolver: Resolver, session: Session): Odds | undefined {
  const { linker } = session.story;
  const chances = [...(bandChances(resolver, session) ?? [])].filter(([, chance]) => chance > 0);
  if (chances.length === 0) return undefined;
  return {
    label: translate(resolver.roll.label, linker),
    success: chances.reduce((sum, [band, chance]) => sum + (band.success ? chance : 0), 0),
    bands: chances.map(([band, chance]) => ({ id: band.id, label: translate(band.label, linker), chance })),
  };
}

/** Plays a choice as far as its first check, and takes it all back. Dice that come before the check leave no odds. */
export function choiceOdds(session: Session, id: string): Odds | undefined {
  const { top, dice, events, stirred, offer: known } = session;
  const offer = session.offered();
  if (!offer.steps[id] || session.busy) return undefined;
  Object.assign(session, { events: [], dice: NO_DICE, rehearsing: true });
  session.oracle = (resolver) => {
    throw new Reached(oddsOf(resolver, session));
  };
  try {
    session.choose(offer, id);
    return undefined;
  } catch (error) {
    if (error instanceof Reached) return error.odds;
    if (error instanceof Fault) return undefined;
    throw error;
  } finally {
    session.revert(top);
    Object.assign(session, { events, dice, stirred, rehearsing: false, oracle: undefined, offer: known });
  }
}
