// The editor plugin's bundle. It is apart from the game's, which therefore starts no slower for it.

import { ENTRY_KINDS } from "../../editing/catalog.ts";
import { OP_LABELS } from "../../editing/expression.ts";
import { BUILTIN_RULESETS } from "../../rules/builtin.ts";
import { attach, type Services } from "../api/host.ts";
import { Desk } from "./desk.ts";
import { BookImport } from "./import.ts";
import { type OwnKinds, standIns } from "./kinds.ts";
import type { Measures } from "./patches.ts";
import { type Request, Task } from "./tasks.ts";

class Editor {
  private measures!: Measures;

  attach(services: Services, measures: Measures): void {
    attach(services);
    this.measures = measures;
  }

  importBook(path: string, kinds: OwnKinds): BookImport {
    return new BookImport(path, standIns(kinds));
  }

  open(path: string, kinds: OwnKinds): Desk {
    return new Desk(path, standIns(kinds), this.measures);
  }

  task(request: Request, kinds: OwnKinds): Task {
    return new Task(request, standIns(kinds));
  }

  builtinRulesets(): readonly string[] {
    return BUILTIN_RULESETS;
  }

  entryKinds(): object {
    return ENTRY_KINDS;
  }

  operations(): object {
    return OP_LABELS;
  }
}

export default new Editor();
