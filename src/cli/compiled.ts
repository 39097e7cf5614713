// Parsing and compiling its code would be a third of a short command's time, so the build keeps V8's bytecode for it.

/** In `dist/`: all of the command line, as a function of `require` and of the launcher's URL. */
export const COMMANDS = "commands.js";

/**
 * Beside it: a copy of that text, and then its bytecode. V8 would take the bytecode of any text of the same length, so
 * the launcher compares the copy. Bytecode suits only the Node that made it; any other finds none, and compiles the text.
 */
export const BYTECODE = `commands.${process.version}-${process.platform}-${process.arch}.bin`;
