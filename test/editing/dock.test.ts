// The Story dock in the real editor, worked with the mouse and the keyboard. The tests go on from one another.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { makeBook } from "../../bench/book.ts";
import { problemsOf } from "../../tools/godot.ts";
import { root } from "../../tools/paths.ts";
import { setUp } from "../../tools/setup.ts";
import { CELLAR } from "./desk.ts";
import { openEditor } from "./window/editor.ts";

const BOOK = `\ufeff${CELLAR.replace(/\n/g, "\r\n")}`;
/** Too long to be shown whole, with letters of several bytes and line ends of both kinds. */
const LONG = JSON.stringify(makeBook(150).scenario, null, 2).replace(/fen/g, "фен").replace(/\],\n/g, "],\r\n");
const sample = (path) => readFileSync(join(root, "data", path), "utf8");

describe.runIf(process.platform === "linux")("the Story dock", { timeout: 180_000 }, () => {
  let folder: string;
  let editor: Awaited<ReturnType<typeof openEditor>>;
  const file = (name = "cellar.ifbook") => join(editor.project, name);
  const text = (name) => readFileSync(file(name), "utf8");
  const written = (wanted) =>
    editor.until(
      () => `the file to have ${wanted}:\n${text()}`,
      () => text().includes(wanted),
    );

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "if-engine-"));
    editor = await openEditor((await setUp()).editor, folder, {
      "cellar.ifbook": BOOK.replace('"goto": "out"', '"goto": "owt"'),
      "long.json": LONG,
      "trial.json": sample("scenarios/portable-trial.json"),
    });
  }, 600_000);

  afterAll(async () => {
    await editor?.close();
    rmSync(folder, { recursive: true });
  }, 60_000);

  it("leads from an error to its place, where it can be mended", async () => {
    await editor.tab("Output");
    await editor.output("res://cellar.ifbook:13:103 error");
    await editor.shows("caret 13:103");
    await editor.key("ctrl+Home");
    await editor.shows("caret 1:1");
    await editor.tab("Problems");
    await editor.shows('cellar.ifbook:13 | no passage "owt". Did you mean "out"?');
    await editor.photograph("problems");
    await editor.click("Problems", "owt");
    await editor.shows("caret 13:103");
    await editor.photograph("text");
    await editor.key("Right", "Right", "Delete", "u");
    await editor.click("Save");
    await written('"out"');
    await editor.shows("cellar (ff-2d6): 3 passages");
    expect(text()).toBe(BOOK);
  });

  it("lists lint warnings", async () => {
    await editor.tab("Problems");
    await editor.shows('nothing leads to "hurt"');
  });

  it("makes an item as one undo step, and refuses bad input", async () => {
    await editor.tab("Catalog");
    await editor.fill("Id", "salve");
    await editor.fill("Name", "Salve [b]");
    await editor.fill("Heals when used", "4");
    await editor.fill("Starting quantity", "-1");
    await editor.click("Apply");
    await editor.shows("0 or more");
    expect(text()).toBe(BOOK);
    await editor.fill("Starting quantity", "1");
    await editor.click("Apply");
    await written("use_salve");
    await editor.shows("Saved.");
    const made = text();
    expect(made).toMatch(/^\ufeff\{\r\n {2}\/\/ A small book.\r\n(.*\r\n)+$/);
    await editor.key("ctrl+z");
    await editor.until(
      () => "the undo",
      () => text() === BOOK,
    );
    await editor.key("ctrl+shift+z");
    await editor.until(
      () => "the redo",
      () => text() === made,
    );
  });

  it("does not call a change saved that came while another was being saved", async () => {
    await editor.click("Entries", "salve");
    await editor.fill("Name", "Balm");
    await editor.shows("Balm");
    await editor.ask("press_at_once", ["Apply", "Apply", "Delete"]);
    await written("Balm");
    await editor.shows("Make this one again.");
    expect(text()).toContain("use_salve");
  });

  it("says where an item is used instead of deleting it", async () => {
    const before = text();
    await editor.click("Entries", "key");
    await editor.click("Delete");
    await editor.shows(/still in use[\s\S]*passages\[0\]\.choices\[0\]\.conditions\[0\]\.key/);
    await editor.photograph("catalog");
    expect(text()).toBe(before);
  });

  it("builds a check for the passage that was picked in the graph", async () => {
    await editor.tab("Graph");
    await editor.click("Story graph", "door");
    await editor.shows("Unlock → out");
    await editor.photograph("graph");
    await editor.tab("Expressions");
    await editor.click("Expressions", "force › new check");
    await editor.pick("Roll", "Expression");
    await editor.pick("Kind []", "Sum");
    await editor.shows("2d6 + 1");
    await editor.fill("Value [1]", "3");
    await editor.fill("Must reach", "12");
    await editor.fill("success: Go to", "out");
    await editor.fill("failure: Go to", "hurt");
    await editor.click("Apply");
    await written('"expression": "2d6 + 3"');
    await editor.photograph("expressions");
  });

  it("makes that a check by a rule, and takes it back", async () => {
    const before = text();
    await editor.pick("Roll", "Rule test");
    await editor.pick("attr", "LUCK");
    await editor.fill("failure: Text", "Ow.\n");
    await written('"attr": "LUCK"');
    await editor.shows("Saved.");
    await editor.photograph("check");
    expect(text()).toMatch(/"rule": "test"[\s\S]*"goto": "hurt", "text": "Ow."/);
    await editor.click("Expressions", "force › check");
    await editor.key("ctrl+z");
    await editor.shows("2d6 + 3");
    expect(text()).toBe(before);
  });

  it("test-plays, and keeps the place when another program saves the book", async () => {
    await editor.tab("Graph");
    await editor.click("Play from here");
    await editor.shows("Force it (27.78%)");
    await editor.click("Use Salve [b]");
    await editor.shows("STAMINA | 14 / 20");
    writeFileSync(file(), text().replace('"id": "door",', '"id": "door", "text": "A [i]barred[/i] door.",'));
    await editor.shows(/A \[i\]barred\[\/i\] door[\s\S]*STAMINA \| 14 \/ 20/);
    await editor.photograph("play");
  });

  it("does not undo over a change from elsewhere", async () => {
    const before = text();
    await editor.tab("Graph");
    await editor.key("ctrl+z");
    await editor.tab("Play");
    await editor.shows("Force it");
    expect(text()).toBe(before);
  });

  it("goes on drawing while it analyses, and can be stopped", async () => {
    await editor.tab("Prove");
    await editor.fill("Runs", "100000000");
    await editor.click("Simulate");
    await editor.shows(/Playing: [\d,]+ of 100,000,000/);
    await editor.click("Stop");
    await editor.shows(/\d+ runs, typically[\s\S]*Ending \| out/);
  });

  it("plays and solves a portable book under another ruleset", async () => {
    await editor.pick("Book", "trial.json");
    await editor.fill("Ruleset", "pbta");
    await editor.click("Solve");
    await editor.shows(/Complete[\s\S]*scraped \| 33\.33%/);
    await editor.photograph("prove");
    await editor.tab("Play");
    await editor.fill("Ruleset", "srd-d20");
    await editor.fill("Seed", "7");
    await editor.click("Start");
    await editor.shows("DEX | ");
  });

  it("works out the odds of a rule and of dice", async () => {
    await editor.tab("Odds");
    await editor.fill("Rule or dice", "test-luck\n");
    await editor.shows("With LUCK 7 | 16.67% | success 58.33%");
    await editor.photograph("odds");
    await editor.fill("Rule or dice", "2d6\n");
    await editor.shows("7 | 16.67% | At least this: 58.33%");
  });

  it("edits a part of a long file, and writes over a change from elsewhere only when told to", async () => {
    await editor.pick("Book", "long.json");
    await editor.tab("Graph");
    await editor.fill("Find a passage", "p100\n");
    await editor.click("Show text");
    await editor.shows("Earlier");
    await editor.key("Up", "End", "slash", "slash", "Return", "slash", "slash");
    await editor.click("Later");
    await editor.shows("Save or revert this part");
    await editor.photograph("long");
    writeFileSync(file("long.json"), `${LONG}\n`);
    await editor.key("ctrl+s");
    await editor.shows("also been changed elsewhere");
    await editor.ask("quit");
    const prompt = await editor.until(
      () => "the prompt",
      () => editor.ask("prompt"),
    );
    expect(prompt).toMatch(/long\.json has also been changed elsewhere, so only Overwrite/);
    await editor.key("Escape");
    expect(text("long.json")).toBe(`${LONG}\n`);
    await editor.click("Overwrite");
    await editor.shows(/^Save$/m);
    expect(text("long.json").replace(/\/\/\n +\/\/(?=\n +"id": "p100")/, "!")).toBe(
      LONG.replace(/(?=\n +"id": "p100")/, "!"),
    );
  });

  it.each(["save_during_import", "save_during_own_import"])("imports what was saved last: %s", async (when) => {
    await editor.ask(when, BOOK.replace('"ruleset"', `"name": "${when}", "ruleset"`));
    expect(await editor.ask("imported_title")).toBe(when);
  });

  it("closes without having printed an error", async () => {
    const outcome = await editor.close();
    expect(problemsOf(outcome), outcome.output).toEqual([]);
  });
});
