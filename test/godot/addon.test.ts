// The addon in projects other than this one, in real Godot.
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { attemptHeadless, type Godots, releaseTemplate, runHeadless } from "../../tools/godot.ts";
import { judgeProbe } from "../../tools/probes.ts";
import { setUp } from "../../tools/setup.ts";
import { ADDON, makeProject } from "./project.ts";

const TIMEOUT = 600_000;
let godot: Godots;

beforeAll(async () => {
  godot = await setUp();
}, TIMEOUT);

const script = (body: string) => `extends SceneTree\nfunc _init() -> void:\n\t${body}\n\tquit()\n`;
const scene = (path: string) =>
  `[gd_scene format=3]\n[ext_resource type="Script" path="${path}" id="1"]\n[node name="Main" type="Node"]\nscript = ExtResource("1")\n`;

describe("the addon", { timeout: TIMEOUT }, () => {
  it("passes its probe where it is installed, pushes errors with their stack, and fails a failing probe", async () => {
    const cwd = await makeProject(godot.editor, {
      "throw.gd": script(`print(IFHost.evaluate("(function dig() { throw new RangeError('deep') })()"))`),
      "bad_probe.gd": `extends "${ADDON}/probe/probe.gd"\nfunc _run() -> void:\n\tcheck_equal([1], [1.0], "types")\n`,
      "bad_probe.tscn": scene("bad_probe.gd"),
    });
    const run = (...args: string[]) => attemptHeadless(godot.player, args, { cwd });
    expect(judgeProbe(await run(`res://${ADDON}/probe/bridge_probe.tscn`)).problems).toEqual([]);

    const thrown = await run("--script", "throw.gd");
    expect(thrown).toMatchObject({ status: 0, output: expect.stringContaining("<null>") });
    expect(thrown.output).toMatch(/^ERROR: RangeError: deep\n\s+at dig /m);

    expect(await run("bad_probe.tscn")).toMatchObject({
      status: 1,
      output: expect.stringContaining("fails=1 => FAIL"),
    });
  });

  it("says once what to do when it is not built", async () => {
    const uses = [
      `print(IFHost.engine(), IFHost.engine(), IFHost.evaluate("return 1"))`,
      "var runner := IFRunner.new()",
      `print(runner.load(IFRuleset.builtin("pbta"), IFScenario.new({}), 1), runner.start(), runner.state.vars)`,
      `print(IFRulesetValidator.validate({}), IFSaveGame.from_text("").ok, IFState.new().inventory())`,
    ];
    const files = { "main.gd": script(uses.join("\n\t")) };
    const cwd = await makeProject(godot.editor, files, { built: false });
    const { status, output } = await attemptHeadless(godot.player, ["--script", "main.gd"], { cwd });
    expect(status).toBe(0);
    expect(output.match(/ERROR.*/g)).toEqual([expect.stringContaining('"npm run build"')]);
  });

  it.runIf(process.platform === "linux")("runs in a default export, with no plugin enabled", async () => {
    const cwd = await makeProject(godot.editor, {
      "project.godot": `config_version=5\n[application]\nrun/main_scene="res://${ADDON}/probe/bridge_probe.tscn"\n`,
      "export_presets.cfg": `[preset.0]\nname="Linux"\nplatform="Linux"\nrunnable=true\nexport_filter="all_resources"
include_filter=""\nexclude_filter=""\n[preset.0.options]\ncustom_template/release="${await releaseTemplate()}"
binary_format/architecture="${process.arch === "x64" ? "x86_64" : process.arch}"\n`,
      "out/.gdignore": "",
    });
    await runHeadless(godot.editor, ["--export-release", "Linux", "out/game"], { cwd });
    const outcome = await attemptHeadless(join(cwd, "out", "game"), [], { cwd: join(cwd, "out") });
    expect(judgeProbe(outcome).problems, outcome.output).toEqual([]);
  });
});
