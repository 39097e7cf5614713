/** Past any of these comes a quick refusal; the `KEPT_` ones are how much a game remembers. */
export const MAX_FILE_SIZE = 64 * 1024 * 1024;
export const MAX_NESTING = 64;
export const MAX_PASSAGES = 200_000;
export const MAX_EXPRESSION_DEPTH = 24;
export const MAX_EXPRESSION_NODES = 256;
export const MAX_DICE = 100;
export const MAX_SIDES = 100_000;
export const MAX_EXPLOSIONS = 10;
export const MAX_HOPS = 10_000;
export const MAX_CALL_DEPTH = 1_000;
export const MAX_ZIP_ENTRIES = 100_000;
export const MAX_ZIP_SIZE = 2 ** 31;
export const KEPT_PASSAGES = 1_000;
export const KEPT_ROLLS = 100;
export const KEPT_UNDO_STEPS = 1_000;
export const KEPT_RECEIPTS = 1_000;
