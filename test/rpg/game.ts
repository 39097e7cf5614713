import { expect } from "vitest";
import { formatDiagnostic } from "../../src/kernel/diagnostics.ts";
import { Game } from "../../src/play/game.ts";
import { loadGame } from "../../src/play/mods.ts";
import { entities, filesOf, mod } from "../packs/fixtures.ts";

export const HERO = { Id: "hero", Name: "Hero", Health: 20, Attack: 5, Actions: ["physics/attack", "physics/defence"] };
export const WOLF = { Id: "wolf", Name: "Wolf", Health: 10, Attack: 3, Exp: 5, Actions: ["physics/attack"] };
export const POTION = { Id: "potion", Name: "Potion", ItemAction: "basic/effect", Heal: 6 };

/**
 * The files of a game with the scenes `camp` and `field`. `defs` are its entities by kind, and each of `scripts` is
 * an option of the camp's menu, under its own name.
 */
export function treeOf({ defs = {}, scripts = {}, entry = {}, zones = [], depends = [], files = {} } = {}) {
  const all = Object.entries({ wait: "", ...scripts });
  const menu = [
    'scene: camp\n---\n:top\nselect "Camp"',
    ...all.map(([name]) => `option "${name}" -> :${name}`),
    ...all.map(([name, lines]) => `:${name}\n${lines}${lines.endsWith("\nend") ? "" : "\ngoto :top"}`),
  ];
  const kinds = Object.entries({ character: [HERO, WOLF], quest: [{ Id: "Hunt" }], ...defs });
  return {
    "collections/game/collection.json": {
      id: "game",
      mechanics: [{ mods: ["base"] }],
      entry: { scene: "camp", party: ["hero"], ...entry },
    },
    ...mod(
      "base",
      { name: "Base", depends },
      {
        "scenes/camp.json": { name: "camp" },
        "scenes/field.json": { name: "field" },
        "map/map.json": { Items: zones },
        "camp.scenario": menu.join("\n"),
        "field.scenario": 'scene: field\n---\nselect "Field"\noption "Back" -> :back\n:back\nswitch_scene camp',
        ...Object.fromEntries(kinds.map(([kind, items]) => [`${kind}.json`, entities(kind, ...items)])),
        ...files,
      },
    ),
  };
}

export function loaded(setup = {}) {
  const code = setup.code && new Map([["base", setup.code]]);
  const result = loadGame({ files: filesOf(treeOf(setup)), path: ".", code, party: setup.party });
  return { ...result, lines: result.diagnostics.map(formatDiagnostic) };
}

/** A started game. `rolls` are its die faces, and a roll beyond them fails the test; with a `seed` dice are free. */
export function playing(setup = {}) {
  const { program, lines } = loaded(setup);
  // The engine cannot know what code that the host supplies will register.
  expect(lines.filter((line) => !(setup.code && line.includes("warning unknown-name")))).toEqual([]);
  const rolls = [...(setup.rolls ?? [])];
  const sides = [];
  const dice = (size) => {
    sides.push(size);
    return rolls.shift() ?? 0;
  };
  const game = new Game(program, setup.seed === undefined ? { dice } : { seed: setup.seed });
  expect(game.start()).toEqual({ ok: true });
  return driver(game, sides);
}

export function driver(game, sides = []) {
  const seen = [];
  const cues = (id) => seen.filter((event) => event.id === id).map(({ data }) => data);
  const play = {
    game,
    sides,
    cues,
    /** Takes choices, and goes past lines of dialogue. What they show replaces what was seen before. */
    take(...ids) {
      seen.length = 0;
      const step = (id) => {
        expect(game.choose(id), id).toEqual({ ok: true });
        seen.push(...game.events);
      };
      const skip = () => {
        while (play.ids().join() === "continue") step("continue");
      };
      for (const id of ids) {
        skip();
        step(id);
      }
      skip();
      return play;
    },
    command(name, args) {
      const result = game.command(name, args);
      seen.splice(0, seen.length, ...(result.ok ? game.events : []));
      return result.ok || result.message;
    },
    ids: (prefix = "") => game.choices().flatMap(({ id }) => (id.startsWith(prefix) ? id : [])),
    view: (system) => game.view().systems[system],
    count: (id) => game.state.vars[`item.${id}`] ?? 0,
    member: (id) => play.view("party").members.find((member) => member.id === id),
    health: (side) => play.view("battle")[side].map(({ health }) => health),
    scene: () => play.view("scene").name,
    said: () => seen.flatMap((event) => (event.type === "text" ? event.text : [])),
    heard: (name) => cues("event").flatMap((event) => (event.name === name ? event.data : [])),
  };
  return play;
}

export const fight = (enemies, more = "") => `action battle.init enemies=${enemies} ${more}\nswitch_scene Battle\nend`;
export const ATTACK = "hero:physics/attack:0";
