import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Converter } from "../../src/godot/godotjs/converter.ts";
import Host from "../../src/godot/godotjs/host.ts";
import { supportFrom } from "../../src/godot/godotjs/support.ts";
import {
  Callable,
  FakeSupport,
  GArray,
  GDictionary,
  Handle,
  PackedByteArray,
  PackedInt64Array,
  PackedStringArray,
  StringName,
  Vector2,
} from "./fake-godot.ts";

const converter = new Converter(supportFrom(new FakeSupport()));

function toGodot<T = unknown>(value: unknown): T {
  const list = new GArray();
  converter.append(list, value);
  return list.items[0] as T;
}

const toJs = (value: unknown) => converter.readAll(new GArray([value]))[0];

describe("a value going to Godot", () => {
  it.each([
    [undefined, null],
    [true, true],
    [3, 3n],
    [-0, 0n],
    [2 ** 40, 2n ** 40n],
    [-(2 ** 63), -(2n ** 63n)],
    [2 ** 63, 2 ** 63],
    [0.5, 0.5],
    [Number.NaN, Number.NaN],
    [2n ** 63n - 1n, 2n ** 63n - 1n],
    ["size", "size"],
    ["\ufeff😀", "\ufeff😀"],
    ["a\0b\ud800", "a\ufffdb\ufffd"],
  ])("turns %o into %o", (value, expected) => {
    expect(toGodot(value)).toBe(expected);
  });

  it("keeps awkward keys and leaves out undefined properties", () => {
    const value = Object.assign(Object.create(null), { ["__proto__"]: 1, constructor: 2, gone: undefined });
    expect(toGodot<GDictionary>(value).entries).toEqual([
      ["__proto__", 1n],
      ["constructor", 2n],
    ]);
  });

  it("copies only the bytes in view", () => {
    const bytes = toGodot<PackedByteArray>(new Uint8Array([1, 2, 3, 4]).subarray(1, 3));
    expect(bytes).toBeInstanceOf(PackedByteArray);
    expect(bytes.items).toEqual([2, 3]);
  });

  it("is read-only and converted once if it is frozen", () => {
    const frozen = Object.freeze([Object.freeze({ id: "north" })]);
    expect(toGodot(frozen)).toMatchObject({ readOnly: true, items: [{ readOnly: true }] });
    expect(toGodot(frozen)).toBe(toGodot(frozen));
  });

  it.each([
    ["is not frozen", [1]],
    ["is frozen around something mutable", Object.freeze([[1]])],
    ["is frozen around an instance", Object.freeze([new Map()])],
  ])("is converted anew if it %s", (_, value) => {
    expect(toGodot(value)).not.toBe(toGodot(value));
  });

  it("is refused if Godot cannot hold it", () => {
    const ring: unknown[] = [];
    ring.push({ ring });
    expect(() => toGodot(ring)).toThrow("cyclic or nested");
    expect(() => toGodot(2n ** 63n)).toThrow("does not fit");
    expect(() => toGodot([Symbol()])).toThrow("a symbol cannot");
  });
});

describe("a value coming from Godot", () => {
  it.each([
    [7n, 7],
    [2n ** 53n + 1n, 2n ** 53n + 1n],
    [-(2n ** 53n) - 1n, -(2n ** 53n) - 1n],
    [-1e300, -1e300],
    [new StringName("name"), "name"],
    [new PackedStringArray(["a"]), ["a"]],
    [new PackedInt64Array([-(2n ** 63n)]), [-(2n ** 63n)]],
    [new PackedByteArray([0, 255]), new Uint8Array([0, 255])],
    [new GDictionary([[2n, "two"]]), { 2: "two" }],
  ])("converts, case %#", (value, expected) => {
    expect(toJs(value)).toEqual(expected);
  });

  it("has __proto__ as an ordinary key", () => {
    expect(JSON.stringify(toJs(new GDictionary([["__proto__", new GArray()]])))).toBe('{"__proto__":[]}');
  });

  it("is refused if JavaScript has no such value", () => {
    const ring = new GArray();
    ring.items.push(ring);
    expect(() => toJs(ring)).toThrow("cyclic or nested");
    expect(() => toJs(new Vector2())).toThrow("a Godot Vector2 cannot be a JavaScript value");
    expect(() => toJs(new GDictionary([[1.5, null]]))).toThrow("a Godot float cannot be a JavaScript key");
  });

  it("is a function if it was a Callable, and a Callable again on its way back", () => {
    const callable = new Callable((a, b) => (a as bigint) * (b as bigint));
    const multiply = toJs(callable) as (a: number, b: number) => number;
    expect(multiply(6, 7)).toBe(42);
    expect(toGodot(multiply)).toBe(callable);
    expect(toJs(new Callable())).toThrow("no longer valid");
  });
});

it("brings any JSON value back unchanged", () => {
  const asText = (value: unknown) =>
    JSON.stringify(value, (_, item) => (typeof item === "bigint" ? Number(item) : item));
  fc.assert(fc.property(fc.jsonValue(), (value) => asText(toJs(toGodot(value))) === asText(value)));
});

describe("the host", () => {
  function start() {
    const host = new Host();
    host.start(new FakeSupport());
    const out = new GArray();
    host.evaluate("new (class { is(other) { return other === this; } fail() { throw Error('no') } })", "a.js", out);
    return { host, out, handle: out.items.pop() as Handle };
  }

  it("gives a handle for an instance, and takes it back as that instance", () => {
    const { host, out, handle } = start();
    expect(handle).toBeInstanceOf(Handle);
    expect(host.invoke(handle.id, "is", new GArray([handle]), out)).toBeNull();
    expect(out.items).toEqual([true]);
  });

  it("describes an exception once, with its stack, and gives no result", () => {
    const { host, out, handle } = start();
    expect(host.invoke(handle.id, "fail", new GArray(), out)).toMatch(/^Error: no\n\s+at .*fail \(a\.js:1/);
    expect(host.invoke(handle.id, "absent", new GArray(), out)).toContain('no method "absent"');
    expect(out.items).toEqual([]);
  });

  it("forgets a released instance", () => {
    const { host, out, handle } = start();
    host.release(new PackedInt64Array([BigInt(handle.id)]));
    expect(host.invoke(handle.id, "is", new GArray([null]), out)).toMatch(/^TypeError/);
  });
});
