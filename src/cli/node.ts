// `if-engine/node`: the file system, for programs that run in Node.
export { nodeFiles } from "./files.ts";
export { loadFromFile, SaveSlots, type Slot, saveToFile } from "./saves.ts";
