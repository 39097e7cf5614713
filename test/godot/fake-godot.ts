// Stands in for GodotJS's `godot` module and for if_godotjs_support.gd, with the quirks that the host works around.
// On the Godot side an int is a bigint and a float is a number.
import type { Support } from "../../src/godot/godotjs/support.ts";

export class StringName {
  constructor(readonly text: string) {}
}

export class Handle {
  constructor(readonly id: number) {}
}

export class Vector2 {}

/** What GodotJS makes of a JavaScript value. */
function toVariant(value: unknown): unknown {
  if (typeof value === "number") return Object.is(value | 0, value) ? BigInt(value) : value;
  if (typeof value === "string") return new StringName(value);
  if (value instanceof ArrayBuffer) return new PackedByteArray([...new Uint8Array(value)]);
  if (value instanceof GArray || value instanceof GDictionary || value instanceof Callable) return value;
  if (Object(value) === value) throw new Error("GodotJS cannot pass a JavaScript object");
  return value;
}

/** What GodotJS makes of a Godot value. Only positive ints become BigInts. */
function fromVariant(value: unknown): unknown {
  if (typeof value === "bigint") return value > Number.MAX_SAFE_INTEGER ? value : Number(value);
  return value instanceof StringName ? value.text : value;
}

class Sequence {
  constructor(readonly items: unknown[] = []) {}
  size = () => this.items.length;
  get = (index: number) => fromVariant(this.items[index]);
}

export class PackedInt32Array extends Sequence {}
export class PackedInt64Array extends Sequence {}
export class PackedFloat32Array extends Sequence {}
export class PackedFloat64Array extends Sequence {}
export class PackedStringArray extends Sequence {}

export class PackedByteArray extends Sequence {
  to_array_buffer = () => new Uint8Array(this.items as number[]).buffer;
}

export class GArray extends Sequence {
  readOnly = false;
  append(value: unknown): void {
    this.items.push(toVariant(value));
  }
  make_read_only(): void {
    this.readOnly = true;
  }
}

export class GDictionary {
  readOnly = false;
  constructor(readonly entries: [unknown, unknown][]) {}
  keys = () => new GArray(this.entries.map(([key]) => key));
  values = () => new GArray(this.entries.map(([, value]) => value));
  make_read_only(): void {
    this.readOnly = true;
  }
}

export class Callable {
  /** Without `run`, a Callable whose object was freed. */
  constructor(readonly run?: (...args: unknown[]) => unknown) {}
}

export class RefCounted {
  call(method: string, ...args: unknown[]): unknown {
    return Reflect.apply(Reflect.get(this, method), this, args);
  }
}

function typeName(value: unknown): string {
  if (typeof value === "object") return String(value?.constructor.name);
  return typeof value === "bigint" ? "int" : "float";
}

export class FakeSupport extends RefCounted implements Record<keyof Support, unknown> {
  append_text = (list: GArray, padded: string) => list.items.push(padded.slice(1));
  append_handle = (list: GArray, id: number) => list.items.push(new Handle(id));
  make_dictionary = (keys: GArray, values: GArray) =>
    new GDictionary(keys.items.map((key, index) => [key, values.items[index]]));
  type_at = (list: Sequence, index: number) => typeName(list.items[index]);
  text_at = (list: Sequence, index: number) => String(list.items[index]);
  handle_at = ({ items }: Sequence, index: number) => (items[index] instanceof Handle ? items[index].id : 0);
  has_object = ({ items }: GArray) => items.some((item) => item instanceof Handle);
  box_at = (list: Sequence, index: number) => [list.items[index]];
  append_unboxed = (list: GArray, [callable]: [Callable]) => list.items.push(callable);
  call_back = ([{ run }]: [Callable], args: GArray) => new GArray(run ? [run(...args.items)] : []);
}
