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
async function opened(folder, args, { out = "page.html", locale = "en-GB" } = {}) {
  expect(cli(folder, [...args, "--out", out]).status).toBe(0);
  const url = pathToFileURL(join(folder, out)).href;
  const page = await browser.newPage({ locale });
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
const tools = (page) => page.locator("nav button").allTextContents();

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
  expect(readFileSync(join(folder, "page.html"), "utf8")).toMatch(/== zod ==[^=]*Permission/);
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
  await press(page, "Save: Slot 1");
  await page.locator("input[type=file]").setInputFiles(join(folder, "junk.json"));
  await page.getByText("That game was not loaded").waitFor();
  expect(await violations(page)).toEqual([]);
  await press(page, "Close");
  await press(page, "Undo");
  await page.reload();
  expect(await prose(page)).toBe(first);
  await press(page, "Saves");
  await press(page, "Load: Slot 1");
  expect(await prose(page)).toBe(second);
  await press(page, "New game");
  await press(page, "Saves");
  await press(page, "Load: Previous game");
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
  await press(page, "Load: Set aside");
  expect(await prose(page)).toBe("Cell");
});

test("a game of mods plays, battles included", async () => {
  const page = await opened(folderWith(), ["export", data("mods/tutorial")]);
  for (let presses = 0; presses < 20 && (await page.locator("meter").count()) === 0; presses++)
    await page.keyboard.press("1");
  expect(await page.locator("meter").count()).toBe(2);
});

