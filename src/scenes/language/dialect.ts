// What scripts add to the text form of expressions: quests, questions, items, and variables that hold anything.
import { quote } from "../../kernel/diagnostics.ts";
import type { Type, Typed } from "../../kernel/expression/check.ts";
import { apply, constant, type Expr, get } from "../../kernel/expression/expr.ts";
import { type Dialect, LETTER } from "../../kernel/expression/parse.ts";
import type { Tree } from "../../kernel/expression/tree.ts";
import type { Spot } from "../../kernel/spot.ts";
import { ITEM_PREFIX } from "../../kernel/state.ts";
import { own, type Value } from "../../kernel/value.ts";
import type { Stat } from "../../kernel/vocabulary/scope.ts";
import type { Mod } from "../../packs/discovery/manifest.ts";
import { fold } from "../../packs/version.ts";
import { scalarOf } from "../params.ts";
import { SETTING } from "../systems/mods.ts";
import { QUEST_STATUS } from "../systems/quests.ts";
import { stageKey, statusKey, tagKey } from "../systems/variables.ts";
import type { Workshop } from "./context.ts";

const QUOTED = /"([^"\\]*(?:\\.[^"\\]*)*)"|'([^'\\]*(?:\\.[^'\\]*)*)'/.source;
const LITERAL = new RegExp(`${QUOTED}|(\\d+\\.\\d+|true|false)(?!${LETTER})`, "iy");
/** `door-open` and `food/bread` are names, and `gold-1` is a subtraction. */
const NAME = new RegExp(`(?!\\d)${LETTER}+(?:(?:/|-(?!\\d))${LETTER}+)*(?!${LETTER}|:)`, "y");
const ARGUMENT = `(?:${QUOTED}|([^\\s,()"']+))`;
const ARGUMENTS = new RegExp(`\\s*\\(\\s*(?:${ARGUMENT}\\s*(?:,\\s*${ARGUMENT}\\s*)*)?\\)`, "y");

const unquoted = ([, double, single, bare]: RegExpMatchArray): string =>
  (double ?? single)?.replace(/\\(.)/g, "$1") ?? (bare as string);

/** What a variable that was never set reads as. Any type is wanted only of a `${…}`. */
const UNSET = { number: 0, string: "", boolean: undefined, any: "?" };

const test = (expr: Expr): Typed => ({ expr, type: "boolean" });

function asked(name: string, args: readonly Value[], type: Type): Typed {
  return { expr: { op: "system", kind: "ask", given: { name, args }, valued: type !== "boolean" }, type };
}

type Method = (quest: string, tag: string, wanted: Type) => Typed;

const hasTag = (quest: string, tag: string): Expr => get("flags", tagKey(quest, tag));
const METHODS: Record<string, Method> = {
  hasTag: (quest, tag) => test(hasTag(quest, tag)),
  notHasTag: (quest, tag) => test(apply("not", hasTag(quest, tag))),
  IsActive: (quest) => test(apply("eq", get("flags", statusKey(quest)), constant("active"))),
  Status: (quest, _, wanted) =>
    asked(QUEST_STATUS, [quest, wanted === "string"], wanted === "string" ? wanted : "number"),
  DataStatus: (quest) => ({ expr: get("vars", stageKey(quest)), type: "number" }),
};

class Reader {
  constructor(
    private readonly shop: Omit<Workshop, "scopeOf">,
    private readonly mod: Mod,
  ) {}

  /** `args` is absent for a name without brackets. */
  read(name: string, args: readonly string[] | undefined, wanted: Type, at: Spot): Typed | undefined {
    const { kit, written, quests, hasCode } = this.shop;
    if (!args && written.variables.has(name)) return this.variable(name, wanted);
    if (args && name === "item") return this.item(args, wanted, at);
    if (args && name === SETTING) return this.setting(args, wanted, at);
    if (kit.questions.has(name)) return asked(name, args ?? [], wanted);
    const dot = name.lastIndexOf(".");
    const [quest, member] = [name.slice(0, Math.max(dot, 0)), name.slice(dot + 1)];
    const method = Object.keys(METHODS).find((known) => fold(known) === fold(member));
    if (dot > 0 && method) return this.quest(quest, method, args ?? [], wanted, at);
    if (quests.has(quest)) return void at.unknown("unknown-reference", "quest method", member, Object.keys(METHODS));
    if ((args || dot > 0) && this.shop.lacksCode(this.mod)) {
      at.report("unrun-code", `only code that is not running could define ${quote(name)}, so it is false.`);
      return args ? asked(name, args, wanted) : this.variable(name, wanted);
    }
    if (args) return void at.unknown("unknown-reference", "condition", name, ["item", ...kit.questions.keys()]);
    if (!hasCode || this.shop.nearMiss(name, written.variables)) {
      at.unknown("unknown-name", "script sets", name, written.variables);
    }
    return this.variable(name, wanted);
  }

  private variable(key: string, type: Type): Typed {
    return { expr: { op: "get", table: "flags", key, unset: UNSET[type] }, type };
  }

  private item([id, least = "1"]: readonly string[], wanted: Type, at: Spot): Typed | undefined {
    if (id === undefined || !/^\d+$/.test(least)) return void at.report("bad-expression", "write item('ID').");
    checkItem(this.shop, id, at);
    const held = get("vars", ITEM_PREFIX + id);
    return wanted === "boolean" ? test(apply("ge", held, constant(Number(least)))) : { expr: held, type: "number" };
  }

  private setting(args: readonly string[], wanted: Type, at: Spot): Typed | undefined {
    const [key, id = this.mod.id] = [...args].reverse();
    if (key === undefined) return void at.report("bad-expression", "write setting('KEY') or setting('MOD', 'KEY').");
    const known = this.shop.settingsOf(id);
    if (known && !known.includes(key)) at.unknown("unknown-name", "setting", key, known);
    return asked(SETTING, [id, key], wanted);
  }

  private quest(quest: string, method: string, args: readonly string[], wanted: Type, at: Spot): Typed | undefined {
    const { quests, written, hasCode } = this.shop;
    const [tag = ""] = args;
    const takes = method.endsWith("Tag") ? 1 : 0;
    if (args.length !== takes) {
      return void at.report("bad-expression", `write ${quest}.${method}${takes ? '("TAG")' : ""}.`);
    }
    if (!quests.has(quest)) at.unknown("unknown-name", "quest", quest, quests);
    else if (takes && !written.tags.has(tag) && (!hasCode || this.shop.nearMiss(tag, written.tags))) {
      at.unknown("unknown-name", "script adds the tag", tag, written.tags);
    }
    return (own(METHODS, method) as Method)(quest, tag, wanted);
  }
}

/** A game that defines no items may use any id for one. */
export function checkItem({ items }: Pick<Workshop, "items">, id: string, at: Spot): void {
  if (items.size > 0 && !items.has(id)) at.unknown("unknown-name", "item", id, items);
}

export function dialectOf(shop: Omit<Workshop, "scopeOf">, mod: Mod, stats: readonly Stat[]): Dialect {
  const reader = new Reader(shop, mod);
  return (match, at): Tree | undefined => {
    const literal = match(LITERAL);
    if (literal) return { at, op: "literal", value: scalarOf(unquoted(literal)) };
    const found = match(NAME);
    if (!found) return undefined;
    const { 0: name, input, index } = found;
    const listed = match(ARGUMENTS)?.[0];
    const args = listed === undefined ? undefined : Array.from(listed.matchAll(new RegExp(ARGUMENT, "g")), unquoted);
    if (!args && stats.some(({ key }) => key === name)) return { at, op: "ref", space: "stat", name };
    // In `door == open`, a word that is no variable is the text to compare with.
    const isPlainWord =
      !args && !name.includes(".") && !shop.written.variables.has(name) && !shop.kit.questions.has(name);
    if (isPlainWord && /[=!]=\s*$/.test(input.slice(0, index))) return { at, op: "literal", value: name };
    return { at, op: "dialect", compile: (wanted) => reader.read(name, args, wanted, at) };
  };
}
