import type { Linker } from "./evaluate.ts";

/** A host's effects are linked too, and may all differ. */
const MOST_SHARED = 4_096;

/**
 * Links equal data once for each linker. A long book says the same few things again and again, and play is faster
 * for finding them in the processor's cache.
 */
export function sharing<Data, Linked>(make: (data: Data, linker: Linker) => Linked): typeof make {
  const made = new WeakMap<Linker, Map<string, Linked>>();
  return (data, linker) => {
    let known = made.get(linker);
    if (!known) {
      known = new Map();
      made.set(linker, known);
    }
    const text = JSON.stringify(data);
    const linked = known.get(text) ?? make(data, linker);
    if (known.size < MOST_SHARED) known.set(text, linked);
    return linked;
  };
}
