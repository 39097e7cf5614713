// The editor plugin's bundle. It is apart from the game's, which therefore starts no slower for it.
import { OP_LABELS } from "../../editing/builder.ts";
import { ENTRY_KINDS } from "../../editing/catalog.ts";
import { BUILTIN_RULESETS } from "../../rules/builtin.ts";
import { attach, type Services } from "../api/host.ts";
import { Desk } from "./desk.ts";
import { importBook } from "./import.ts";
import { type OwnKinds, standIns } from "./kinds.ts";
import { type Request, Task } from "./tasks.ts";

class Editor {
  attach(services: Services): void {
    attach(services);
  }

  importBook(path: string, kinds: OwnKinds): object {
    return importBook(path, standIns(kinds));
  }

  open(path: string, kinds: OwnKinds): Desk {
    return new Desk(path, standIns(kinds));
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
