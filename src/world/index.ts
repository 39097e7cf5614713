// The living world, for hosts.
export type { HandlerCode as WorldHandler } from "../kernel/system.ts";
export type { ActionCommand } from "./actions/command.ts";
export { Catalog } from "./catalog/catalog.ts";
export * as worldFields from "./catalog/fields.ts";
export { compileWorld, type LoadedWorld, loadWorld, type WorldLoadOptions } from "./catalog/load.ts";
export { consume, held, produce, transfer } from "./economy/stock.ts";
export { handler, type Mechanics } from "./mechanics/handler.ts";
export { formatReason, type Reason } from "./reasons/reason.ts";
export type { Store } from "./saves/chunks.ts";
export { worldSystem } from "./story/system.ts";
export { World, type WorldOptions, type WorldResult } from "./world.ts";
