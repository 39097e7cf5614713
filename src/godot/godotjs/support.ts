import type { GArray, GDictionary, RefCounted, Sequence } from "godot";

/**
 * The steps that GodotJS would get wrong, done in GDScript by `if_godotjs_support.gd`. GodotJS turns some strings
 * into StringNames, rounds very negative ints, and keeps an object alive until its wrapper is collected.
 */
export interface Support {
  /** Appends `padded` without its first character, which shields a leading U+FEFF from Godot's decoder. */
  append_text(list: GArray, padded: string): void;
  append_handle(list: GArray, id: number): void;
  make_dictionary(keys: GArray, values: GArray): GDictionary;
  /** The name of an item's Godot type. */
  type_at(list: Sequence, index: number): string;
  /** An item as `str` prints it. */
  text_at(list: Sequence, index: number): string;
  /** An item's handle id, or 0 if it is not a handle. */
  handle_at(list: Sequence, index: number): number;
  /** A handle that JavaScript takes out of a list itself is never freed, so such a list is read with `handle_at`. */
  has_object(list: GArray): boolean;
  /** An item, which is a Callable, in a box that is emptied before Godot unloads its scripts. */
  box_at(list: Sequence, index: number): RefCounted;
  append_unboxed(list: GArray, box: RefCounted): void;
  /** The result in a list of one, or an empty list if the boxed Callable cannot be called. */
  call_back(box: RefCounted, args: GArray): GArray;
}

/** Gives the GDScript object's methods their types. */
export function supportFrom(object: RefCounted): Support {
  return new Proxy({} as Support, { get: (_, method: string) => object.call.bind(object, method) });
}
