import { type Diagnostic, formatDiagnostic, quote } from "./diagnostics.ts";
import { hint } from "./suggest.ts";

export type RefusalCode =
  | "not-started"
  | "already-started"
  | "ended"
  | "unknown-choice"
  | "choice-closed"
  | "unknown-action"
  | "action-closed"
  | "unknown-command"
  | "invalid-content"
  | "requirements-unmet"
  | "overflow"
  | "not-whole"
  | "endless-loop"
  | "call-depth"
  | "return-without-call"
  | "bad-die"
  | "refused"
  | "callback-failed"
  | "busy"
  | "undo-off"
  | "nothing-to-undo"
  | "nothing-to-redo"
  | "stale-revision"
  | "id-reused"
  | "untrusted"
  | "diverged"
  | "save-missing"
  | "save-damaged"
  | "save-foreign"
  | "save-ruleset"
  | "save-newer"
  | "save-mod-missing"
  | "save-place-gone";

export interface Refusal {
  readonly ok: false;
  readonly code: RefusalCode;
  readonly message: string;
}

/** Whether a command applied and, if not, why. A refused command has changed nothing. */
export type Result = { readonly ok: true } | Refusal;

export const APPLIED: Result = Object.freeze({ ok: true });

/** Thrown inside a command to refuse it. */
export class Fault extends Error {
  override readonly name = "Fault";

  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }

  static of(diagnostics: readonly Diagnostic[]): Fault {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    return new Fault("invalid-content", errors.map(formatDiagnostic).join("\n"));
  }

  /** For a name that a caller gave, and that is not among the known ones. */
  static unknown(what: string, name: string, known: Iterable<string>): Fault {
    return new Fault("refused", `no ${what} ${quote(name)}.${hint(name, known)}`);
  }
}

/** The refusal that a caught fault stands for. Anything else is a bug, and is thrown on. */
export function refusal(error: unknown): Refusal {
  // By name, because the library and its Node half are bundled apart, each with its own copy of the class.
  if (!(error instanceof Error) || error.name !== "Fault") throw error;
  return { ok: false, code: (error as Fault).code, message: error.message };
}
