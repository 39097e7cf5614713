// A generated region on the sample's rules, for benchmarks and property tests.
import { readFileSync } from "node:fs";
import seedrandom from "seedrandom";

export interface RegionSize {
  readonly settlements: number;
  readonly named: number;
  readonly cohorts: number;
}

export const LARGE: RegionSize = { settlements: 200, named: 10_000, cohorts: 1_000_000 };

const ROLES = ["farmer", "farmer", "farmer", "farmer", "farmer", "farmer", "smith", "smith", "hunter"];

/** One pack that needs only the core: the sample's rules, and instances laid out on a grid. */
export function makeRegion(
  { settlements: count, named, cohorts }: RegionSize,
  seed = "region",
): Record<string, unknown> {
  const random = seedrandom(seed);
  const between = (least: number, most: number): number => least + Math.floor(random() * (most - least + 1));
  const width = Math.ceil(Math.sqrt(count));
  const places = Array.from({ length: count }, (_, index) => `s${index}`);
  const realms = Math.ceil(count / 25);
  const settlements = places.map((id, index) => {
    // Neighbours differ in size, and each pair adds up to twice the mean.
    const size = Math.round((cohorts / count) * (1 + (index % 2 ? 0.1 : -0.1) * ((index >> 1) % 8)));
    const artisans = Math.round(size / 6);
    return {
      id,
      name: `Place ${index}`,
      x: (index % width) * 10,
      y: Math.floor(index / width) * 10,
      polity: `realm${index % realms}`,
      cohorts: { peasants: size - artisans, artisans },
      yields: { grain: between(70, 125) },
      stock: { dinar: between(100, 3000), grain: Math.round((size * between(3, 40)) / 50), salt: 40, timber: 100 },
    };
  });
  const routes = places.flatMap((from, index) =>
    [index % width < width - 1 ? index + 1 : count, index + width]
      .filter((other) => other < count)
      .map((other) => ({ id: `${from}-${other}`, from, to: `s${other}`, hours: between(5, 30) })),
  );
  const groups = routes.slice(0, count).map(({ from, to }, index) => ({
    id: `caravan${index}`,
    name: `Caravan ${index}`,
    home: from,
    crew: { peasants: 5 },
    stock: { dinar: 900 },
    stops: [
      { at: from, rest: between(48, 120), orders: [{ action: "buy", good: "grain", amount: between(5, 30) }] },
      { at: to, rest: between(48, 120), orders: [{ action: "sell", good: "grain", amount: "held" }] },
    ],
  }));
  const people = Array.from({ length: named }, (_, index) => {
    const [rank, place] = [Math.floor(index / count), index % count];
    const group = rank === 3 ? groups[place] : undefined;
    const role = group ? "carter" : (["steward", "merchant"][rank - 1] ?? ROLES[between(0, ROLES.length - 1)]);
    return {
      id: index === 0 ? "player-one" : `p${index}`,
      name: `Person ${index}`,
      role: index === 0 ? "traveller" : role,
      home: group?.home ?? `s${place}`,
      group: group?.id,
      stock: { dinar: index === 0 || role === "merchant" ? 2000 : 5 },
    };
  });
  const sites = places.flatMap((at, index) =>
    ["field", "forge", "granary", ...(index % 5 === 0 ? ["wolves"] : [])].map((type) => ({
      id: `${at}-${type}`,
      type,
      at,
    })),
  );
  const sample = (name: string) => JSON.parse(readFileSync(`data/worlds/jajce/${name}.json`, "utf8"));
  const [{ duties }] = sample("world").polities;
  const polities = Array.from({ length: realms }, (_, index) => ({
    id: `realm${index}`,
    name: `Realm ${index}`,
    stock: { dinar: 9000 },
    duties,
  }));
  return {
    ...sample("rules"),
    id: "generated",
    player: "player-one",
    polities,
    settlements,
    routes,
    people,
    sites,
    groups,
  };
}
