import type { State } from "../kernel/state.ts";

/** The id of the system that knows the scene. */
export const DIRECTOR = "scene";

export type Switch = { readonly scene: string; readonly speed: number; readonly hidden: boolean };

export type Place = {
  scene: string;
  /** The switch that has been asked for. */
  next: Switch | null;
  /** False where a game that honours `save_allowed` forbids saving. */
  saveAllowed: boolean;
};

export const NOWHERE: Place = { scene: "", next: null, saveAllowed: true };

export const placeOf = (state: State): Place => (state.systems[DIRECTOR] ?? NOWHERE) as Place;
