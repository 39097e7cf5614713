// `action`, and the commands that are actions with their parameters in order.
import { quote } from "../../kernel/diagnostics.ts";
import type { Spot } from "../../kernel/spot.ts";
import { hint } from "../../kernel/suggest.ts";
import { dict, type Json, type JsonObject, own } from "../../kernel/value.ts";
import { fold } from "../../packs/version.ts";
import type { Action, Param } from "../contract.ts";
import { isOptional, typedArgs } from "../params.ts";
import { SWITCH_SCENE } from "../systems/director.ts";
import { actionEffect } from "../systems/variables.ts";
import { type Statement, type Token, wrapped } from "./statement.ts";
import type { Command, Unit } from "./unit.ts";

/** The token of each parameter. A bare word that names a boolean parameter sets it, as in `delay 2 hidden`. */
function tokensOf(statement: Statement, { params, positional = [] }: Action, from: number): Map<string, Token> {
  const tokens = new Map<string, Token>();
  const loose = statement.positional.slice(from).filter((token) => {
    const isSwitch = !token.quoted && own(params ?? {}, fold(token.text))?.type === "boolean";
    if (isSwitch) tokens.set(fold(token.text), { ...token, text: "true" });
    return !isSwitch;
  });
  // `delay "Meanwhile"` leaves its number out.
  const skips = loose[0]?.quoted && positional[1] === "text" && Number.isNaN(Number(loose[0].text));
  const names = params ? positional.slice(skips ? 1 : 0) : loose.map((_, index) => positional[index] ?? String(index));
  names.forEach((name, index) => {
    const token = name === "text" ? statement.words(index, loose) : loose[index];
    if (token) tokens.set(name, token);
  });
  for (const token of [...statement.named].reverse()) tokens.set(token.name as string, token);
  const spare = params && !names.includes("text") ? loose[names.length] : undefined;
  const known = params ? Object.keys(params) : [...tokens.keys()];
  statement.allow(known, spare ? statement.positional.indexOf(spare) : Infinity);
  return tokens;
}

/** Checks what a parameter refers to, and returns false for a scene that does not exist. */
function checkReferences(
  switches: boolean,
  action: Action,
  args: JsonObject,
  at: (param: string) => Spot,
  { shop, layout, mod }: Unit,
): boolean {
  for (const key in action.params) {
    const { asset, type } = action.params[key] ?? {};
    const value = args[key];
    if (!value) continue;
    if (asset)
      for (const file of [value].flat()) shop.checkAsset(asset[0], asset.slice(1), file as string, () => at(key));
    if (type !== "scene") continue;
    const scene = shop.kit.target(value as string);
    if (scene === undefined) {
      // It may be the scene of a mod that is not loaded, which must not take this one with it.
      const excused = shop.lacksMods(mod) && !shop.nearMiss(value as string, shop.kit.scenes.keys());
      at(key).unknown(excused ? "unknown-name" : "unknown-scene", "scene", value as string, shop.kit.scenes.keys());
      return excused;
    }
    shop.switchedTo.add(scene);
    layout.leadsTo(scene, switches);
  }
  return true;
}

/**
 * The parameters that an `action` leaves to the variables of their names. For one that it can do without, the script
 * itself must have set the variable, so that a `count` from another mod's script changes nothing here.
 */
function leftToVariables({ params = {} }: Action, given: JsonObject, { shop, given: set }: Unit): string[] {
  return Object.keys(params).filter((name) => {
    if (given[name] !== undefined) return false;
    return isOptional(params[name] as Param) ? set.has(name) : shop.written.variables.has(name);
  });
}

/** `from` is how many positional tokens name the action. */
export function runAction(name: string, action: Action, statement: Statement, unit: Unit, from = 0): void {
  const tokens = tokensOf(statement, action, from);
  const given = dict<Json>();
  for (const [key, { text }] of tokens) given[key] = text;
  const { json } = statement;
  const [first = ""] = action.positional ?? [];
  if (json) given[first] = json.value as Json;
  if (action.params?.text && action.params.key) {
    const token = tokens.get("text");
    const key = unit.keyOf(statement, token);
    given.text = unit.wordsOf(statement, token, key);
    given.key = key;
  }
  if (given.text === "" && first === "text") {
    statement.report("ignored-command", `${quote(name)} has no text.`);
    return;
  }
  const variables = from > 0 ? leftToVariables(action, given, unit) : [];
  // What this script has set stands in for a variable while the rest is checked. Play reads the variable itself.
  const likely = variables.length > 0 ? dict<Json>(given) : given;
  for (const key of variables) likely[key] = unit.given.get(key);
  const args = typedArgs(action, likely, (key, message, stranger) => {
    if (likely[key] === undefined && variables.includes(key)) return;
    const near = stranger && unit.shop.nearMiss(stranger.id, stranger.known);
    const advice = near === undefined ? "" : ` Did you mean ${quote(near)}?`;
    statement.report("ignored-command", `${message}${advice} So ${quote(name)} does nothing.`, tokens.get(key));
  });
  if (!args && variables.length === 0) return;
  if (args && action.check) action.check(json ? wrapped(json, args) : statement.spot(args));
  // A delay is a wait, though not for the player.
  if (name === "delay") unit.layout.settle();
  const switches = name === SWITCH_SCENE && !variables.includes("scene");
  if (checkReferences(switches, action, args ?? {}, (key) => statement.at(tokens.get(key)), unit)) {
    unit.layout.effect(actionEffect(name, { ...given }, variables));
  }
}

export const action: Command = (statement, unit) => {
  const [token] = statement.positional;
  if (!token) return statement.report("missing-key", '"action" needs the name of an action.');
  const { kit } = unit.shop;
  const name = fold(token.text);
  const found = kit.actions.get(name)?.[1];
  if (found) return runAction(name, found, statement, unit, 1);
  if (!unit.shop.lacksCode(unit.mod))
    return statement.at(token).unknown("unknown-action", "action", token.text, kit.actions.keys());
  const message = `only code that is not running could define ${quote(token.text)}, so it does nothing.`;
  statement.report("unrun-code", message + hint(name, kit.actions.keys()), token);
  runAction(name, { run() {} }, statement, unit, 1);
};
