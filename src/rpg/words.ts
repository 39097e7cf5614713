import type { Named } from "./reading.ts";

/** The engine's own phrases. A mod translates or rewords one under the locale key `rpg/NAME`; `{0}` is the first blank. */
const PHRASES = {
  "action/attack": "Attack",
  "action/attack/about": "Strike one enemy.",
  "action/defence": "Defend",
  "action/defence/about": "Raise a shield that absorbs damage.",
  "action/stun": "Stun",
  "action/stun/about": "Make one enemy lose turns.",
  "status/stun": "Stunned",
  "status/stun/about": "Cannot act.",
  count: "{0} ×{1}",
  "item/use": "Use {0}",
  "item/use_on": "Use {0} on {1}",
  "item/used": "Used {0}.",
  "item/no_effect": "{0} would do nothing now.",
  "item/lacking": "You lack {0}.",
  "item/kept": "{0} cannot be dropped.",
  "craft/make": "Make {0}",
  "craft/needs": "Needs {0}.",
  "craft/elsewhere": "It cannot be made here.",
  "craft/unknown": "You have not learned that recipe.",
  "craft/made": "Made {0}.",
  "craft/learned": "New recipe: {0}.",
  "party/joined": "{0} joins the party.",
  "party/equip": "Give {0} the card {1}",
  "party/unequip": "Take the card {1} from {0}",
  "party/ability": "{0}: {1}",
  "party/unable": "{0} cannot act.",
  "party/cooling": "Ready in {0} min.",
  "party/enlist": "Bring {0} into the party",
  "party/last": "Somebody must be left standing in the party.",
  "skill/gained": "New skill: {0}.",
  "recruit/joined": "{0} will follow you.",
  "recruit/left": "{0} has left.",
  "recruit/bench": "Leave {0} in reserve",
  "recruit/dismiss": "Send {0} away for good",
  "recruit/feed": "Feed {0} with {1}",
  "recruit/fed": "{0} eats {1}.",
  "map/travel": "Travel to {0}",
  "map/closed": "The way is closed.",
  "map/here": "You are here.",
  busy: "That must wait.",
  "battle/numbered": "{0} {1}",
  "battle/move": "{0}: {1}",
  "battle/move_at": "{0}: {1} → {2}",
  "battle/end_turn": "End the turn",
  "battle/escape": "Escape",
  "battle/standing": "{0} against {1}.",
  "battle/uses": "{0} uses {1}.",
  "battle/hurt": "{0} takes {1} damage ({2} left).",
  "battle/absorbed": "{0}'s shield absorbs {1}.",
  "battle/healed": "{0} regains {1} health ({2}).",
  "battle/shield": "{0}'s shield is now {1}.",
  "battle/status": "{0}: {1}.",
  "battle/status_over": "{0}: {1} is over.",
  "battle/skips": "{0} loses the turn.",
  "battle/falls": "{0} falls.",
  "battle/caught": "{0} finds no way out.",
  "battle/victory": "Victory!",
  "battle/defeat": "The party has fallen.",
  "battle/escaped": "The party gets away.",
  "battle/exp": "{0} gains {1} experience.",
  "battle/loot": "Found {0}.",
};

export type Phrase = keyof typeof PHRASES;
export type Blank = string | number;

const PREFIX = "rpg/";

/** The texts of one language. */
export class Words {
  private readonly texts = new Map<string, string>();
  /** Each phrase cut at its blanks: the odd parts are their numbers. */
  private readonly templates = new Map<Phrase, string[]>();

  constructor(private readonly translate: (key: string) => string | undefined) {}

  /** What a definition's `Name` or `Description` stands for. One that is no locale key is the text itself. */
  text(key: string): string {
    let text = this.texts.get(key);
    if (text === undefined) {
      const phrase = key.startsWith(PREFIX) ? PHRASES[key.slice(PREFIX.length) as Phrase] : undefined;
      text = this.translate(key) ?? (typeof phrase === "string" ? phrase : key);
      this.texts.set(key, text);
    }
    return text;
  }

  /** The part of a view that every definition has. */
  shown({ id, name, description, image }: Named): Pick<Named, "id" | "name" | "description" | "image"> {
    return { id, name: this.text(name), description: this.text(description), image };
  }

  phrase(name: Phrase, ...blanks: Blank[]): string {
    let parts = this.templates.get(name);
    if (parts === undefined) {
      parts = this.text(PREFIX + name).split(/\{(\d)\}/);
      this.templates.set(name, parts);
    }
    let text = parts[0] as string;
    for (let at = 1; at < parts.length; at += 2) text += `${blanks[Number(parts[at])] ?? ""}${parts[at + 1]}`;
    return text;
  }
}
