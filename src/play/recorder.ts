import { canonicalJson } from "../kernel/hash.ts";
import { SuppliedDice } from "../kernel/random.ts";
import { copyJson } from "../kernel/value.ts";
import type { Command, Replay, ReplayStep } from "../save/format.ts";
import { changesOf } from "./changes.ts";
import type { Session } from "./session.ts";

const DIGEST_LENGTH = 8;

/** Keeps a replay. Its length goes through the journal, so undoing a command takes its step off too. */
export class Recorder {
  readonly steps: ReplayStep[];
  length: number;

  constructor(private readonly replay: Replay) {
    this.steps = [...replay.steps];
    this.length = this.steps.length;
  }

  /** Records the command under way. */
  add(session: Session, command: Command): void {
    const { state, dice, beginning } = session;
    const writes = session.writes();
    const drawn = writes.find(({ target }) => target === dice)?.before;
    const faces = dice instanceof SuppliedDice && drawn ? dice.since(drawn as SuppliedDice["last"]) : undefined;
    const changes = changesOf(writes, state).map(({ table, key, after }) => `${table} ${key} ${after}`);
    const bands = session.events.flatMap((event) => (event.type === "roll" ? event.roll.band : []));
    const outcome = canonicalJson([changes.sort(), bands, state.dice, state.ending?.id]);
    const digest = beginning.sha256(outcome).slice(0, DIGEST_LENGTH);
    session.set(this.steps, this.length, {
      command: copyJson(command),
      ...(faces && { faces }),
      passage: state.passage,
      digest,
    });
    session.set(this as Recorder, "length", this.length + 1);
  }

  get recorded(): Replay {
    return { ...this.replay, steps: this.steps.slice(0, this.length) };
  }
}
