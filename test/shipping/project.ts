// Projects as users make them: by `if-engine addon`, with the plugin on.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { install } from "../../src/cli/addon.ts";
import { releaseTemplate, runHeadless } from "../../tools/godot.ts";

export const scene = (script: string): string =>
  `[gd_scene format=3]\n[ext_resource type="Script" path="${script}" id="1"]\n[node name="Main" type="Node"]\nscript = ExtResource("1")\n`;

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** Fills `folder` with `files`, a main scene that runs their `main.gd`, and the addon without its samples. */
export function makeGame(folder: string, files: Record<string, string | Uint8Array>): string {
  writeFiles(folder, {
    "project.godot": 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n',
    "main.tscn": scene("main.gd"),
    ...files,
  });
  install(folder, { samples: false });
  return folder;
}

/** Exports with the preset that Godot makes by default, but for where its template is. Returns the game's path. */
export async function exportGame(editor: string, project: string, { exclude = "" } = {}): Promise<string> {
  writeFiles(project, {
    "export_presets.cfg": `[preset.0]\nname="Linux"\nplatform="Linux"\nrunnable=true\nexport_filter="all_resources"
include_filter=""\nexclude_filter="${exclude}"\nscript_export_mode=2\n[preset.0.options]
custom_template/release="${await releaseTemplate()}"
binary_format/architecture="${process.arch === "x64" ? "x86_64" : process.arch}"\n`,
    "out/.gdignore": "",
  });
  await runHeadless(editor, ["--export-release", "Linux", "out/game"], { cwd: project, seconds: 300 });
  return join(project, "out", "game");
}
