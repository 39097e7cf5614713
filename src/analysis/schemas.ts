// JSON Schemas of the formats, for editors that complete and check as one types.
import * as z from "zod/mini";
import { campaignShape } from "../adventure/campaign.ts";
import { characterShape } from "../adventure/character.ts";
import { manifestShape } from "../adventure/manifest.ts";
import { moduleShape } from "../adventure/module.ts";
import { oneOffShape } from "../adventure/oneoff.ts";
import { modManifestShape } from "../packs/discovery/manifest.ts";
import { rulesetShape } from "../rules/ruleset.ts";
import { scenarioShape } from "../story/scenario.ts";

const SHAPES = {
  book: () => manifestShape,
  scenario: () => scenarioShape,
  module: () => moduleShape,
  oneoff: () => oneOffShape,
  campaign: () => campaignShape,
  character: () => characterShape,
  ruleset: () => rulesetShape,
  mod: modManifestShape,
};

export type SchemaName = keyof typeof SHAPES;
export const SCHEMA_NAMES = Object.keys(SHAPES) as SchemaName[];

/** Draft 7, which is the one that editors know best. */
export function jsonSchema(name: SchemaName): object {
  const schema = z.toJSONSchema(SHAPES[name](), { target: "draft-7", io: "input", reused: "ref" });
  // The last two are Visual Studio Code's own.
  return { title: `if-engine ${name}`, ...schema, allowComments: true, allowTrailingCommas: true };
}
