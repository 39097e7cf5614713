// The real editor in a window on a private display, driven by the mouse and keyboard.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { attemptInWindow, startDisplay } from "../../../tools/display.ts";
import { root } from "../../../tools/paths.ts";
import { makeGame } from "../../shipping/project.ts";

const [WIDTH, HEIGHT] = [1400, 860];
const PATIENCE_MS = 60_000;

const PROJECT = `config_version=5
[application]
run/main_scene="res://main.tscn"
[editor_plugins]
enabled=PackedStringArray("res://addons/spy/plugin.cfg")
[rendering]
renderer/rendering_method="gl_compatibility"
`;

/** Opens a new project with `files` in the editor, with no settings but its defaults. */
export async function openEditor(godot: string, folder: string, files: Record<string, string>) {
  const project = makeGame(join(folder, "project"), {
    "project.godot": PROJECT,
    "main.gd": "extends Node\n",
    "addons/spy/plugin.cfg": '[plugin]\nname="Spy"\ndescription=""\nauthor=""\nversion=""\nscript="spy.gd"\n',
    "addons/spy/spy.gd": readFileSync(join(root, "test/editing/window/spy.gd")),
    ...files,
  });
  const display = await startDisplay(WIDTH, HEIGHT);
  const home = Object.fromEntries(["CONFIG", "DATA", "CACHE"].map((what) => [`XDG_${what}_HOME`, join(folder, what)]));
  const args = ["--editor", "--single-window", "--resolution", `${WIDTH}x${HEIGHT}`];
  let output: string | undefined;
  const running = attemptInWindow(godot, args, display, {
    cwd: project,
    seconds: 400,
    env: { ...display.env, ...home },
  });
  running.then((outcome) => {
    output = outcome.output;
  });

  async function until<T>(what: () => string, look: () => Promise<T> | T): Promise<NonNullable<T>> {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline && output === undefined; await sleep(15)) {
      const found = await look();
      if (found) return found;
    }
    throw new Error(`Waited in vain for ${what()}\n${output ?? ""}`);
  }

  async function ask(...question: unknown[]) {
    const [asked, answer] = ["question.json", "answer.json"].map((name) => join(project, ".godot", name)) as [
      string,
      string,
    ];
    writeFileSync(`${asked}.new`, JSON.stringify(question));
    renameSync(`${asked}.new`, asked);
    await until(
      () => `an answer to ${question}`,
      () => existsSync(answer),
    );
    const text = readFileSync(answer, "utf8");
    rmSync(answer);
    return JSON.parse(text);
  }

  /** Waits until a point has stopped moving, as it does while containers lay themselves out. */
  async function clickOn(...question: unknown[]): Promise<void> {
    let last = "";
    const [x, y] = await until(
      () => `${question}`,
      async () => {
        const [before, point] = [last, await ask(...question)];
        last = String(point);
        return last === before && point;
      },
    );
    await display.xdotool("mousemove", x, y, "click", 1);
  }

  const editor = {
    project,
    ask,
    until,
    xdotool: display.xdotool,
    tab: (title: string) => clickOn("tab_point", title),
    output: (text: string) => clickOn("output_point", text),
    click: (name: string, item = "") => clickOn("point", name, item),
    key: (...keys: string[]) => ask("frames").then(() => display.xdotool("key", ...keys)),
    /** Opens a menu, and goes down it to an item. */
    async pick(name: string, item: string) {
      await editor.click(name);
      const [steps] = await until(
        () => `${item} in ${name}`,
        () => ask("steps_to", name, item),
      );
      await display.xdotool("key", ...Array(steps).fill("Down"), "Return");
    },
    /** Replaces the text of a field. */
    async fill(name: string, text: string) {
      await editor.click(name);
      await display.xdotool("key", "ctrl+a", "BackSpace", "type", "--delay", 2, "--", text);
    },
    /** Waits until the dock shows this. */
    async shows(wanted: string | RegExp) {
      let words = "";
      await until(
        () => `${wanted} in:\n${words}`,
        async () => {
          words = await ask("words");
          return typeof wanted === "string" ? words.includes(wanted) : wanted.test(words);
        },
      );
    },
    /** Saves a picture of the dock, if the variable SCREENSHOTS names a folder. */
    async photograph(name: string) {
      if (!process.env.SCREENSHOTS) return;
      await sleep(600);
      await ask("photograph", join(process.env.SCREENSHOTS, `${name}.png`));
    },
    async close() {
      if (output === undefined) await ask("quit");
      const outcome = await running;
      display.stop();
      // The editor looks for Vulkan whichever renderer it uses, and Xvfb has none.
      return { ...outcome, output: outcome.output.replace(/^ERROR: .*\n.*drivers\/vulkan.*\n/gm, "") };
    },
  };
  await editor.ask("frames");
  return editor;
}
