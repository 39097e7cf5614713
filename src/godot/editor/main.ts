// The editor plugin's bundle. It is apart from the game's, which therefore starts no slower for it.
import { attach, type Services } from "../api/host.ts";
import { importBook } from "./import.ts";
import { type OwnKinds, standIns } from "./kinds.ts";

class Editor {
  attach(services: Services): void {
    attach(services);
  }

  importBook(path: string, kinds: OwnKinds): object {
    return importBook(path, standIns(kinds));
  }
}

export default new Editor();
