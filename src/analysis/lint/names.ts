import type { Character } from "../../adventure/character.ts";
import type { Module } from "../../adventure/module.ts";
import type { Program } from "../../adventure/program.ts";
import { ITEM_PREFIX, type Table } from "../../kernel/state.ts";
import type { Value } from "../../kernel/value.ts";
import { carriedBy } from "../content.ts";
import { Possible } from "./values.ts";

/** A variable, item or flag: one module's own, or one that is carried through them all. */
export class Name extends Possible {
  read = false;
  /** Whether it comes from or goes to somewhere that cannot be seen from here. */
  outside = false;

  constructor(
    readonly table: "vars" | "flags",
    readonly key: string,
    /** Where it was first met. */
    readonly module: Module,
  ) {
    super();
  }
}

/** A program's names, with their starting values. */
export class Names {
  private readonly tables = new Map<Module | undefined, Record<"vars" | "flags", Map<string, Name>>>();
  private readonly carries: (table: Table, key: string) => boolean;

  /** `alone` says that the program is a module, which expects a character and a world to be brought to it. */
  constructor(
    private readonly program: Program,
    private readonly alone: boolean,
  ) {
    const { modules, campaign, character } = program;
    this.carries = carriedBy(program);
    const characters = campaign?.roster.map((member) => member.character) ?? (character ? [character] : []);
    for (const module of modules) {
      for (const [key, value] of module.book.vars) this.start(module, "vars", key, value);
      for (const [key, value] of module.book.flags) this.start(module, "flags", key, value);
    }
    const first = modules[0] as Module;
    for (const holder of [...(campaign ? [campaign] : []), ...characters]) {
      for (const table of ["vars", "flags"] as const) {
        for (const [key, value] of Object.entries(holder[table])) this.start(first, table, key, value).outside = true;
      }
    }
    for (const each of characters) this.bring(first, each);
  }

  get all(): Name[] {
    return [...this.tables.values()].flatMap(({ vars, flags }) => [...vars.values(), ...flags.values()]);
  }

  of(module: Module, table: "vars" | "flags", key: string): Name {
    const owner = this.program.campaign && this.carries(table, key) ? undefined : module;
    let tables = this.tables.get(owner);
    if (!tables) {
      tables = { vars: new Map(), flags: new Map() };
      this.tables.set(owner, tables);
    }
    let name = tables[table].get(key);
    if (!name) {
      name = new Name(table, key, module);
      tables[table].set(key, name);
      name.allow(table === "vars" ? 0 : false);
      name.outside = this.carries(table, key);
      const brought = name.outside && !this.program.campaign && (this.alone || !key.startsWith(ITEM_PREFIX));
      if (brought || this.program.systems.length > 0) name.allowAnything();
    }
    return name;
  }

  private start(module: Module, table: "vars" | "flags", key: string, value: Value): Name {
    const name = this.of(module, table, key);
    name.allow(value);
    name.given = true;
    // Carried items add to those that each module hands out.
    if (this.program.campaign && name.outside && key.startsWith(ITEM_PREFIX) && value !== 0) name.allowAnything();
    return name;
  }

  private bring(module: Module, { items }: Character): void {
    for (const [item, count] of Object.entries(items)) {
      const key = ITEM_PREFIX + item;
      const name = this.of(module, "vars", key);
      name.given = true;
      name.apply({ op: "grant", table: "vars", key, min: 0, value: { op: "const", value: count } }, false, []);
    }
  }
}
