import type { CatalogEntry, Download } from "../catalog/catalog.ts";
import type { Mod } from "../discovery/manifest.ts";
import { isEngineMod } from "../order.ts";
import { compareVersions, fold, parseRequirement, type Requirement, requirementText, satisfies } from "../version.ts";
import { type Collection, marked, type Translate, type Wording, wordingOf } from "./collection.ts";
import { type Problem, schemeOf, slotOf } from "./scheme.ts";
import type { Collections } from "./store.ts";

/** Where mods may come from. */
export interface Supply {
  /** By folded id, as is `off`. */
  readonly installed: ReadonlyMap<string, Mod>;
  readonly off: ReadonlySet<string>;
  readonly catalog: readonly CatalogEntry[];
  /** When given, entries whose `min_game_version` or `max_game_version` rule it out are not offered. */
  readonly gameVersion?: string;
}

export interface GraphNode {
  readonly id: string;
  readonly state: "Installed" | "Disabled" | "InCatalog" | "VersionMismatch" | "Missing";
  /** The index of the first group that lists it; absent for a mod that is there only as a dependency. */
  readonly group?: number;
  /** False when only parts that are switched off want it. */
  readonly needed: boolean;
  /** Every version constraint on it, such as `town>=1`. */
  readonly pins: readonly string[];
  /** The installed version, or the one to download. */
  readonly version?: string;
  /** For `InCatalog`: the newest version that meets the pins, from each archive that has it. */
  readonly downloads: readonly Download[];
}

export interface GraphGroup extends Wording {
  readonly id: string;
  readonly kind: "block" | "mechanic";
  readonly role: string;
  readonly optional: boolean;
  readonly selected: boolean;
}

export interface Graph {
  readonly groups: readonly GraphGroup[];
  readonly nodes: readonly GraphNode[];
  /** From a dependency to the mod that needs it. */
  readonly edges: readonly (readonly [from: string, to: string])[];
  readonly problems: readonly Problem[];
}

export interface Plan {
  readonly install: readonly GraphNode[];
  readonly enable: readonly string[];
  /** As pins, where there are any. */
  readonly missing: readonly string[];
  readonly mismatches: readonly string[];
  /** Nothing may be applied while a mod is missing or the scheme has a problem. */
  readonly blocked: boolean;
}

interface Request extends Requirement {
  readonly group?: number;
  readonly needed: boolean;
  /** Whether an installed copy gives way to a newer one. */
  readonly update?: boolean;
}

export function suits(
  { min_game_version: min, max_game_version: max }: CatalogEntry,
  version: string | undefined,
): boolean {
  if (version === undefined) return true;
  return (!min || compareVersions(version, min) >= 0) && (!max || compareVersions(version, max) <= 0);
}

class Resolution {
  private readonly entries = new Map<string, CatalogEntry[]>();
  private readonly requests = new Map<string, Map<string, Request>>();
  readonly nodes = new Map<string, GraphNode>();
  readonly needs = new Map<string, readonly Requirement[]>();

  constructor(
    private readonly supply: Supply,
    /** Whether an installed version that fails a pin is replaced, rather than reported. */
    private readonly replacing: boolean,
  ) {
    for (const entry of supply.catalog.filter((one) => suits(one, supply.gameVersion))) {
      this.entries.set(fold(entry.id), [...(this.entries.get(fold(entry.id)) ?? []), entry]);
    }
  }

  /** A mod is decided again whenever a new constraint on it turns up. */
  resolve(first: readonly Request[]): Pick<Graph, "nodes" | "edges"> {
    const queue = [...first];
    for (const request of queue) {
      const key = fold(request.id);
      const known = this.requests.get(key) ?? new Map<string, Request>();
      const label = `${requirementText(request)} ${request.needed}`;
      if (known.has(label)) continue;
      this.requests.set(key, known.set(label, request));
      const { needed } = this.decide(key, [...known.values()]);
      queue.push(
        ...(this.needs.get(key) ?? []).filter(({ optional }) => !optional).map((need) => ({ ...need, needed })),
      );
    }
    const edges = [...this.nodes].flatMap(([key, { id }]) =>
      (this.needs.get(key) ?? []).flatMap((need) => {
        const from = this.nodes.get(fold(need.id));
        return from ? [[from.id, id] as const] : [];
      }),
    );
    return { nodes: [...this.nodes.values()], edges };
  }

