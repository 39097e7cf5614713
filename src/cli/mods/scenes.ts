import type { Diagnostic } from "../../kernel/diagnostics.ts";
import type { ModSet } from "../../packs/set.ts";
import { checkResources } from "../../packs/tscn/check.ts";
import { isTrusted } from "../../scenes/code/sources.ts";
import { ADDON } from "../addon-files.ts";
import { packagePath, slashed } from "../files.ts";

/** The mistakes in the mods' Godot scenes and scene patches. */
export const checkScenes = (set: ModSet, trust: readonly string[] | undefined): Diagnostic[] =>
  checkResources(set, { addon: slashed(packagePath(ADDON)), isTrusted: (mod) => isTrusted(mod, { trust }) });
