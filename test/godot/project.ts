import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { ADDON, listBridge } from "../../src/cli/addon-files.ts";
import { runHeadless } from "../../tools/godot.ts";
import { root } from "../../tools/paths.ts";

export { ADDON };

/** An imported Godot project holding the addon and `files`, deleted when the test ends. */
export async function makeProject(editor: string, files: Record<string, string>, { built = true } = {}) {
  const project = mkdtempSync(join(tmpdir(), "if-engine-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  cpSync(join(root, ADDON), join(project, ADDON), { recursive: true });
  cpSync(join(root, "probe"), join(project, ADDON, "probe"), { recursive: true });
  for (const [name, text] of Object.entries({ "project.godot": "config_version=5\n", ...files })) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), text);
  }
  if (built) listBridge(project);
  else rmSync(join(project, ADDON, "bin"), { recursive: true });
  await runHeadless(editor, ["--import"], { cwd: project });
  return project;
}
