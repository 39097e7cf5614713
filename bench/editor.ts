// The Story dock in the real editor. bench/godot/editor.gd does the timing.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { figure } from "../src/kernel/words.ts";
import { makeGame } from "../test/shipping/project.ts";
import { runHeadless } from "../tools/godot.ts";
import { root } from "../tools/paths.ts";
import { setUp } from "../tools/setup.ts";
import { makeBook } from "./book.ts";
import { atMost, type Row } from "./row.ts";

const STEPS = {
  open: "Opening in the dock",
  edit: "Changing one check, until it is saved and read",
  import: "From that change until the book is imported again",
  text: "Showing a passage's text",
};
const LONGEST_FRAME_MS = 250;

async function rowsFor(editor: string, length: number): Promise<Row[]> {
  const project = makeGame(mkdtempSync(join(tmpdir(), "if-engine-")), {
    "project.godot": 'config_version=5\n[editor_plugins]\nenabled=PackedStringArray("res://addons/timer/plugin.cfg")\n',
    "main.gd": "extends Node\n",
    "addons/timer/plugin.cfg": '[plugin]\nname="Timer"\ndescription=""\nauthor=""\nversion=""\nscript="timer.gd"\n',
    "addons/timer/timer.gd": readFileSync(join(root, "bench/godot/editor.gd")),
    // The dock begins with the first book that it finds.
    "a.ifbook": JSON.stringify(makeBook(5).scenario),
    "book.ifbook": JSON.stringify(makeBook(length).scenario, null, 2),
  });
  try {
    const env = { XDG_CONFIG_HOME: join(project, ".config") };
    const output = await runHeadless(editor, ["--editor"], { cwd: project, env, seconds: 300 });
    const timings = JSON.parse(/^RESULT (.*)/m.exec(output)?.[1] as string);
    return Object.entries(STEPS).flatMap(([step, words]) => [
      { measure: `${words}, ${figure(length)} passages`, value: timings[step].took, unit: "ms" },
      atMost("The editor's longest frame meanwhile", timings[step].frame, "ms", LONGEST_FRAME_MS),
    ]);
  } finally {
    rmSync(project, { recursive: true });
  }
}

export default async function dock(): Promise<Row[]> {
  const { editor } = await setUp();
  return [...(await rowsFor(editor, 400)), ...(await rowsFor(editor, 10_000))];
}
