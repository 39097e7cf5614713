// Parsing and compiling its code would be a third of a short command's time, so the build keeps V8's bytecode for it.

/** In `dist/`: all of the command line, as a function of `require` and of the launcher's URL. */
export const COMMANDS = "commands.js";

/** Beside it. Bytecode suits only the Node that made it; any other finds none, and compiles the text. */
export const BYTECODE = `commands.${process.version}-${process.platform}-${process.arch}.bin`;
