// What the page and the terminal say alike about a choice and a foe.
import type { Odds } from "../play/odds.ts";
import type { FightView } from "../play/view.ts";

/** Odds are found by trying a choice out, which a list of thousands would have to wait for. */
export const MOST_ODDS = 50;

export const oddsRemarks = (odds: Odds | undefined): string[] =>
  odds?.bands.map(({ label, chance }) => `${label} ${Number((chance * 100).toFixed(1))}%`) ?? [];

export const foeName = ({ name, index, count }: FightView): string =>
  count > 1 ? `${name} (${index + 1}/${count})` : name;

export const foeRemarks = ({ healthLabel, health, maxHealth, figures }: FightView): string[] => [
  `${healthLabel} ${health}/${maxHealth}`,
  ...figures.map(({ label, value }) => `${label} ${value}`),
];
