import { type Diagnostic, diagnostic, type Position, quote } from "../../kernel/diagnostics.ts";
import type { Mod } from "../discovery/manifest.ts";
import { linksAmong } from "../order.ts";
import { fold, satisfies } from "../version.ts";

/** One mod's definition, file or text, replaced by a later mod's. */
export interface Conflict {
  readonly type: "entity" | "scenario" | "texture" | "audio" | "shader" | "file" | "locale" | "code";
  /** An entity's kind, a text's language, or what code has registered. */
  readonly kind?: string;
  readonly key: string;
  readonly winner: string;
  readonly loser: string;
  /** Whether the winner depends on the loser, which makes the replacement deliberate. */
  readonly linked: boolean;
  /** Where the winner says it. */
  readonly position: Position;
}

export class ConflictRecord {
  private readonly linked: ReturnType<typeof linksAmong>;

  constructor(
    mods: readonly Mod[],
    readonly conflicts: Conflict[] = [],
  ) {
    this.linked = linksAmong(mods);
  }

  /** Finding a line means parsing its file again, so that waits until someone asks. */
  add(
    what: Pick<Conflict, "type" | "kind" | "key">,
    winner: Mod,
    loser: Mod,
    at: { readonly position: Position },
  ): void {
    this.conflicts.push({
      ...what,
      winner: winner.id,
      loser: loser.id,
      linked: this.linked(winner, loser),
      get position() {
        return at.position;
      },
    });
  }
}

/** Translations overlap all the time, so they are recorded and nothing more. */
export function unlinkedOverrides(conflicts: readonly Conflict[]): Diagnostic[] {
  return conflicts
    .filter(({ type, linked }) => !linked && type !== "locale")
    .map(({ type, kind = type, key, winner, loser, position }) => {
      const advice = `To replace it on purpose, add ${quote(loser)} to the "depends" of ${quote(winner)}; otherwise rename it.`;
      return diagnostic("mod-conflict", `${quote(loser)} also has the ${kind} ${quote(key)}. ${advice}`, position);
    });
}

export function declaredConflicts(mods: readonly Mod[]): Diagnostic[] {
  const byId = new Map(mods.map((mod) => [fold(mod.id), mod]));
  return mods.flatMap((mod) =>
    mod.conflictsWith.flatMap((rival) => {
      const other = byId.get(fold(rival.id));
      const message = `${quote(mod.id)} conflicts with ${quote(rival.id)}, and both are loaded.`;
      const clashes = other && other !== mod && satisfies(other.version, rival);
      return clashes ? [diagnostic("mod-conflict", message, rival.at.position, "conflicts_with")] : [];
    }),
  );
}
