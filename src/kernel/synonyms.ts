/**
 * Words that authors reach for, under the key that does the job. A path stands for a key one level down. Where an
 * object has several of these keys, the earliest here is offered.
 */
const SYNONYMS: Readonly<Record<string, string>> = {
  conditions: "if when requires needs",
  requires: "conditions",
  routes: "conditions",
  effects: "onEnter onEntry",
  onEnter: "effects",
  onEntry: "effects onEnter",
  goto: "target to next ending",
  text: "label body description content",
  label: "text title name",
  name: "title label",
  kind: "type",
  key: "id name",
  value: "amount count",
  cost: "price",
  choices: "options",
  illustration: "image picture",
  portrait: "image picture illustration",
  encounter: "fight combat enemies",
  escape: "flee",
  triggers: "events",
  sheet: "stats attributes",
  ruleset: "rules",
  variables: "vars",
  vars: "variables",
  items: "inventory",
  init: "vars variables items inventory flags",
  gen: "roll dice",
  dice: "roll",
  default: "start initial value outcome effects goto",
  min: "minimum",
  max: "maximum",
  trackMax: "tracked",
  crit: "critical",
  resolutionRules: "rules",
  campaignVars: "vars init",
  campaignFlags: "flags",
  roster: "character characters characterRef",
  "check.outcomes": "outcomes",
  "entry.requires": "requires",
  "entry.onEntry": "onEntry",
  "entry.start": "start",
};

/** The key that `typed` probably stands for, among those for which `offered` holds. */
export function synonymOf(typed: string, offered: (key: string) => boolean): string | undefined {
  return Object.keys(SYNONYMS).find((key) => ` ${SYNONYMS[key]} `.includes(` ${typed} `) && offered(key));
}
