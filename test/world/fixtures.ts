import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { compileWorld, formatDiagnostic, memoryFiles, World } from "../../src/index.ts";

export const DAY = 24;
export const OK = { ok: true };

export const sampleText = (name) => readFileSync(`data/worlds/jajce/${name}.json`, "utf8");

/** The sample's two packs, after `edit` has had its way with them. */
export function loadSample(edit = (_world, _rules) => {}, options = {}) {
  const [world, rules] = [JSON.parse(sampleText("world")), JSON.parse(sampleText("rules"))];
  edit(world, rules);
  const files = memoryFiles({ "rules.json": JSON.stringify(rules, null, 2), ...options.texts });
  return compileWorld(JSON.stringify(world, null, 2), { file: "world.json", files, ...options });
}

export function catalogOf({ catalog, diagnostics }) {
  expect(diagnostics.map(formatDiagnostic)).toEqual([]);
  return catalog;
}

export const SAMPLE = loadSample().catalog;

export const jajce = (edit = undefined, seed = 1) => new World(edit ? catalogOf(loadSample(edit)) : SAMPLE, { seed });

export const find = (list, id) => list.find((item) => item.id === id);
export const has = (world, id, good) => world.state.entities[id].stock[good] ?? 0;
export const types = (facts) => facts.map(({ type }) => type);
export const options = (world) => world.dialogue().options.map(({ id }) => id);
export const regard = (world, who, of = "stranger") =>
  world.state.entities[who].regards.find((known) => known.of === of)?.value ?? 0;

export function say(world, ...ids) {
  for (const id of ids) expect(world.reply(id), id).toEqual(OK);
}

export function travel(world, target, actor = "stranger") {
  expect(world.act({ actor, action: "travel", target })).toEqual(OK);
  world.advance(world.entity(actor).trip.arrives - world.state.now);
}

export function promised(edit = undefined) {
  const world = jajce(edit);
  expect(world.talk("katarina")).toEqual(OK);
  say(world, "promise", "soon");
  return world;
}

/** A folder in memory. */
export function memoryStore() {
  const files = new Map();
  return {
    files,
    list: () => [...files.keys()],
    read: (name) => files.get(name),
    write: (name, text) => void files.set(name, text),
    remove: (name) => void files.delete(name),
  };
}
