import type { Ending } from "../../kernel/state.ts";
import type { Acting, Reading } from "../../kernel/system.ts";
import type { JsonObject } from "../../kernel/value.ts";
import type { Impact } from "../impact.ts";
import { type Character, standIn } from "../party/character.ts";
import type { Rpg } from "../rpg.ts";
import { addStatus, filterDamage, influenced, removeStatus } from "../status/queue.ts";
import type { Blank, Phrase, Words } from "../words.ts";
import { battlesOf, bringHome, type Fight, type Fighter, isAlive, newFight, type Outcome, type Side } from "./fight.ts";

export const DEFEAT: Ending = Object.freeze({ id: "defeat", kind: "death" });

/** Keeps every number whole, however a mod multiplies them. */
const MOST = 1e12;

const whole = (amount: number): number => (amount > 0 ? Math.min(MOST, Math.round(amount)) : 0);

export const characterOf = (rpg: Rpg, { id }: Fighter): Character => rpg.characters.get(id) ?? standIn(id);

const labels = new WeakMap<Fight, { readonly words: Words } & Record<Side, readonly string[]>>();

/** Fighters on one side who share a name are numbered. */
export function labelOf(rpg: Rpg, words: Words, fight: Fight, { side, index }: Fighter): string {
  let known = labels.get(fight);
  if (known?.words !== words) {
    const numbered = (fighters: readonly Fighter[]): string[] =>
      fighters
        .map((fighter) => words.text(characterOf(rpg, fighter).name))
        .map((name, at, names) => {
          const place = names.slice(0, at + 1).filter((other) => other === name).length;
          return place > 1 || names.includes(name, at + 1) ? words.phrase("battle/numbered", name, place) : name;
        });
    known = { words, party: numbered(fight.party), enemies: numbered(fight.enemies) };
    labels.set(fight, known);
  }
  return known[side][index] as string;
}

/** Whether an item or an ability would change anything. A status needs a battle. */
export function wouldAffect(impact: Impact, target: Fighter, fighting: boolean): boolean {
  const { attack, damage, heal, defence, status, cure } = impact;
  if (heal && target.health < target.maxHealth) return true;
  if (!isAlive(target)) return false;
  if (defence) return true;
  return fighting && Boolean(attack || damage || status || target.statuses.some(({ id }) => id === cure));
}

/** A fight, for the length of one command: all that may be done to a fighter, told as text and as cues. */
export class Battle {
  outcome: Outcome | undefined = undefined;
  /** How many party phases have begun in this command. */
  rounds = 0;
  /** Whether a passive can get past a shield. */
  piercing = false;
  readonly words: Words;

  constructor(
    readonly rpg: Rpg,
    readonly context: Acting,
    readonly fight: Fight,
    /** A simulation shows nothing. */
    readonly quiet = false,
  ) {
    this.words = rpg.words(context);
  }

  /** False while the party is only using an item or an ability. */
  get fighting(): boolean {
    return this.fight.enemies.length > 0;
  }

  /** Says something of a fighter, whose name is the phrase's first blank. */
  tell(phrase: Phrase, fighter: Fighter, second: Blank = "", third: Blank = ""): void {
    if (this.quiet) return;
    const { rpg, words } = this;
    this.context.say(words.phrase(phrase, labelOf(rpg, words, this.fight, fighter), second, third));
  }

  cue(id: string, data: JsonObject): void {
    if (!this.quiet && this.fighting) this.context.cue(id, data);
  }

  pick<T>(options: readonly T[]): T | undefined {
    return options[options.length < 2 ? 0 : this.context.roll(options.length) - 1];
  }

