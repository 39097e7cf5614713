// The browser's storage, which throws where it is switched off or full.
import { program } from "./book.ts";

const keyOf = (name: string): string => `if-engine/${program.id}/${name}`;

export function stored(name: string): string | null {
  try {
    return localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

/** Returns whether it was kept. */
export function store(name: string, text: string): boolean {
  try {
    localStorage.setItem(keyOf(name), text);
    return true;
  } catch {
    return false;
  }
}