  private decide(key: string, all: readonly Request[]): GraphNode {
    const needed = all.some((request) => request.needed);
    const requests = all.filter((request) => request.needed === needed);
    const meets = (version: string): boolean => requests.every((request) => satisfies(version, request));
    const mod = this.supply.installed.get(key);
    const entry = this.entries.get(key)?.find(({ downloads }) => downloads.some(({ version }) => meets(version)));
    const offered = entry?.downloads.find(({ version }) => meets(version))?.version;
    const fits = mod ? meets(mod.version) || isEngineMod(key) : isEngineMod(key);
    const newer = offered !== undefined && compareVersions(offered, mod?.version ?? "") > 0;
    const download = entry && (fits ? newer && requests.some(({ update }) => update) : !mod || this.replacing);
    const present = !fits ? "VersionMismatch" : this.supply.off.has(key) ? "Disabled" : "Installed";
    const node: GraphNode = {
      id: mod?.id ?? entry?.id ?? (all[0] as Request).id,
      state: download ? "InCatalog" : mod || fits ? present : "Missing",
      group: all.find(({ group }) => group !== undefined)?.group,
      needed,
      pins: requests.filter(({ operator }) => operator).map(requirementText),
      version: download ? offered : mod?.version,
      downloads: download ? entry.downloads.filter(({ version }) => compareVersions(version, offered ?? "") === 0) : [],
    };
    this.nodes.set(key, node);
    this.needs.set(
      key,
      download ? entry.depends.flatMap((text) => parseRequirement(text) ?? []) : (mod?.depends ?? []),
    );
    return node;
  }
}

/** A collection's scheme, with the state of each mod and the arrows that their own dependencies give. */
export function graphOf(
  collection: Collection,
  collections: Collections,
  supply: Supply,
  { language = "", translate }: { readonly language?: string; readonly translate?: Translate } = {},
): Graph {
  const scheme = schemeOf(collection, collections);
  const groups = scheme.groups.map((group): GraphGroup => {
    const { of, include } = group;
    const { role, optional, selected } = slotOf(group);
    const { name, description } = wordingOf(of, language, translate);
    return {
      id: of.id,
      kind: include ? "block" : "mechanic",
      name: include?.label ? marked(include.label, translate) : name,
      description: include?.note ? marked(include.note, translate) : description,
      role,
      optional,
      selected,
    };
  });
  const requests = scheme.groups.flatMap((group, index) =>
    group.mods.map((need) => ({ ...need, group: index, needed: slotOf(group).selected })),
  );
  return { groups, ...new Resolution(supply, false).resolve(requests), problems: scheme.problems };
}

/** The graph for installing some mods, or updating them, with all that they need. */
export function graphOfMods(wanted: readonly Requirement[], supply: Supply): Graph {
  const requests = wanted.map((need) => ({ ...need, needed: true, update: true }));
  return { groups: [], ...new Resolution(supply, true).resolve(requests), problems: [] };
}

export function planOf({ nodes, problems }: Graph, { off }: Pick<Supply, "off">): Plan {
  const needed = nodes.filter((node) => node.needed);
  const pinned = (state: GraphNode["state"]): string[] =>
    needed.filter((node) => node.state === state).map(({ id, pins }) => pins.join(" and ") || id);
  return {
    install: needed.filter(({ state }) => state === "InCatalog"),
    enable: needed.filter(({ id, state }) => state !== "Missing" && off.has(fold(id))).map(({ id }) => id),
    missing: pinned("Missing"),
    mismatches: pinned("VersionMismatch"),
    blocked: problems.length > 0 || pinned("Missing").length > 0,
  };
}
