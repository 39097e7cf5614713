import { type Diagnostic, diagnostic, hasErrors, ordered, quote } from "../kernel/diagnostics.ts";
import { once } from "../kernel/once.ts";
import { Assets } from "./content/assets.ts";
import { ConflictRecord, declaredConflicts, unlinkedOverrides } from "./content/conflicts.ts";
import { type Entity, type Logs, mergeEntities } from "./content/entities.ts";
import { recordOverlaps, Translations } from "./content/locale.ts";
import { type Content, readContent, readLocale } from "./content/read.ts";
import type { Mod } from "./discovery/manifest.ts";
import type { ModOptions } from "./options.ts";
import { loadOrder, type Reasons, switchedOff } from "./order.ts";
import { ModSet } from "./set.ts";
import { type Survey, survey } from "./survey.ts";
import { byText, fold } from "./version.ts";

export interface ModStatus {
  readonly mod: Mod;
  /** `off` is the player's choice, or follows from it; `unused` is not part of this game; `shadowed` lost to another copy. */
  readonly state: "loaded" | "broken" | "off" | "unused" | "shadowed";
  /** Why a mod is broken, or off without having been switched off itself. */
  readonly reasons: readonly Diagnostic[];
}

export interface LoadedMods<T = undefined> {
  /** Whether the game can be played, which it can beside broken mods and conflicts. */
  readonly ok: boolean;
  readonly set: ModSet;
  readonly built: T;
  /** Every mod that was found: the loaded ones in order, then the others by id. */
  readonly statuses: readonly ModStatus[];
  /** All that `check` reports, the reasons of broken mods and conflicts included. */
  readonly diagnostics: readonly Diagnostic[];
}

interface Attempt<T> {
  readonly set: ModSet;
  readonly built: T | undefined;
  readonly reasons: Reasons;
  readonly log: readonly Diagnostic[];
  /** The errors in `log`, by the mod whose file they are in. */
  readonly errors: ReadonlyMap<Mod, Diagnostic[]>;
}

const errorsIn = (log: readonly Diagnostic[]): Diagnostic[] => log.filter(({ severity }) => severity === "error");

export function translationsOf({ scheme }: Survey, ofMods: Content["locale"], log: Diagnostic[]): Translations {
  const own = scheme?.blocks.flatMap(({ folder }) => (folder ? readLocale(folder, log) : [])) ?? [];
  return new Translations([...own, ...ofMods]);
}

export function statusesOf(found: Survey, loaded: readonly Mod[], reasons: Reasons): ModStatus[] {
  const [inOrder, wanted] = [new Set(loaded), new Set(found.wanted)];
  const others = [...found.installed.values()].filter((mod) => !inOrder.has(mod));
  const off = switchedOff(found.wanted, found.off);
  const statusOf = (mod: Mod): ModStatus => {
    if (off.has(fold(mod.id))) return { mod, state: "off", reasons: reasons.get(fold(mod.id)) ?? [] };
    const why = (wanted.has(mod) && reasons.get(fold(mod.id))) || errorsIn(mod.problems);
    return { mod, state: why.length > 0 ? "broken" : "unused", reasons: why };
  };
  const rest = [
    ...others.map(statusOf),
    ...found.shadowed.map((mod): ModStatus => ({ mod, state: "shadowed", reasons: [] })),
  ];
  return [
    ...loaded.map((mod): ModStatus => ({ mod, state: "loaded", reasons: [] })),
    ...rest.sort((a, b) => byText(fold(a.mod.id), fold(b.mod.id))),
  ];
}

class Loading<T> {
  /** Every `Spot` is bound to this one list, so each attempt empties it first. */
  private readonly log: Diagnostic[] = [];
  private readonly contents = new Map<Mod, Content>();
  private readonly warnings = new Map<Mod, Diagnostic[]>();
  private readonly broken: Reasons = new Map();

  constructor(
    private readonly found: Survey,
    private readonly build: (set: ModSet) => T,
  ) {
    for (const id of found.off) this.broken.set(id, []);
    for (const mod of found.wanted.filter(({ id }) => !found.off.has(fold(id)))) {
      if (!hasErrors(mod.problems)) this.contents.set(mod, readContent(mod, this.log));
      const problems = [...mod.problems, ...this.log.splice(0)];
      this.warnings.set(
        mod,
        problems.filter(({ severity }) => severity === "warning"),
      );
      if (hasErrors(problems)) this.broken.set(fold(mod.id), errorsIn(problems));
    }
  }

  run(): LoadedMods<T> {
    let attempt = this.attempt([]);
    while (attempt.errors.size > 0) {
      this.blame(attempt);
      attempt = this.attempt([]);
    }
    const { set, built, reasons, log } = attempt;
    const statuses = statusesOf(this.found, set.mods, reasons);
    const diagnostics = ordered([
      ...this.found.diagnostics,
      ...statuses.flatMap(({ mod, state, reasons }) =>
        state === "off" ? [] : [...reasons, ...(this.warnings.get(mod) ?? [])],
      ),
      ...declaredConflicts(set.mods),
      ...unlinkedOverrides(set.conflicts),
      ...set.flaws,
      ...log,
    ]);
    return { ok: this.found.found && !hasErrors(log), set, built: built as T, statuses, diagnostics };
  }

