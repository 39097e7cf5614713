type Column = Uint8Array | Int32Array | Uint32Array | Float64Array;

/** The same numbers with room for at least `size`. */
export function grown<T extends Column>(column: T, size: number): T {
  if (size <= column.length) return column;
  const larger = new (column.constructor as new (length: number) => T)(Math.ceil(size * 1.4));
  larger.set(column);
  return larger;
}

/**
 * Gives each distinct list of whole numbers an id, counted from 0. The lists lie end to end, seven bits to a byte,
 * which takes a tenth of the memory of a `Map` of strings.
 */
export class StateTable {
  count = 0;
  private bytes = new Uint8Array(1024);
  /** Where each list begins, and so where the one before it ends. */
  private starts = new Uint32Array(64);
  /** Open addressing, in pairs of a hash and an id + 1. */
  private slots = new Int32Array(128);
  private cursor = 0;

  /** The bytes taken so far. */
  get size(): number {
    return this.bytes.byteLength + this.starts.byteLength + this.slots.byteLength;
  }

  /** The id of the first `length` of `codes`, which are below 2³¹. It is new if it equals `count` before the call. */
  intern(codes: Int32Array, length: number): number {
    const start = this.starts[this.count] as number;
    if (start + 5 * length > this.bytes.length) this.bytes = grown(this.bytes, start + 5 * length);
    const { bytes, slots, starts } = this;
    let end = start;
    let hash = 0;
    for (let index = 0; index < length; index++) {
      let code = codes[index] as number;
      hash = Math.imul(hash ^ code, 0x9e3779b1);
      hash ^= hash >>> 15;
      for (; code > 127; code >>>= 7) bytes[end++] = code | 128;
      bytes[end++] = code;
    }
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const id = (slots[slot + 1] as number) - 1;
      let at = starts[id] as number;
      if ((starts[id + 1] as number) - at !== end - start) continue;
      let own = start;
      while (own < end && bytes[own] === bytes[at++]) own++;
      if (own === end) return id;
    }
    slots[slot] = hash;
    slots[slot + 1] = ++this.count;
    if (this.count === starts.length) this.starts = grown(starts, this.count + 1);
    this.starts[this.count] = end;
    if (this.count * 3 > slots.length) this.spread();
    return this.count - 1;
  }

  /** The first number of a list. `next` then gives the others in turn. */
  first(id: number): number {
    this.cursor = this.starts[id] as number;
    return this.next();
  }

  next(): number {
    let code = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.cursor++] as number;
      code |= (byte & 127) << shift;
      if (byte < 128) return code;
    }
  }

  private spread(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 2;
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] === 0) continue;
      let slot = (old[at] as number) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[at] as number;
      slots[slot + 1] = old[at + 1] as number;
    }
    this.slots = slots;
  }
}

/** Numbers values in the order that they are first seen. */
export class Numbering<T> {
  readonly values: T[] = [];
  private readonly numbers = new Map<T, number>();

  of(value: T): number {
    let number = this.numbers.get(value);
    if (number === undefined) {
      number = this.values.push(value) - 1;
      this.numbers.set(value, number);
    }
    return number;
  }
}
