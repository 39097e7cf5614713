// The language of the book and of the page's own words. "" is the book as written.
import { fallbacksOf } from "../../story/locale.ts";
import type { Words } from "../words.ts";
import { payload, program } from "./book.ts";
import { type Child, h } from "./dom.ts";
import { store, stored } from "./storage.ts";

const CHOICE = "language";
const RIGHT_TO_LEFT = /^(ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)\b/;

const words = new Map(payload.words);
const own = payload.ownLanguage ?? "en";

/** What the book has for a reader of this language, if anything. */
function serving(wanted: string): string | undefined {
  const tags = fallbacksOf(wanted).reverse();
  const best = tags.find((tag) => words.has(tag) || fallbacksOf(own).includes(tag));
  return best === undefined || words.has(best) ? best : "";
}

const wishes = [stored(CHOICE), payload.language, ...navigator.languages];
let current = wishes.flatMap((wish) => (typeof wish === "string" ? (serving(wish) ?? []) : []))[0] ?? "";

export const language = (): string => current;

export const say = (word: keyof Words, detail: string | number = ""): string =>
  (words.get(current) as Words)[word].replace("{}", () => String(detail));

export function markLanguage(element: HTMLElement): void {
  element.lang = current || own;
  element.dir = RIGHT_TO_LEFT.test(element.lang) ? "rtl" : "ltr";
}

/** As its own readers call it. */
function nameOf(tag: string): string {
  try {
    return new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  } catch {
    // A file's name can make a tag that no standard allows.
    return tag;
  }
}

export function languageMenu(changed: () => void): Child {
  const tags = [...program.locales.keys()];
  if (tags.length === 0) return undefined;
  const original = payload.ownLanguage && !tags.includes(own) ? nameOf(own) : say("original");
  const options = ["", ...tags].map((tag) => h("option", { value: tag }, tag ? nameOf(tag) : original));
  const select = h("select", { "aria-label": say("language") }, options);
  select.value = current;
  select.addEventListener("change", () => {
    current = select.value;
    store(CHOICE, current);
    changed();
  });
  return select;
}
