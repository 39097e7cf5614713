import { type Position, quote } from "../../kernel/diagnostics.ts";
import { canonicalJson } from "../../kernel/hash.ts";
import type { Focus, Path, Source } from "../../kernel/source.ts";
import { Spot } from "../../kernel/spot.ts";
import { hint } from "../../kernel/suggest.ts";
import { dict, isObject } from "../../kernel/value.ts";
import { field, keyIn } from "../spelling.ts";
import { fold } from "../version.ts";

const OPERATIONS = ["add", "remove", "set"];
const SUFFIX = /^(.+)\$([a-z]+)$/i;

/** The key that tells the objects of a list apart: `Id`, or else the first that ends in it. */
export function identityOf(value: unknown): string | undefined {
  if (!isObject(value)) return undefined;
  return keyIn(value, "Id") ?? Object.keys(value).find((key) => /[a-z\d](Id|ID)$|_[iI][dD]$/.test(key));
}

const fingerprint = (value: unknown): string => canonicalJson([value]);

interface PatchOptions {
  /** The folded keys that say what the patch is for. */
  readonly skipped?: readonly string[];
  /** What a bare key does to a list. */
  readonly lists?: "set" | "add";
  /** A patch for many targets will not find what it removes in each. */
  readonly isWild?: boolean;
}

/** A value under patches, which remembers where each of its parts was written. */
export class Draft {
  /** Of an object, the keys that were touched, by their folded form; one that was removed has no draft. */
  private changes: Map<string, { readonly key: string; readonly draft?: Draft }> | undefined;
  private list: Draft[] | undefined;

  constructor(
    readonly at: Spot,
    /** What stood here before it was overwritten. */
    readonly previous?: Draft,
  ) {}

  get value(): unknown {
    if (this.list) return this.list.map((item) => item.value);
    if (!this.changes) return this.at.value;
    const value = dict(this.at.value as Record<string, unknown>);
    for (const { key, draft } of this.changes.values()) {
      if (draft) value[key] = draft.value;
      else delete value[key];
    }
    return value;
  }

  /** The result, in which every part is located where it was last set. */
  spot(): Spot {
    if (!this.list && !this.changes) return this.at;
    const source: Source = { file: this.at.source.file, value: this.value, locate: this.locate.bind(this) };
    return new Spot(source, this.at.log);
  }

  /** One part, only to be looked at. */
  peek(key: string | number): Draft | undefined {
    if (typeof key === "number") {
      const { value, source, log } = this.at;
      if (this.list || !Array.isArray(value)) return this.list?.[key];
      return key in value ? new Draft(new Spot(source, log, value[key], this.at, key)) : undefined;
    }
    const change = this.changes?.get(fold(key));
    if (change) return change.draft;
    const written = isObject(this.at.value) ? keyIn(this.at.value, key) : undefined;
    return written === undefined ? undefined : new Draft(this.at.at(written));
  }

  /** One part of an object, to be changed. */
  open(key: string): Draft | undefined {
    const draft = this.peek(key);
    if (draft) this.put(key, draft);
    return draft;
  }

  /** The items of a list, to be changed. */
  items(): Draft[] {
    if (!Array.isArray(this.at.value)) return [];
    this.list ??= this.at.items().map((item) => new Draft(item));
    return this.list;
  }

  patch(patch: Spot, { skipped = [], lists = "set", isWild = false }: PatchOptions = {}): void {
    for (const [written, at] of patch.entries()) {
      if (skipped.includes(fold(written))) continue;
      const [, key = written, suffix = Array.isArray(at.value) ? lists : "set"] =
        (written.includes("$") && SUFFIX.exec(written)) || [];
      if (/^\$|\./.test(key)) this.checkKey(key, at);
      if (!at.given) this.checkNull(key, written, at);
      if (fold(suffix) === "add") this.add(key, at, isWild);
      else if (fold(suffix) === "remove") this.removeFrom(key, at, isWild);
      else if (fold(suffix) === "set") this.put(key, new Draft(at, this.peek(key)));
      else {
        const message = `${quote(`$${suffix}`)} is no operation, so this is a key like any other.`;
        at.pointing("key").report("suspect-key", `${message}${hint(suffix, OPERATIONS)}`);
        this.put(written, new Draft(at, this.peek(written)));
      }
    }
  }

  /** Takes a key out of an object. */
  drop(key: string): void {
    this.put(key, undefined);
  }

  /** Other tools' ways to write a patch would only make a new key here. */
  private checkKey(key: string, at: Spot): void {
    const [head = "", ...rest] = key.split(".");
    const warn = (advice: string): void =>
      at.pointing("key").report("suspect-key", `${quote(key)} is a key like any other. ${advice}`);
    if (key.startsWith("$") && OPERATIONS.includes(fold(key.slice(1))))
      warn(`An operation follows the name of what it changes, as in ${quote(`Actions${key}`)}.`);
    else if (rest.length > 0 && this.peek(head) && !this.peek(key))
      warn(`To change a part of ${quote(head)}, put that part in ${quote(`${head}$add`)}.`);
  }