test("a game of mods changes language, the page's words too", async () => {
  const folder = folderWith({
    "mods/m/manifest.json": {},
    "mods/m/scenes/start.json": { name: "start" },
    "mods/m/a.scenario": 'scene: start\n---\ntext "Hello" key=hello',
    "mods/m/locale/nl.properties": "hello = Hallo\npage/undo = Terug",
  });
  const page = await opened(folder, ["export", "."]);
  expect(await prose(page)).toBe("Hello");
  await page.getByLabel("Language").selectOption("Nederlands");
  expect([await prose(page), (await tools(page))[0]]).toEqual(["Hallo", "Terug"]);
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

test("the page speaks the browser's language if the book does, and remembers another choice", async () => {
  const folder = folderWith({
    "book.json": { entry: "story.json", language: "de" },
    "story.json": book([{ id: "a", text: "Tür", choices: [to("end")] }]),
    "locale/fr.properties": "book/passages/a/text = Porte\npage/undo = Revenir\npage/redo =",
    "locale/he.properties": "book/passages/a/text = דלת",
  });
  const page = await opened(folder, ["export", "."], { locale: "fr-CA" });
  const shown = async () => [
    await prose(page),
    ...(await tools(page)).slice(0, 2),
    await page.evaluate("document.dir"),
  ];
  expect(await shown()).toEqual(["Porte", "Revenir", "Rétablir", "ltr"]);
  await page.getByLabel("Langue").selectOption("עברית");
  expect(await shown()).toEqual(["דלת", "Undo", "Redo", "rtl"]);
  await page.getByLabel("Language").selectOption("Deutsch");
  await page.reload();
  expect(await shown()).toEqual(["Tür", "Zurück", "Wiederholen", "ltr"]);

  const gaps = (...args) => cli(folder, ["locale", ".", "--lang", "fr", "--json", ...args]).json.gaps;
  expect(gaps().filter(({ key }) => key.startsWith("page/"))).toEqual([]);
  expect(gaps("--page").find(({ key }) => key === "page/redo")).toMatchObject({ kind: "empty", line: 3 });
});

test("a reader of the book's own region gets it as written, and not its language's translation", async () => {
  const folder = folderWith({
    "book.json": { entry: "story.json", language: "pt-BR" },
    "story.json": book([{ id: "a", text: "Trem", choices: [to("end")] }]),
    "locale/pt.properties": "book/passages/a/text = Comboio",
  });
  expect(await prose(await opened(folder, ["export", "."], { locale: "pt-BR" }))).toBe("Trem");
  expect(await prose(await opened(folder, ["export", "."], { locale: "pt-PT" }))).toBe("Comboio");
});

test("the sheet shows a quest that the book has given a state of its own", async () => {
  const onEnter = Object.entries({ a: "paused", b: true, c: "done" }).map(([id, value]) => ({
    kind: "flag",
    key: `quest.${id}`,
    value,
  }));
  const folder = folderWith({
    "book.json": { entry: "story.json", language: "de" },
    "story.json": book([{ id: "a", onEnter, choices: [to("end")] }]),
  });
  const page = await opened(folder, ["export", "."]);
  expect(await page.locator("aside li").allTextContents()).toEqual(["a (paused)", "b (true)", "c (erledigt)"]);
});

/** A silent WAV file, known by its length. Its bytes are all below 128, so it can be written as text. */
function silence(seconds) {
  const word = (number) => String.fromCharCode(number & 255, number >> 8, 0, 0);
  const size = 4096 * seconds;
  const format = `fmt ${word(16)}\x01\0\x01\0${word(4096)}${word(4096)}\x01\0\x08\0`;
  return `RIFF${word(36 + size)}WAVE${format}data${word(size)}${"\x7f".repeat(size)}`;
}

const hears = (page, lengths) =>
  expect
    .poll(() => page.locator("audio").evaluateAll((all) => all.flatMap((one) => (one.paused ? [] : one.duration))), {
      timeout: 10_000,
    })
    .toEqual(lengths);

test("a passage's music plays until another's, through undo and a reload, unless it is switched off", async () => {
  const folder = folderWith({
    "book.json": { entry: "story.json", slots: { calm: "calm.wav" } },
    "story.json": book([
      { id: "a", music: "calm", choices: [to("b")] },
      { id: "b", choices: [to("c")] },
      { id: "c", music: "tracks/storm.wav", choices: [to("d")] },
      { id: "d", music: "hush", choices: [to("e")] },
      { id: "e", music: "res://calm.wav", choices: [to("end")] },
    ]),
    "calm.wav": silence(2),
    "tracks/storm.wav": silence(3),
    "project.godot": "",
  });
  expect(cli(folder, ["export", "."]).stderr).toMatch(/^warning: the music "hush".*\n$/);
  const page = await opened(folder, ["export", "."]);
  for (const [id, lengths] of Object.entries({ b: [2], c: [3], d: [] })) {
    await choose(page, id);
    await hears(page, lengths);
  }
  await press(page, "Undo");
  await press(page, "Undo");
  await page.reload();
  await page.locator("h1").click();
  await hears(page, [2]);
  await press(page, "Sound");
  await page.reload();
  await choose(page, "c");
  await hears(page, []);
  await press(page, "Sound");
  await hears(page, [3]);
});

test("a game of mods plays its playlist, ambience, music and sounds, and saves only where it may", async () => {
  const folder = folderWith({
    "mods/m/manifest.json": { entry: { restrict_saves: true } },
    "mods/m/scenes/start.json": { name: "start", defaultAmbient: "rain" },
    "mods/m/music/playlists/all.json": { Scene: "default", Musics: [{ MusicNames: ["calm"] }] },
    "mods/m/a.scenario":
      'scene: start\n---\ntext "a"\ntext "b"\nmusic storm\nsound bell\ntext "c"\nmusic_pause\ntext "d"',
    "mods/m/music/calm.wav": silence(2),
    "mods/m/music/storm.wav": silence(3),
    "mods/m/sounds/rain.wav": silence(4),
    "mods/m/sounds/bell.wav": silence(5),
  });
  const page = await opened(folder, ["export", "."]);
  // A sound is played outside the document, where the test could not find it.
  await page.evaluate(
    "Audio = function (src) { return document.body.appendChild(Object.assign(document.createElement('audio'), { src })) }",
  );
  await choose(page, "continue");
  await hears(page, [2, 4]);
  await choose(page, "continue");
  await hears(page, [3, 4, 5]);
  await page.evaluate("document.body.lastChild.remove()");
  await choose(page, "continue");
  await hears(page, [4]);
  await press(page, "Saves");
  expect(await page.locator("dialog button").allTextContents()).toEqual(["Open a file", "Close"]);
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
  const page = await opened(folderWith({ "story.json": AWKWARD }), ["map", "story.json"], { out: "map.svg" });
  const [errors, boxes, arrows] = await Promise.all(
    ["parsererror", ".node", ".edge"].map((what) => page.evaluate(`document.querySelectorAll("${what}").length`)),
  );
  expect([errors, boxes, arrows]).toEqual([0, 3, 3]);
  expect(await page.evaluate('document.querySelector("text").textContent')).toBe(MARKUP.replace("\u0001", " "));
});