  /** The shield takes it first, unless `pierces`. Damage without a `source` passes no status's hooks. */
  damage(target: Fighter, raw: number, source?: Fighter, pierces = false): void {
    if (target.health === 0 || this.outcome !== undefined) return;
    const total = whole(source ? filterDamage(this, source, target, whole(raw)) : raw);
    if (target.health === 0) return;
    const { context } = this;
    const absorbed = pierces ? 0 : Math.min(target.shield, total);
    const amount = total - absorbed;
    const health = Math.max(0, target.health - amount);
    if (absorbed > 0) {
      context.set(target, "shield", target.shield - absorbed);
      this.tell("battle/absorbed", target, absorbed);
    }
    context.set(target, "health", health);
    if (amount > 0 || absorbed === 0) this.tell("battle/hurt", target, amount, health);
    this.cue("battle_damage", {
      side: target.side,
      index: target.index,
      amount,
      absorbed,
      health,
      shield: target.shield,
    });
    if (health === 0) this.fall(target);
  }

  heal(target: Fighter, most: number): void {
    const amount = Math.min(whole(most), target.maxHealth - target.health);
    if (amount <= 0) return;
    this.context.set(target, "health", target.health + amount);
    this.tell("battle/healed", target, amount, target.health);
    this.cue("battle_heal", { side: target.side, index: target.index, amount, health: target.health });
  }

  shield(target: Fighter, change: number): void {
    const shield = whole(target.shield + change);
    if (shield === target.shield || !isAlive(target)) return;
    this.cue("battle_shield", { side: target.side, index: target.index, amount: shield - target.shield, shield });
    this.context.set(target, "shield", shield);
    this.tell("battle/shield", target, shield);
  }

  setPoints(fighter: Fighter, points: number): void {
    if (fighter.points !== points) this.context.set(fighter, "points", whole(points));
  }

  apply({ attack, damage, heal, defence, status, turns, cure }: Impact, user: Fighter, target: Fighter): void {
    if (attack !== undefined || damage !== undefined) {
      const pierces = this.piercing && user.cards.some((card) => this.rpg.actions.get(card)?.ignoresArmor);
      const blow = attack === undefined ? 0 : attack * influenced(this, user, "attack");
      this.damage(target, blow + (damage ?? 0), user, pierces);
    }
    if (heal !== undefined) this.heal(target, heal);
    if (defence !== undefined) this.shield(target, defence);
    if (cure !== undefined) removeStatus(this, target, cure);
    if (status !== undefined) addStatus(this, target, status, turns);
  }

  private fall(fallen: Fighter): void {
    const { rpg, context, fight } = this;
    const { id, side, index } = fallen;
    const { name, level, exp } = characterOf(rpg, fallen);
    this.tell("battle/falls", fallen);
    this.cue("battle_fall", { side, index });
    for (const borne of fallen.statuses) removeStatus(this, fallen, borne.id);
    this.setPoints(fallen, 0);
    if (side === "enemies") {
      const living = fight.party.filter(isAlive);
      const share = Math.floor((level * exp) / living.length);
      for (const member of living) context.set(member, "exp", whole(member.exp + share));
    }
    const source = this.fighting ? "battle" : "world";
    rpg.kit.publish(context, "character_died", { character_id: id, character_name: name, source });
    if (!fight[side].some(isAlive)) this.outcome ??= side === "party" ? "defeat" : "victory";
  }
}

const PEACE = { enemies: [], scene: "", quest: "", tag: "" };

/** The party as it would enter a battle now, or as it stands in the one under way. */
export function fightNow(rpg: Rpg, context: Reading): Fight {
  return battlesOf(context).fight ?? newFight(rpg, context, "", PEACE);
}

/** Lets items, abilities and scripts act on the party by the rules of battle, in one or out of it. */
export function onParty<T>(rpg: Rpg, context: Acting, act: (battle: Battle) => T): T {
  const battle = new Battle(rpg, context, fightNow(rpg, context));
  const before = battle.fight.party.map(({ health, shield }) => [health, shield]);
  const result = act(battle);
  if (battle.fighting) return result;
  // A mod's hook may have healed somebody through a script's action meanwhile, which must not be overwritten.
  const party = battle.fight.party.filter(({ health, shield }, at) => `${[health, shield]}` !== `${before[at]}`);
  bringHome(rpg, context, { ...battle.fight, party });
  if (battle.outcome === "defeat") {
    context.say(rpg.words(context).phrase("battle/defeat"));
    context.end(DEFEAT);
  }
  return result;
}
