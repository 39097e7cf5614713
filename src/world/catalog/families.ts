/** The lists that a pack may hold, each with what one of its entries is called. */
export const NOUNS = {
  goods: "good",
  cohorts: "cohort",
  roles: "role",
  siteTypes: "site type",
  ranks: "rank",
  facts: "kind of fact",
  actions: "action",
  situations: "kind of situation",
  intents: "intent",
  handlers: "handler",
  cues: "cue",
  names: "name",
  texts: "text",
  polities: "polity",
  settlements: "settlement",
  routes: "route",
  people: "person",
  sites: "site",
  groups: "group",
} as const;

export type Family = keyof typeof NOUNS;

export const FAMILIES = Object.keys(NOUNS) as Family[];

/** What can act and be acted on. These share one space of ids. */
export const INSTANCES = ["polities", "settlements", "people", "sites", "groups"] as const;

export type Instance = (typeof INSTANCES)[number];

export const isInstance = (family: string): family is Instance => (INSTANCES as readonly string[]).includes(family);

/** The pack that every world is built on. */
export const CORE = "core";

/** People drawn from cohorts, and what else the world makes as it runs, get ids that begin with this. */
export const MADE = "#";
