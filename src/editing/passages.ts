// Compiled passages, kept from one draft to the next. A passage depends on the rest of its book only through its
// scope, so one that is the same object, and would get the same answers there, need not be read again.
import type { Spot } from "../kernel/spot.ts";
import type { System } from "../kernel/system.ts";
import { isObject } from "../kernel/value.ts";
import type { NameKind } from "../kernel/vocabulary/scope.ts";
import type { Passage } from "../story/book.ts";
import { readPassage } from "../story/passage.ts";
import { type BookScope, type Memory, type NameUse, searchNames } from "../story/scope.ts";

/** One text for a kind and an id. */
export const nameKey = (kind: NameKind, id: string): string => `${kind} ${id}`;

/** All that reading one passage asked of its scope, and told it. */
class Dealings {
  readonly uses = new Map<string, NameUse>();
  readonly targets: string[] = [];
  readonly texts: [key: string, source: string][] = [];
  readonly jumps: ("call" | "return")[] = [];
  /** Each says whether a scope gives the same answer. */
  readonly questions: ((scope: BookScope) => boolean)[] = [];
}

interface Reading {
  readonly passage: Passage;
  /** All else that it was read under. */
  readonly setting: string;
  readonly dealings: Dealings;
}

/** A method that is added to the scope is a type error here, until it is recorded too. */
type Methods = {
  [Key in keyof BookScope as NonNullable<BookScope[Key]> extends (...args: never) => unknown
    ? Key
    : never]-?: BookScope[Key];
};

function recording(scope: BookScope, current: () => Dealings): BookScope {
  const asked = <Answer>(question: (of: BookScope) => Answer): Answer => {
    const answer = question(scope);
    current().questions.push((later) => String(question(later)) === String(answer));
    return answer;
  };
  const methods: Omit<Methods, "dialect"> = {
    kindsOf: (name) => asked((of) => of.kindsOf(name)),
    labelOf: (key) => asked((of) => of.labelOf?.(key)),
    use(kind, id, at, access) {
      current().uses.set(nameKey(kind, id), [kind, id]);
      scope.use(kind, id, at, access);
    },
    passage(id, at) {
      current().targets.push(id);
      scope.passage(id, at);
    },
    text(key, source, at) {
      current().texts.push([key, source]);
      scope.text(key, source, at);
    },
    jump(kind, at) {
      current().jumps.push(kind);
      scope.jump(kind, at);
    },
  };
  return { ...scope, ...methods };
}

/** Tells a scope what the passage at `at` told another, unless it would object. `sound` holds the names that it took. */
function replay({ uses, targets, texts, jumps, questions }: Dealings, at: Spot, scope: BookScope, sound: Set<string>) {
  const logged = at.log.length;
  for (const isSame of questions) if (!isSame(scope)) return false;
  for (const id of targets) scope.passage(id, at);
  uses.forEach((name, key) => {
    if (sound.has(key)) return;
    scope.use(name[0], name[1], at, "read");
    if (at.log.length === logged) sound.add(key);
  });
  if (at.log.splice(logged).length > 0) return false;
  for (const text of texts) scope.text(text[0], text[1], at);
  for (const kind of jumps) scope.jump(kind, at);
  return true;
}

export class Passages {
  private readonly readings = new WeakMap<object, Reading>();
  private readonly found = new WeakMap<object, NameUse[]>();

  constructor(private readonly systems: readonly System[]) {}

  /** A passage that is passed over gives only itself as a name's place. Those that use a `sought` name are read. */
  memory(sought: readonly string[]): Memory {
    return { reader: (scope, bookKey) => this.reader(scope, bookKey, sought), names: (value) => this.names(value) };
  }

  private reader(scope: BookScope, bookKey: string, sought: readonly string[]): (at: Spot) => Passage {
    const { slots, systems } = scope.setting;
    // A book's own world is a system that answers by itself.
    if (systems.some((system) => !this.systems.includes(system))) return (at) => readPassage(at, scope, bookKey);
    const setting = JSON.stringify([bookKey, slots && [...slots], { ...scope.setting, texts: null, observer: null }]);
    const sound = new Set<string>();
    let dealings = new Dealings();
    const recorder = recording(scope, () => dealings);
    return (at) => {
      const known = this.readings.get(at.value as object);
      const reusable = known?.setting === setting && !sought.some((key) => known.dealings.uses.has(key));
      if (reusable && replay(known.dealings, at, scope, sound)) return known.passage;
      const logged = at.log.length;
      dealings = new Dealings();
      const passage = readPassage(at, recorder, bookKey);
      // A diagnostic needs its exact place, and a "return" may yet get one.
      if (at.log.length === logged && !dealings.jumps.includes("return"))
        this.readings.set(at.value as object, { passage, setting, dealings });
      return passage;
    };
  }

  private names(passage: unknown): NameUse[] {
    const known = this.found.get(passage as object);
    if (known) return known;
    const names: NameUse[] = [];
    searchNames(passage, (kind, id) => names.push([kind, id]));
    if (isObject(passage)) this.found.set(passage, names);
    return names;
  }
}
