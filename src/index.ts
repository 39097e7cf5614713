// The library. It runs in Node, in browsers and in Godot, and touches no file, clock or network.
export type { Character } from "./adventure/character.ts";
export { type EncodedProgram, encodeProgram } from "./adventure/encode.ts";
export { type Files, memoryFiles } from "./adventure/files.ts";
export type { ContentKind, Loaded, LoadOptions } from "./adventure/load.ts";
export type { Program } from "./adventure/program.ts";
export { importRuleset, type RulesetReport } from "./adventure/rulesets.ts";
export type { LongTerm } from "./adventure/store.ts";
export { finish, type Job, type Progress } from "./analysis/job.ts";
export { type Link, linksOf } from "./analysis/links.ts";
export { lint } from "./analysis/lint/lint.ts";
export { dotOf } from "./analysis/map/dot.ts";
export { sketchOf } from "./analysis/map/sketch.ts";
export { type DiceOdds, diceOdds, type RuleOdds, ruleOdds } from "./analysis/odds.ts";
export type { Trail } from "./analysis/player.ts";
export { jsonSchema, type SchemaName } from "./analysis/schemas.ts";
export { type Failure, type SimulateOptions, type Simulation, simulate } from "./analysis/simulate.ts";
export type { Barrier } from "./analysis/solver/barriers.ts";
export type { SoftLock } from "./analysis/solver/locks.ts";
export {
  type EndingChances,
  type PlayFault,
  type Solution,
  type SolveOptions,
  solve,
} from "./analysis/solver/solve.ts";
export { type Code, type Diagnostic, formatDiagnostic } from "./kernel/diagnostics.ts";
export type { Event, PassageView } from "./kernel/events.ts";
export { Fault, type Refusal, type RefusalCode, type Result } from "./kernel/fault.ts";
export { canonicalJson } from "./kernel/hash.ts";
export type { FaceSupplier, Seed } from "./kernel/random.ts";
export type { Ending, RollRecord, State } from "./kernel/state.ts";
export type { Acting, Reading, System, SystemChoice } from "./kernel/system.ts";
export type { Json, JsonObject, Value } from "./kernel/value.ts";
export * as mods from "./packs/index.ts";
export type { StateChange } from "./play/changes.ts";
export { compile } from "./play/content.ts";
export { Game, type GameOptions, type Submission } from "./play/game.ts";
export { load } from "./play/load.ts";
export {
  decodeProgram,
  type HostOptions,
  type LoadedGame,
  type LoadGameOptions,
  loadGame,
  loadGameCached,
} from "./play/mods.ts";
export type { Odds } from "./play/odds.ts";
export { playReplay, type Replayed } from "./play/replay.ts";
export type { Status } from "./play/session.ts";
export type { Update } from "./play/transactions.ts";
export type { FightView, PricedChoice, SheetView, View } from "./play/view.ts";
export { BUILTIN_RULESETS, builtinDefinition, builtinRuleset } from "./rules/builtin.ts";
export { explainRoll } from "./rules/explain.ts";
export type { Ruleset } from "./rules/ruleset.ts";
export type { SheetInput } from "./rules/sheet.ts";
export {
  type Command,
  type Preview,
  type Receipt,
  type Replay,
  type Save,
  type StateData,
  saveHash,
} from "./save/format.ts";
export { readSave } from "./save/read.ts";
export type { ModApi, ModContext, ModReading, ModSetup } from "./scenes/code/api.ts";
export { isTrusted } from "./scenes/code/sources.ts";
export type { StageView } from "./scenes/systems/stage.ts";
export type { ChoiceView } from "./story/menu.ts";
export * from "./world/index.ts";