  private assemble(mods: readonly Mod[]): ModSet {
    const { found, log } = this;
    const contents = mods.map((mod) => this.contents.get(mod) as Content);
    const record = new ConflictRecord(mods);
    const logs: Logs = { log, flaws: [] };
    const merged = mergeEntities(contents, found.options.builtin, record, logs);
    const assets = new Assets(mods, found.config.mods, record);
    recordOverlaps(
      mods.map((mod, index) => [mod, (contents[index] as Content).locale]),
      record,
    );
    const tables = new Map(
      Array.from(merged.drafts, ([kind, drafts]) => {
        const entities = () =>
          Array.from(drafts, ([id, { mod, draft }]): [string, Entity] => [id, { kind, id, mod, at: draft.spot() }]);
        return [kind, once(() => new Map(entities()))];
      }),
    );
    return new ModSet(
      found,
      mods,
      {
        kinds: [...tables.keys()],
        entities: (kind) => tables.get(kind)?.() ?? new Map(),
        assets: () => assets,
        locale: once(() =>
          translationsOf(
            found,
            contents.flatMap(({ locale }) => locale),
            log,
          ),
        ),
        record: () => record,
        merged: () => merged,
      },
      logs,
    );
  }

  private attempt(without: readonly Mod[]): Attempt<T> {
    const { wanted, installed, options, config, collections } = this.found;
    const reasons: Reasons = new Map([
      ...this.broken,
      ...without.map(({ id }): [string, Diagnostic[]] => [fold(id), []]),
    ]);
    this.log.length = 0;
    const set = this.assemble(loadOrder(wanted, installed, reasons, options.order ?? config.order));
    const built = this.build(set);
    const errors = new Map<Mod, Diagnostic[]>();
    // A book may refer to files outside its folder, such as a campaign's modules.
    const book = set.mods.find((mod) => mod.book !== undefined);
    const ofGame = new Set(Array.from(collections.values(), ({ at }) => at.source.file));
    for (const error of errorsIn(this.log)) {
      const mod =
        error.file === options.path || ofGame.has(error.file) ? undefined : (set.ownerOf(error.file)?.mod ?? book);
      if (mod) (errors.get(mod) ?? (errors.set(mod, []).get(mod) as Diagnostic[])).push(error);
    }
    return { set, built, reasons, log: [...this.log], errors };
  }

  /** The mods whose patches or replacements could be the cause of an error in another's file. */
  private suspects(mod: Mod, set: ModSet): Mod[] {
    const { meddlers, forBooks } = set.contents.merged();
    const editors =
      mod.book === undefined ? [] : [...forBooks.definitions, ...forBooks.patches].map((item) => item.mod);
    const winners = set.conflicts.filter(({ loser, type }) => loser === mod.id && type !== "locale");
    const found = new Set([...(meddlers.get(mod) ?? []), ...editors, ...winners.map(({ winner }) => set.mod(winner))]);
    return set.mods.filter((other) => other !== mod && found.has(other));
  }

  /**
   * Disables at least one mod. A patch that removes a passage shows as an error in the book that leads there, so
   * where others have changed a failing mod, it is tried without them, and the first that breaks it is the one to go.
   */
  private blame({ set, errors }: Attempt<T>): void {
    const failing = set.mods.filter((mod) => errors.has(mod));
    const alone = failing.filter((mod) => this.suspects(mod, set).length === 0);
    for (const mod of alone) this.broken.set(fold(mod.id), errors.get(mod) as Diagnostic[]);
    if (alone.length > 0) return;

    const victim = failing[failing.length - 1] as Mod;
    const suspects = this.suspects(victim, set);
    let shown = errors.get(victim) as Diagnostic[];
    // With `sound` of the suspects the victim has no error, and with `spoilt` of them it has.
    let [sound, spoilt] = [-1, suspects.length];
    while (spoilt - sound > 1) {
      const kept = sound < 0 ? 0 : (sound + spoilt) >> 1;
      const trial = this.attempt(suspects.slice(kept));
      const found = trial.set.mods.includes(victim) ? trial.errors.get(victim) : shown;
      if (found) [spoilt, shown] = [kept, found];
      else sound = kept;
    }
    const culprit = suspects[spoilt - 1];
    const cause =
      culprit &&
      diagnostic(
        "bad-patch",
        `the changes of ${quote(culprit.id)} break ${quote(victim.id)}.`,
        culprit.manifest.position,
      );
    this.broken.set(fold((culprit ?? victim).id), cause ? [cause, ...shown] : shown);
  }
}

export function loadSurveyed<T>(found: Survey, build: (set: ModSet) => T): LoadedMods<T> {
  return new Loading(found, build).run();
}

/**
 * Loads a game's mods. `build` turns them into something, reporting through the set's `Spot`s or to its `log`.
 * A mod that has an error, there or before, is disabled with those that need it, and `build` runs again on the rest.
 */
export function loadMods(options: ModOptions): LoadedMods;
export function loadMods<T>(options: ModOptions, build: (set: ModSet) => T): LoadedMods<T>;
export function loadMods(options: ModOptions, build = (_: ModSet): unknown => undefined): LoadedMods<unknown> {
  return loadSurveyed(survey(options), build);
}
