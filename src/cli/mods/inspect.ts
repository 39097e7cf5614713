import { formatDiagnostic, hasErrors, type Position } from "../../kernel/diagnostics.ts";
import { plural } from "../../kernel/words.ts";
import { explain, localeGaps, type ModSet, type ModStatus } from "../../packs/index.ts";
import { table } from "../layout.ts";
import { printDiagnostics } from "../terminal.ts";
import { gameAt } from "./game.ts";
import type { ModFlags } from "./options.ts";
import { report } from "./report.ts";

const STATES: Record<ModStatus["state"], string> = {
  loaded: "",
  broken: "disabled",
  off: "switched off",
  unused: "not in this game",
  shadowed: "another copy is used",
};

const place = ({ file, line }: Position): string => `${file}:${line}`;

/** For the reports that are not about problems, but would mislead if a mod were left out without a word. */
function openAloud(path: string, flags: ModFlags): ModSet {
  const { set, diagnostics } = gameAt(path, flags);
  printDiagnostics(diagnostics);
  return set;
}

export async function list(path: string, flags: ModFlags): Promise<number> {
  const { set, statuses, diagnostics } = gameAt(path, flags);
  const mods = statuses.map(({ mod: { id, name, version, folder }, state, reasons }) => ({
    id,
    name,
    version,
    location: folder.location,
    state,
    reasons,
  }));
  const { collection, conflicts } = set;
  const result = {
    ok: !hasErrors(diagnostics),
    collection: collection?.id ?? null,
    order: set.mods.map(({ id }) => id),
    mods,
    conflicts,
    diagnostics,
  };
  return report(flags.json, result, () => {
    const rows = table(
      mods.map(({ id, version, location, state }, index) => [
        state === "loaded" ? String(index + 1) : "-",
        id,
        version,
        location,
        STATES[state],
      ]),
    );
    const shown = new Set(mods.flatMap(({ reasons }) => reasons.map(formatDiagnostic)));
    const others = diagnostics.map(formatDiagnostic).filter((line) => !shown.has(line));
    return [
      ...mods.flatMap(({ reasons }, index) => [
        rows[index] as string,
        ...reasons.map((reason) => `     ${formatDiagnostic(reason)}`),
      ]),
      ...(others.length > 0 ? ["", ...others] : []),
      `${mods.length > 0 ? "\n" : ""}${set.mods.length} of ${plural(mods.length, "mod")} loaded${collection ? ` for ${collection.id}` : ""}, ${plural(conflicts.length, "override")}.`,
    ];
  });
}

export async function conflicts(path: string, flags: ModFlags): Promise<number> {
  const { set, diagnostics } = gameAt(path, flags);
  printDiagnostics(diagnostics.filter(({ code }) => code !== "mod-conflict"));
  const errors = diagnostics.filter(({ code }) => code === "mod-conflict");
  const rows = set.conflicts.map(({ type, kind, key, winner, loser, position }) => [
    type === "locale" ? `text (${kind})` : (kind ?? type),
    key,
    `${winner} over ${loser}`,
    place(position),
  ]);
  return report(flags.json, { ok: errors.length === 0, conflicts: set.conflicts, diagnostics: errors }, () => [
    ...(rows.length > 0 ? table(rows) : ["No mod replaces anything of another."]),
    ...(errors.length > 0 ? ["", ...errors.map(formatDiagnostic)] : []),
  ]);
}

export async function why(
  path: string,
  kind: string,
  id: string,
  part: string | undefined,
  flags: ModFlags,
): Promise<number> {
  const values = explain(openAloud(path, flags), kind, id, part);
  const shown = (value: unknown): string => JSON.stringify(value).replace(/^(.{39}).{2,}$/u, "$1…");
  const rows = values.flatMap((now) => [
    [now.path, shown(now.value), now.mod, place(now)],
    ...now.replaced.map((old) => ["  was", shown(old.value), old.mod, place(old)]),
  ]);
  return report(flags.json, { ok: true, kind, id, values }, () => table(rows));
}

export async function locale(path: string, flags: ModFlags & { readonly lang?: string }): Promise<number> {
  const set = openAloud(path, flags);
  const gaps = localeGaps(set, flags.lang);
  const { languages } = set.locale;
  return report(flags.json, { ok: true, languages, gaps }, () => [
    ...table(
      gaps.map((gap) => [gap.problem, gap.language ?? "", gap.key, gap.addTo ? `add to ${gap.addTo}` : place(gap)]),
    ),
    `${plural(gaps.length, "gap")} in ${plural(flags.lang ? 1 : languages.length, "language")}.`,
  ]);
}
