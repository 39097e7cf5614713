import fc from "fast-check";
import { getNodePath, parseTree } from "jsonc-parser";
import { expect, test } from "vitest";
import { Offsets } from "../../src/kernel/offsets.ts";

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];

test("every value and key is found where a whole syntax tree has it", () => {
  const filler = fc.constantFrom("", " ", '/* "[{ */', '// }]"\r\n');
  const property = fc.property(fc.jsonValue(), filler, fc.boolean(), (value, gap, trailing) => {
    const lines = JSON.stringify([value, { '[/"\\': Array(70).fill("}") }], null, 1);
    const text = gap + lines.replace(/([^[{,])\n/g, trailing ? "$1,\n" : "$&").replaceAll("\n", gap);
    const offsets = new Offsets(text);
    for (const node of nodesOf(parseTree(text, [], { allowTrailingComma: true }))) {
      if (node.type !== "property") continue;
      const path = getNodePath(node.children[1]);
      expect([offsets.of(path, "key"), offsets.of(path, undefined)]).toEqual(node.children.map(({ offset }) => offset));
      expect(offsets.of([...path, 999], undefined)).toBe(node.children[1].offset);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
