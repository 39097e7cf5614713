/** The part of GodotJS's `godot` module that the host calls. */
declare module "godot" {
  /** What Godot's arrays and packed arrays have in common. */
  export interface Sequence {
    size(): number;
    get(index: number): unknown;
  }

  export class GArray implements Sequence {
    size(): number;
    get(index: number): unknown;
    append(value: unknown): void;
    make_read_only(): void;
  }

  export class GDictionary {
    keys(): GArray;
    values(): GArray;
    make_read_only(): void;
  }

  export class PackedByteArray {
    size(): number;
    to_array_buffer(): ArrayBuffer;
  }

  export const PackedInt32Array: new () => Sequence;
  export const PackedInt64Array: new () => Sequence;
  export const PackedFloat32Array: new () => Sequence;
  export const PackedFloat64Array: new () => Sequence;
  export const PackedStringArray: new () => Sequence;

  export class Callable {
    call(...args: unknown[]): unknown;
  }

  export class RefCounted {
    /** Calls a method by name, which is the way to reach one written in GDScript. */
    call(method: string, ...args: unknown[]): unknown;
  }
}
