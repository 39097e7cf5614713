import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { root } from "../../tools/paths.ts";
import { attempt } from "../../tools/process.ts";
import { setUp } from "../../tools/setup.ts";
import { folderWith } from "../cli/run.ts";

const ROOM = 2 ** 24;

const SCRIPT = `@tool
extends SceneTree
func _initialize() -> void:
	for over: int in [1, 100_000]:
		var bytes := PackedByteArray()
		bytes.resize(${ROOM} + over)
		print("RESULT ", load("res://file_changes.gd").write("res://book.json", bytes))
	quit()
`;

it.runIf(process.platform === "linux")(
  "a save on a full disk says so, and keeps the book",
  {
    timeout: 600_000,
  },
  async () => {
    const cwd = folderWith({
      "project.godot": "config_version=5\n",
      "book.json": "{}",
      "save.gd": SCRIPT,
      "file_changes.gd": readFileSync(join(root, "addons/nox_if_engine/editor/file_changes.gd"), "utf8"),
    });
    // A limit on the size of a file stands in for the disk's.
    const limited = `trap "" XFSZ; ulimit -f ${ROOM / 512}; exec "$0" --headless --editor --script save.gd`;
    const { output } = await attempt("sh", ["-c", limited, (await setUp()).editor], { cwd, seconds: 60 });
    expect(output.match(/^RESULT .*/gm)).toEqual(Array(2).fill(expect.stringContaining("the disk may be full")));
    expect(readFileSync(join(cwd, "book.json")).length).toBe(2);
  },
);
