import { describe, expect, it } from "vitest";
import { linksOf } from "../../src/analysis/links.ts";
import { nodeFiles } from "../../src/cli/node.ts";
import { layOut } from "../../src/editing/layout.ts";
import { Trial } from "../../src/editing/trial.ts";
import { loadBook } from "../../src/play/content.ts";
import { CELLAR, desk } from "./desk.ts";

const OWN = { passage: "", ruleset: "", seed: "" };
const loaded = (text) => desk(text).draft().loaded;

describe("a test play", () => {
  it("starts in a later module of a campaign, whatever that requires", () => {
    const campaign = loadBook("data/campaigns/crown-of-embers.json", { files: nodeFiles });
    expect(new Trial(campaign, 1, OWN).view().passage).toBe(campaign.program.modules[1].book.start);
  });

  it("says when the passage to start from does not exist", () => {
    const { lines } = new Trial(loaded(CELLAR), 0, { ...OWN, passage: "attic" }).view();
    expect(lines).toEqual([{ style: "problem", text: expect.stringContaining('"attic"') }]);
  });

  it("plays on in the old book while the new one has errors, and then in the mended one", () => {
    const trial = new Trial(loaded(CELLAR), 0, OWN);
    trial.reload(loaded(CELLAR.replace('"goto": "out"', '"goto": "owt"')));
    expect(trial.view().lines[0]).toMatchObject({ style: "problem", text: expect.stringContaining("owt") });
    trial.move("act", "eat");
    trial.reload(loaded(CELLAR.replace("Force it", "Kick it")));
    expect(trial.view()).toMatchObject({
      moves: [{ text: "Kick it" }, {}, {}],
      state: expect.arrayContaining([["STAMINA", "14 / 20"]]),
    });
  });
});

it("lays passages out by their distance from the start, and marks those that nothing reaches", () => {
  const { book } = desk(CELLAR).draft().chapters[0];
  expect(layOut(book, linksOf(book)).nodes).toMatchObject([
    { id: "door", kind: "start", column: 0, row: -0.5, to: [1, 0] },
    { id: "out", kind: "ending", column: 1, row: 0, from: [0] },
    { id: "hurt", kind: "stray", column: 0, row: 0.5 },
  ]);
});
