#!/usr/bin/env node
// Starts the built command line.
import { createRequire } from "node:module";
import { BYTECODE, COMMANDS } from "./compiled.ts";

// An `import` of one of Node's modules would load every part of it.
const load = createRequire(import.meta.url);
const { existsSync, readFileSync }: typeof import("node:fs") = load("node:fs");
const { Script }: typeof import("node:vm") = load("node:vm");

const [code, bytecode] = [new URL(COMMANDS, import.meta.url), new URL(BYTECODE, import.meta.url)];
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
new Script(readFileSync(code, "utf8"), { filename: COMMANDS, cachedData }).runInThisContext()(load, import.meta.url);
