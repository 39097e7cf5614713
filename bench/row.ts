/** One measurement. `met` says whether it reaches its `goal`. */
export interface Row {
  readonly measure: string;
  readonly value: number;
  readonly unit: string;
  readonly goal?: string;
  readonly met?: boolean;
}

export const atMost = (measure: string, value: number, unit: string, most: number): Row => ({
  measure,
  value,
  unit,
  goal: `≤ ${most}`,
  met: value <= most,
});

export const atLeast = (measure: string, value: number, unit: string, least: number): Row => ({
  measure,
  value,
  unit,
  goal: `≥ ${least}`,
  met: value >= least,
});
