export type Severity = "error" | "warning";

/** Every problem that content can have. An error stops play; a warning never does. */
export const SEVERITIES = {
  "missing-file": "error",
  "not-utf8": "error",
  syntax: "error",
  "too-large": "error",
  "wrong-content": "error",
  "wrong-type": "error",
  "bad-value": "error",
  "missing-key": "error",
  "unknown-key": "error",
  "duplicate-key": "error",
  "duplicate-id": "error",
  "conflicting-keys": "error",
  "unknown-kind": "error",
  "unknown-op": "error",
  "unknown-cmp": "error",
  "unknown-ruleset": "error",
  "unknown-rule": "error",
  "unknown-attribute": "error",
  "unknown-resource": "error",
  "unknown-band": "error",
  "unknown-passage": "error",
  "unknown-reference": "error",
  "unknown-event": "error",
  "unknown-module": "error",
  "undeclared-id": "error",
  "ambiguous-name": "error",
  "bad-expression": "error",
  "bad-dice": "error",
  "dice-not-allowed": "error",
  "route-not-allowed": "error",
  "overlapping-bands": "error",
  "uncovered-result": "error",
  "not-portable": "error",
  "unrouted-band": "error",
  "dead-end": "error",
  "bad-alias": "error",
  "wrong-namespace": "error",
  "bad-slot": "error",
  "bad-category": "error",
  "missing-handler": "error",
  "unreadable-mod": "error",
  "unknown-mod": "error",
  "missing-dependency": "error",
  "wrong-version": "error",
  "disabled-dependency": "error",
  "dependency-cycle": "error",
  "mod-conflict": "error",
  "bad-include": "error",
  "bad-patch": "error",
  "bad-collection": "error",
  "unknown-command": "error",
  "unknown-label": "error",
  "unknown-scene": "error",
  "unknown-action": "error",
  "bad-code": "error",
  "missing-name": "warning",
  "undeclared-operand": "warning",
  "missing-rung": "warning",
  "unhandled-band": "warning",
  "sheet-adjusted": "warning",
  "unused-event": "warning",
  "unused-exit": "warning",
  "unreachable-module": "warning",
  "missing-image": "warning",
  "bad-translation": "warning",
  "ignored-command": "warning",
  "unknown-name": "warning",
  "missing-asset": "warning",
  "unused-script": "warning",
  "not-a-mod": "warning",
  "shadowed-mod": "warning",
  "several-games": "warning",
  "version-mismatch": "warning",
  "unrun-code": "warning",
  "suspect-key": "warning",
  "suspect-value": "warning",
  "missing-kind": "warning",
  "unused-patch": "warning",
  "ignored-setting": "warning",
  "ignored-value": "warning",
  "unreachable-passage": "warning",
  "closed-gate": "warning",
  "never-set": "warning",
  "never-read": "warning",
  "never-used": "warning",
  "shadowed-stat": "warning",
  "unguarded-consume": "warning",
  "idle-choice": "warning",
  "no-way-out": "warning",
  "cheats-defeat": "warning",
  "fails-under-ruleset": "warning",
} as const satisfies Record<string, Severity>;

export type Code = keyof typeof SEVERITIES;

export interface Position {
  readonly file: string;
  /** Counted from 1; 0 for content that was given as an object, which `path` locates instead. */
  readonly line: number;
  readonly column: number;
}

export interface Diagnostic extends Position {
  readonly severity: Severity;
  readonly code: Code;
  readonly message: string;
  /** The way to the value, such as `passages[3].goto`. */
  readonly path: string;
}

export function diagnostic(code: Code, message: string, position: Position, path = ""): Diagnostic {
  return { severity: SEVERITIES[code], code, message, ...position, path };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

/** In reading order within each file, and each problem once. */
export function ordered(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const files = new Map([...new Set(diagnostics.map(({ file }) => file))].map((file, index) => [file, index]));
  const rank = ({ file }: Diagnostic): number => files.get(file) as number;
  const unique = new Map(diagnostics.map((found) => [formatDiagnostic(found), found]));
  return [...unique.values()].sort((a, b) => rank(a) - rank(b) || a.line - b.line || a.column - b.column);
}

export function formatDiagnostic({ file, line, column, path, severity, code, message }: Diagnostic): string {
  const place = line > 0 ? `${file}:${line}:${column}` : [file, path].filter(Boolean).join(":");
  return `${place} ${severity} ${code}: ${message}`.trimStart();
}

/** An author's id or value as it stands in a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

export function listed(options: Iterable<string>): string {
  return Array.from(options, quote).join(", ");
}
