import {
  Callable,
  GArray,
  GDictionary,
  PackedByteArray,
  PackedFloat32Array,
  PackedFloat64Array,
  PackedInt32Array,
  PackedInt64Array,
  PackedStringArray,
  type RefCounted,
  type Sequence,
} from "godot";
import type { Support } from "./support.ts";

const MAX_DEPTH = 128;
const SEQUENCES = [
  GArray,
  PackedInt32Array,
  PackedInt64Array,
  PackedFloat32Array,
  PackedFloat64Array,
  PackedStringArray,
];

/** NUL and unpaired surrogates, which a Godot String cannot hold. */
const UNREPRESENTABLE = /[\0\ud800-\udfff]/gu;

function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new RangeError(`the value is cyclic or nested more than ${MAX_DEPTH} deep`);
}

function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** GodotJS makes an int only of a 32-bit number or a BigInt. */
function godotNumber(value: number): number | bigint {
  if ((value | 0) === value) return value | 0;
  return Number.isInteger(value) && value >= -(2 ** 63) && value < 2 ** 63 ? BigInt(value) : value;
}

/**
 * Converts values by the rules of docs/bridge.md. A value is always read from, or appended to, a Godot array,
 * because that is the only way in which GodotJS lets it cross unchanged.
 */
export class Converter {
  private readonly targets = new Map<number, object>();
  private readonly frozen = new WeakMap<object, GArray | GDictionary>();
  private readonly boxedCallables = new WeakMap<object, RefCounted>();
  private lastId = 0;

  constructor(private readonly support: Support) {}

  /** What a handle stands for. */
  target(id: number): object | undefined {
    return this.targets.get(id);
  }

  release(id: number): void {
    this.targets.delete(id);
  }

  /** The JavaScript values of all the items of a Godot list. */
  readAll(list: Sequence, depth = 0): unknown[] {
    const mayHoldHandles = list instanceof GArray && this.support.has_object(list);
    return Array.from({ length: list.size() }, (_, index) => {
      const target = mayHoldHandles ? this.target(this.support.handle_at(list, index)) : undefined;
      checkDepth(depth);
      return target ?? this.read(list, index, depth);
    });
  }

  /** Appends a JavaScript value to a Godot array. Returns whether it is immutable data throughout. */
  append(list: GArray, value: unknown, depth = 0): boolean {
    checkDepth(depth);
    switch (typeof value) {
      case "string":
        this.support.append_text(list, ` ${value.replace(UNREPRESENTABLE, "\ufffd")}`);
        return true;
      case "number":
        list.append(godotNumber(value));
        return true;
      case "bigint":
        if (BigInt.asIntN(64, value) !== value) throw new RangeError("the BigInt does not fit in a Godot int");
        list.append(value);
        return true;
      case "symbol":
        throw new TypeError("a symbol cannot be a Godot value");
      default:
        if (Object(value) === value) return this.appendObject(list, value as object, depth);
        list.append(value ?? null);
        return true;
    }
  }

  private appendObject(list: GArray, value: object, depth: number): boolean {
    if (Array.isArray(value) || isPlain(value)) return this.appendContainer(list, value, depth);
    const box = this.boxedCallables.get(value);
    if (value instanceof Uint8Array) {
      list.append(new Uint8Array(value).buffer);
    } else if (box) {
      this.support.append_unboxed(list, box);
    } else {
      this.targets.set(++this.lastId, value);
      this.support.append_handle(list, this.lastId);
    }
    return false;
  }

  private appendContainer(list: GArray, value: object, depth: number): boolean {
    const known = this.frozen.get(value);
    if (known) {
      list.append(known);
      return true;
    }
    const entries = Array.isArray(value) ? undefined : Object.entries(value).filter(([, item]) => item !== undefined);
    const items = new GArray();
    let shareable = true;
    for (const item of entries?.map((entry) => entry[1]) ?? (value as unknown[])) {
      if (!this.append(items, item, depth + 1)) shareable = false;
    }
    let container: GArray | GDictionary = items;
    if (entries) {
      const keys = new GArray();
      for (const [key] of entries) this.append(keys, key);
      container = this.support.make_dictionary(keys, items);
    }
    list.append(container);
    if (!Object.isFrozen(value)) return false;
    container.make_read_only();
    if (shareable) this.frozen.set(value, container);
    return shareable;
  }

  private read(list: Sequence, index: number, depth: number): unknown {
    const value = list.get(index);
    if (typeof value === "number" && value < Number.MIN_SAFE_INTEGER && this.support.type_at(list, index) === "int") {
      return BigInt(this.support.text_at(list, index));
    }
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof GDictionary) return this.readDictionary(value, depth);
    if (value instanceof Callable) return this.readCallable(this.support.box_at(list, index));
    if (value instanceof PackedByteArray) return new Uint8Array(value.to_array_buffer());
    if (SEQUENCES.some((type) => value instanceof type)) return this.readAll(value as Sequence, depth + 1);
    throw new TypeError(`a Godot ${this.support.type_at(list, index)} cannot be a JavaScript value`);
  }

  private readDictionary(dictionary: GDictionary, depth: number): object {
    const keys = dictionary.keys();
    const values = this.readAll(dictionary.values(), depth + 1);
    // Unlike assignment, fromEntries makes "__proto__" an ordinary key.
    return Object.fromEntries(values.map((value, index) => [this.readKey(keys, index), value]));
  }

  private readKey(keys: GArray, index: number): string {
    const key = keys.get(index);
    if (typeof key === "string") return key;
    const type = this.support.type_at(keys, index);
    if (type !== "int") throw new TypeError(`a Godot ${type} cannot be a JavaScript key`);
    return this.support.text_at(keys, index);
  }

  private readCallable(box: RefCounted): (...args: unknown[]) => unknown {
    const call = (...args: unknown[]) => {
      const list = new GArray();
      for (const arg of args) this.append(list, arg);
      const returned = this.support.call_back(box, list);
      if (returned.size() > 0) return this.readAll(returned)[0];
      throw new TypeError("the Callable is no longer valid, or does not take these arguments");
    };
    this.boxedCallables.set(call, box);
    return call;
  }
}
