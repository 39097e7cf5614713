// Exported pages, reports and maps, in Chromium.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { findChromium } from "../../tools/chromium.ts";
import { root } from "../../tools/paths.ts";
import { to } from "../analysis/helpers.ts";
import { cli, folderWith } from "../cli/run.ts";
import { book } from "../helpers.ts";

vi.setConfig({ testTimeout: 60_000, hookTimeout: 600_000 });

const data = (path) => join(root, "data", path);
const MARKUP = '</script><!-- <img src=x onerror="document.title=1"> &amp; \\N "\u0001';
const AWKWARD = book(
  [
    { id: "a", title: MARKUP, text: MARKUP, choices: [to(MARKUP), to("end")] },
    { id: MARKUP, text: "Cell", choices: [to("end", { conditions: ["false"], locked: "Barred." })] },
  ],
  { name: MARKUP },
);

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch(await findChromium());
});
afterAll(() => browser?.close());

/** Writes a file with a command and opens it. The test fails if the page has an error or asks for anything. */
async function opened(folder, args, out = "page.html") {
  expect(cli(folder, [...args, "--out", out]).status).toBe(0);
  const url = pathToFileURL(join(folder, out)).href;
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on(
    "request",
    (request) => request.url() === url || request.url().startsWith("blob:") || problems.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const choose = (page, id) => page.locator(`[data-id="${id}"]`).click();
const prose = (page) => page.locator("article").innerText();

async function violations(page) {
  await page.evaluate(axe.source);
  return (await page.evaluate("axe.run()")).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

test("a campaign plays to the end as on the command line, and its save loads there", async () => {
  const folder = folderWith();
  const path = data("campaigns/crown-of-embers.json");
  const page = await opened(folder, ["export", path, "--seed", "7"]);
  for (const id of ["light_torch", "cross", "take_ember"]) await choose(page, id);
  await press(page, "Continue");
  for (const id of ["descend", "pay"]) await choose(page, id);
  await press(page, "Saves");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  await download.saveAs(join(folder, "save.json"));
  const played = cli(folder, [
    "play",
    path,
    "--seed",
    "7",
    "--choices",
    "light_torch,cross,take_ember,descend,pay",
    "--json",
  ]).json;
  expect(await prose(page)).toContain(played.ending.label);
  expect(cli(folder, ["play", path, "--load", "save.json", "--json"]).json.hash).toBe(played.hash);
});

test("the sample book has its pictures, is accessible, and keeps the player's place", async () => {
  const folder = folderWith({ "junk.json": "{}" });
  const page = await opened(folder, ["export", data("books/sample")]);
  expect(readFileSync(join(folder, "page.html"), "utf8")).not.toContain(root);
  await page.keyboard.press("1");
  const first = await prose(page);
  expect(await page.evaluate("document.activeElement.tagName")).toBe("ARTICLE");
  expect(
    await page.locator("article img").evaluate((image) => image.decode().then(() => image.naturalWidth)),
  ).toBeGreaterThan(0);
  await page.keyboard.press("1");
  const second = await prose(page);
  expect(second).not.toBe(first);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    expect(await violations(page)).toEqual([]);
  }

  await press(page, "Saves");
  await press(page, "Save to Slot 1");
  await page.locator("input[type=file]").setInputFiles(join(folder, "junk.json"));
  await page.getByText("That game was not loaded").waitFor();
  expect(await violations(page)).toEqual([]);
  await press(page, "Close");
  await press(page, "Undo");
  await page.reload();
  expect(await prose(page)).toBe(first);
  await press(page, "Saves");
  await press(page, "Load Slot 1");
  expect(await prose(page)).toBe(second);
  await press(page, "New game");
  await press(page, "Saves");
  await press(page, "Load Previous game");
  expect(await prose(page)).toBe(second);
});

test("an author's markup stays text, and an autosave that no longer fits is kept", async () => {
  const folder = folderWith({ "story.json": AWKWARD, "next.json": book([{ id: "b", choices: [to("end")] }]) });
  const page = await opened(folder, ["export", "story.json"]);
  expect(await page.locator("article h2").textContent()).toBe(MARKUP);
  await page.keyboard.press("1");
  expect(await page.locator("[aria-disabled]").innerText()).toContain("Barred.");
  cli(folder, ["export", "next.json", "--out", "page.html"]);
  await page.reload();
  expect(await page.getByRole("alert").innerText()).toContain("could not be continued");
  await choose(page, "end");
  cli(folder, ["export", "story.json", "--out", "page.html"]);
  await page.reload();
  await press(page, "Saves");
  await press(page, "Load Set aside");
  expect(await prose(page)).toBe("Cell");
});

test("a game of mods plays, battles included, and changes language", async () => {
  const page = await opened(folderWith(), ["export", data("mods/tutorial")]);
  const english = await prose(page);
  await page.getByLabel("Language").selectOption({ index: 1 });
  expect(await prose(page)).not.toBe(english);
  for (let presses = 0; presses < 20 && (await page.locator("meter").count()) === 0; presses++)
    await page.keyboard.press("1");
  expect(await page.locator("meter").count()).toBe(2);
});

test("a game of mods shows its backgrounds, portraits, clock and party", async () => {
  const svg = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`;
  const folder = folderWith({
    "mods/m/manifest.json": { entry: { party: ["ann"], clock: "17:45" } },
    "mods/m/ann.json": { Kind: "character", Items: [{ Id: "ann", Health: 7 }] },
    "mods/m/scenes/start.json": { name: "start", defaultBackground: "yard" },
    "mods/m/a.scenario": 'scene: start\n---\ntext "a" second=owl/cross\nbackground barn\ntext "b" first=nobody/here',
    "mods/m/backgrounds/yard.svg": svg(11),
    "mods/m/backgrounds/barn.svg": svg(12),
    "mods/m/avatars/owl/cross.svg": svg(13),
  });
  const page = await opened(folder, ["export", "."]);
  const widths = () =>
    page
      .locator("main img")
      .evaluateAll((all) => Promise.all(all.map((img) => img.decode().then(() => img.naturalWidth))));
  expect(await widths()).toEqual([11, 13]);
  expect(await page.locator("aside dd").allTextContents()).toEqual(["17:45", "7 / 7"]);
  await choose(page, "continue");
  expect(await widths()).toEqual([12]);
});

test("a book with a living world plays", async () => {
  const page = await opened(folderWith(), ["export", data("worlds/bread-for-jajce.json")]);
  const first = await prose(page);
  await choose(page, "steward");
  expect(await prose(page)).not.toBe(first);
});

test("the report shows the findings and the shaded map, with an author's markup as text", async () => {
  const page = await opened(folderWith({ "story.json": AWKWARD }), ["map", "story.json", "--runs", "200"]);
  expect(await page.locator("h1").textContent()).toBe(`${MARKUP} (ff-2d6)`);
  expect(await page.locator("li").first().textContent()).toContain(`Soft lock at ${MARKUP}`);
  expect(await page.locator("tbody td").allTextContents()).toEqual(expect.arrayContaining(["50.00%", "100%"]));
  expect(await page.locator("svg text").allTextContents()).toEqual(
    expect.arrayContaining(["SOFT LOCK", "100% come here"]),
  );
  expect(await page.locator("img").count()).toBe(0);
  expect(await violations(page)).toEqual([]);
});

test("the map is well-formed SVG whatever the book says", async () => {
  const page = await opened(folderWith({ "story.json": AWKWARD }), ["map", "story.json"], "map.svg");
  const [errors, boxes, arrows] = await Promise.all(
    ["parsererror", ".node", ".edge"].map((what) => page.evaluate(`document.querySelectorAll("${what}").length`)),
  );
  expect([errors, boxes, arrows]).toEqual([0, 3, 3]);
  expect(await page.evaluate('document.querySelector("text").textContent')).toBe(MARKUP.replace("\u0001", " "));
});
