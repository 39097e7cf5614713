import { refusal } from "../../kernel/fault.ts";

/** A command's result. Unlike the library's it always has all three keys, as reading an absent key is an error in GDScript. */
export interface Answer {
  readonly ok: boolean;
  readonly code: string;
  readonly message: string;
}

export const DONE: Answer = Object.freeze({ ok: true, code: "", message: "" });

export function answer(result: { readonly ok: true } | Answer): Answer {
  return result.ok ? DONE : (result as Answer);
}

/** What `make` returns as a success, or the refusal that it throws. */
export function answering<T extends object>(make: () => T): Answer & Partial<T> {
  try {
    return { ...DONE, ...make() };
  } catch (error) {
    return refusal(error) as Answer & Partial<T>;
  }
}