  /** Tools write `null` for a field that was left blank, so only `$set` shows that a value is meant to go. */
  private checkNull(key: string, written: string, at: Spot): void {
    if (key === written && this.peek(key)?.at.given) {
      const advice = `Leave the key out to keep it, or write ${quote(`${key}$set`)} if that is meant.`;
      at.report("suspect-value", `null erases the earlier ${quote(key)}, so its default counts. ${advice}`);
    } else if (/\$(add|remove)$/i.test(written)) at.report("unused-patch", `${quote(written)} does nothing with null.`);
  }

  private locate(path: Path, focus: Focus): Position {
    const [key, ...rest] = path;
    const part = key !== undefined && (this.list || this.changes) ? this.peek(key) : undefined;
    if (part) return part.locate(rest, focus);
    return this.at.source.locate([...this.at.path, ...(this.list || this.changes ? [] : path)], focus);
  }

  private put(key: string, draft: Draft | undefined): void {
    this.changes ??= new Map();
    const spelt = this.changes.get(fold(key))?.key ?? keyIn(this.at.value as Record<string, unknown>, key) ?? key;
    this.changes.set(fold(key), { key: spelt, draft });
  }

  private add(key: string, at: Spot, isWild: boolean): void {
    let target = this.open(key);
    if (!target?.at.given) {
      target = new Draft(at.holding(isObject(at.value) && !identityOf(at.value) ? {} : []), target);
      this.put(key, target);
    }
    if (Array.isArray(target.at.value)) target.append(at, isWild);
    else if (isObject(target.at.value)) target.patch(at, { isWild });
    else
      at.pointing("key").report(
        "bad-patch",
        `${quote(key)} is not a list or an object, so nothing can be added to it.`,
      );
  }

  /** Finds the items that have the identity of an incoming one. */
  private matcher(): (incoming: Spot) => Draft[] | undefined {
    const list = this.items();
    const shared = identityOf(list.find(({ at }) => isObject(at.value))?.at.value);
    const indexes = new Map<string, Map<unknown, Draft[]>>();
    let indexed = list.length;
    return (incoming) => {
      const bare = !isObject(incoming.value);
      const key = shared !== undefined && (bare || field(incoming, shared).given) ? shared : identityOf(incoming.value);
      if (key === undefined) return undefined;
      const enter = (index: Map<unknown, Draft[]>, name: string, from: number): void => {
        for (const item of list.slice(from)) {
          const id = item.peek(name)?.at.value;
          index.set(id, [...(index.get(id) ?? []), item]);
        }
      };
      for (const [name, index] of indexes) enter(index, name, indexed);
      indexed = list.length;
      if (!indexes.has(key)) enter(indexes.set(key, new Map()).get(key) as Map<unknown, Draft[]>, key, 0);
      return indexes.get(key)?.get(bare ? incoming.value : field(incoming, key).value) ?? [];
    };
  }

  private append(at: Spot, isWild: boolean): void {
    const matching = this.matcher();
    for (const item of at.oneOrMany()) {
      const [same] = (isObject(item.value) && matching(item)) || [];
      const identity = identityOf(same?.at.value);
      // The identity only says which item is meant, and stays where it was first written.
      const skipped = identity === undefined || identity !== identityOf(item.value) ? [] : [fold(identity)];
      if (same) same.patch(item, { skipped, isWild });
      else if (isObject(item.value) && Object.keys(item.value).some((key) => SUFFIX.test(key))) {
        const fresh = new Draft(item.holding({}));
        fresh.patch(item, { isWild });
        this.items().push(fresh);
      } else this.items().push(new Draft(item));
    }
  }

  private removeFrom(key: string, at: Spot, isWild: boolean): void {
    const absent = this.open(key)?.remove(at) ?? at.oneOrMany();
    for (const item of isWild ? [] : absent)
      item.report("unused-patch", `${quote(key)} has no ${JSON.stringify(item.value)} to remove.`);
  }

  /** Gives the items of `at` that were not there. */
  private remove(at: Spot): Spot[] {
    const unwanted = at.oneOrMany();
    if (Array.isArray(this.at.value)) {
      const matching = this.matcher();
      const prints = this.items().map((item) => fingerprint(item.value));
      const [present, equal] = [new Set(prints), new Set(unwanted.map(({ value }) => fingerprint(value)))];
      const named = new Set(unwanted.flatMap((item) => matching(item) ?? []));
      const absent = unwanted.filter((item) => !matching(item)?.length && !present.has(fingerprint(item.value)));
      this.list = this.items().filter((item, index) => !named.has(item) && !equal.has(prints[index] as string));
      return absent;
    }
    if (isObject(this.at.value)) {
      return unwanted.filter((item) => {
        if (typeof item.value !== "string") return void item.expected("the name of a key to remove");
        const isAbsent = !this.peek(item.value);
        this.drop(item.value);
        return isAbsent;
      });
    }
    if (!this.at.given) return unwanted;
    at.pointing("key").report("bad-patch", "this is not a list or an object, so nothing can be removed from it.");
    return [];
  }
}
