import fc from "fast-check";

const inside = (value) => (value && typeof value === "object" ? Object.keys(value) : []);
const paths = (value, path = []) =>
  inside(value).flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])]);
const valueAt = (data, path) => path.reduce((inner, key) => inner[key], data);

const JUNK = [
  undefined,
  null,
  true,
  false,
  0,
  -1,
  0.5,
  1e308,
  "",
  "__proto__",
  "1d6",
  "${x",
  [],
  [null],
  [[]],
  {},
  { a: {} },
];

/** JSON text with one value removed, replaced by junk, or replaced by another value of the same text. */
export function mutated(text) {
  const all = paths(JSON.parse(text));
  const anyPath = fc.noBias(fc.integer({ min: 0, max: all.length - 1 })).map((index) => all[index]);
  const value = fc.oneof(
    fc.constantFrom(...JUNK),
    anyPath.map((path) => valueAt(JSON.parse(text), path)),
  );
  return fc.tuple(anyPath, value).map(([path, given]) => {
    const data = JSON.parse(text);
    valueAt(data, path.slice(0, -1))[path.at(-1)] = given;
    return JSON.stringify(data);
  });
}
