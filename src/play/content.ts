// Loading as hosts do it: with the systems that the content itself asks for.
export { decodeProgram } from "../adventure/encode.ts";
export { compile, load } from "../adventure/load.ts";
