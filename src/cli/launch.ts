#!/usr/bin/env node
// Starts the built command line.
import { createRequire } from "node:module";
import { BYTECODE, COMMANDS } from "./compiled.ts";

// An `import` of one of Node's modules would load every part of it.
const load = createRequire(import.meta.url);
const { existsSync, readFileSync }: typeof import("node:fs") = load("node:fs");
const { Script }: typeof import("node:vm") = load("node:vm");

const [code, bytecode] = [readFileSync(new URL(COMMANDS, import.meta.url)), new URL(BYTECODE, import.meta.url)];
const stored = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const cachedData = stored?.subarray(0, code.length).equals(code) ? stored.subarray(code.length) : undefined;
new Script(code.toString(), { filename: COMMANDS, cachedData }).runInThisContext()(load, import.meta.url);
