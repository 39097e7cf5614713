import fc from "fast-check";
import { expect, it } from "vitest";
import { linksOf } from "../../src/analysis/links.ts";
import { ENTRY_KINDS } from "../../src/editing/catalog.ts";
import { layOut } from "../../src/editing/layout.ts";
import { Trial } from "../../src/editing/trial.ts";
import { mutated } from "../mutate.ts";
import { CELLAR, desk } from "./desk.ts";

it("edits a book with any one mistake without failing, and never adds to its errors", { timeout: 600_000 }, () => {
  const base = desk(CELLAR);
  base.apply(base.form("item").create("salve", { name: "Salve", start: "1", heals: "4" }));
  base.apply(
    base.builder("door", "Choice force › new check", { "success goto": "out", "failure goto": "hurt" }).plan(),
  );
  fc.assert(
    fc.property(
      mutated(JSON.stringify(base.json())),
      fc.constantFrom(...Object.keys(ENTRY_KINDS)),
      fc.nat(),
      (content, kind, pick) => {
        const book = desk(content);
        const errors = (draft) => draft.loaded.diagnostics.filter(({ severity }) => severity === "error").length;
        const draft = book.draft();
        new Trial(draft.loaded, 0, { passage: "", ruleset: "", seed: "" }).view();
        if (draft.chapters.length === 0) return;
        layOut(draft.chapters[0].book, linksOf(draft.chapters[0].book));
        const [form, sites] = [book.form(kind), book.sites("door")];
        const typed = { roll: ["Expression", "Portable skill-test", "Rule test-luck"][pick % 3], target: "3" };
        const builder = sites.length > 0 ? book.builder("door", sites[pick % sites.length].label, typed) : undefined;
        builder?.expression.setOp([], builder.expression.formula.op === "ge" ? "or" : "add");
        const plans = [
          form.create("fresh", { name: "Fresh", start: "1" }),
          ...form.entries().flatMap(({ id }) => [form.update(id, { name: "N", heals: "2" }), form.delete(id)]),
          builder?.plan(),
          builder?.planRemoval(),
        ];
        for (const plan of plans.filter((made) => made?.ok)) {
          const edited = desk(plan.changes[0]?.after ?? content).draft();
          expect(errors(edited)).toBeLessThanOrEqual(errors(draft));
        }
      },
    ),
    { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 150) },
  );
});
