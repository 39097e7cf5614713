import { canonicalJson } from "../../kernel/hash.ts";
import { type Save, saveHash } from "../../save/format.ts";
import { checkedSave } from "../../save/read.ts";
import { type Answer, answering, DONE } from "./answer.ts";
import { host } from "./host.ts";

/** What an `IFSaveGame` holds: a save, or why what it was given is none. It stays here until Godot asks for a part. */
export class Saved {
  constructor(
    readonly save: Save | undefined,
    private readonly verdict: Answer = DONE,
  ) {}

  static read(given: string | object): Saved {
    const { save, ...verdict } = answering(() => ({ save: checkedSave(given, host.sha256) }));
    return new Saved(save, verdict);
  }

  check(): Answer {
    return this.verdict;
  }

  data(): object {
    return this.save ?? {};
  }

  part(key: keyof Save): unknown {
    return this.save?.[key];
  }

  text(): string {
    return this.save ? JSON.stringify(this.save) : "";
  }

  canonical(): string {
    return this.save ? canonicalJson(this.save) : "";
  }

  hash(): string {
    return this.save ? saveHash(this.save, host.sha256) : "";
  }
}
