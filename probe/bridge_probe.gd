extends "probe.gd"
## Proves the contract of docs/bridge.md, on whichever host is running.

const SCRIPT := r"""
const deepFreeze = (value) => {
	for (const item of Object.values(value)) if (typeof item === "object") deepFreeze(item);
	return Object.freeze(value);
};
class Counter {
	constructor() { this.count = 0; }
	add(amount) { return this.count += amount; }
}
const counter = new Counter();
const choices = deepFreeze([{ id: "north", tags: ["dark"] }]);
const mutable = [1];
let watched = [];
return new (class {
	echo(value) { return value; }
	list(...values) { return values; }
	kind(value) { return Object.prototype.toString.call(value).slice(8, -1); }
	json(value) { return JSON.stringify(value); }
	text(value) { return String(value); }
	counter() { return counter; }
	isCounter(value) { return value === counter; }
	choices() { return choices; }
	mutable() { return mutable; }
	callBack(callback, ...values) { return callback(...values); }
	tryCallBack(callback) { try { callback(); } catch (error) { return error.name; } }
	keep(value) { this.kept = value; }
	fail() { throw new Error("the bridge is out"); }
	recurse() { return this.recurse() + 1; }
	freshFrozen(n, inCycle) {
		const value = deepFreeze([{ n, text: "x".repeat(1000) }]);
		if (inCycle) { const ring = { value }; ring.ring = ring; }
		return value;
	}
	freesAtOnce() { return typeof InternalError === "function"; }
	watchedCounter() { const made = new Counter(); watched.push(new WeakRef(made)); return made; }
	survivors() { return (watched = watched.filter((weak) => weak.deref())).length; }
})();
"""

## Still alive when Godot exits.
static var _survivor: RefCounted

var _js: RefCounted


func _run() -> void:
	var version: String = IFHost.engine().invoke(&"version")
	check(version.get_slice_count(".") == 3, "the engine gives its version")
	check(IFHost.engine() == IFHost.engine(), "the engine starts once")
	_js = IFHost.evaluate(SCRIPT, "bridge_probe.js")
	_check_numbers()
	_check_text()
	_check_containers()
	_check_frozen()
	_check_handles()
	_check_callables()
	_check_refusals()
	_check_exceptions()
	_check_threads()
	_check_freeing()
	_leave_things_for_the_exit()


func _value_of(expression: String) -> Variant:
	return IFHost.evaluate("return %s;" % expression)


func _check_round_trips(values: Array) -> void:
	for value: Variant in values:
		check_equal(_js.invoke(&"echo", value), value, "a round trip")


func _check_numbers() -> void:
	const SAFE := (1 << 53) - 1
	_check_round_trips([null, true, false, 0, -7, 1 << 31, -(1 << 40), 0.5, -1e300, INF, SAFE, -SAFE])
	check_equal(_value_of("undefined"), null, "undefined")
	check_equal(_value_of("[0.5 * 4, -0, 1e18, 2 ** 63]"), [2, 0, 10 ** 18, 2.0 ** 63], "whole numbers are ints")
	check(is_nan(_js.invoke(&"echo", NAN)), "NaN")
	check_equal(_js.invoke(&"kind", -SAFE), "Number", "a safe int is a number")
	for big: int in [SAFE + 1, SAFE + 2, -SAFE - 2, 0x7FFFFFFFFFFFFFFF, 1 << 63]:
		check_equal(_js.invoke(&"kind", big), "BigInt", "a big int is a BigInt")
		check_equal(_js.invoke(&"text", big), str(big), "a big int keeps its digits")
		check_equal(_js.invoke(&"echo", [big]), [big], "a big int comes back")


func _check_text() -> void:
	_check_round_trips(["", "size", "é", "Ж日本語", "a😀b𝄞", "\uFEFFmark", "😀é".repeat(5000)])
	check_equal(_js.invoke(&"echo", &"name"), "name", "a StringName is a string")
	check_equal(_js.invoke("echo", 1), 1, "a String names a method too")
	check_equal(_value_of(r"'\u{1F600}'"), "😀", "an astral character")
	check_equal(_value_of(r"'a\0b\ud800c\udc00'"), "a\uFFFDb\uFFFDc\uFFFD", "what a String cannot hold is replaced")


func _check_containers() -> void:
	_check_round_trips([[], {}, [1, "two", [3.5, null], {"a": {"b": []}}], PackedByteArray(), PackedByteArray([0, 255])])
	check_equal(_js.invoke(&"list", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10), range(1, 11), "many arguments")
	check_equal(_js.invoke(&"kind", PackedByteArray([1])), "Uint8Array", "bytes")
	check_equal(_value_of("new Uint8Array([1, 2, 3, 4]).subarray(1, 3)"), PackedByteArray([2, 3]), "a view of bytes")
	var packed := [
		PackedInt32Array([1]), PackedInt64Array([2]), PackedFloat32Array([0.5]), PackedFloat64Array([0.25]),
		PackedStringArray(["s"]),
	]
	check_equal(_js.invoke(&"json", packed), '[[1],[2],[0.5],[0.25],["s"]]', "packed arrays")
	check_equal(_js.invoke(&"json", {&"a": 1, 2: 3}), '{"2":3,"a":1}', "StringName and int keys")
	var awkward := {"__proto__": {"x": 1}, "constructor": 2, "size": 3}
	check_equal(_js.invoke(&"json", awkward), '{"__proto__":{"x":1},"constructor":2,"size":3}', "awkward keys go in")
	check_equal(_js.invoke(&"echo", awkward), awkward, "awkward keys come out")
	check_equal(_js.invoke(&"echo", awkward).keys(), awkward.keys(), "keys are Strings, in order")
	check_equal(_value_of("Object.assign(Object.create(null), { a: 1 })"), {"a": 1}, "a null prototype")
	check_equal(_value_of("{ a: undefined, b: [undefined, , 1] }"), {"b": [null, null, 1]}, "undefined inside")
	_js.invoke(&"mutable").append(2)
	check_equal(_js.invoke(&"mutable"), [1], "what is not frozen is the caller's own copy")


func _check_frozen() -> void:
	var choices: Array = _js.invoke(&"choices")
	check_equal(choices, [{"id": "north", "tags": ["dark"]}], "a frozen value")
	check(choices.is_read_only() and choices[0].is_read_only() and choices[0].tags.is_read_only(), "it is read-only")
	check(is_same(choices, _js.invoke(&"choices")), "it is converted once")
	check(not _value_of("Object.seal([1])").is_read_only(), "a sealed value is not frozen")
	var mixed: RefCounted = _value_of("((value) => () => value)(Object.freeze([[1]]))")
	mixed.invoke(&"call")[0].append(2)
	check_equal(mixed.invoke(&"call"), [[1]], "a mutable part of a frozen value is never shared")


func _check_handles() -> void:
	var counter: RefCounted = _js.invoke(&"counter")
	counter.invoke(&"add", 2)
	check_equal(_js.invoke(&"counter").invoke(&"add", 3), 5, "handles reach one instance")
	check_equal(_js.invoke(&"isCounter", counter), true, "a handle passed back is that instance")
	var nested: Dictionary = _js.invoke(&"echo", {"in": [counter]})
	check_equal(_js.invoke(&"isCounter", nested["in"][0]), true, "a handle crosses inside a value")
	check_equal(_value_of("(a, b) => a * b").invoke(&"call", null, 6, 7), 42, "a function is a handle")


func _count_down(steps: int) -> int:
	return 0 if steps == 0 else 1 + _js.invoke(&"callBack", _count_down, steps - 1)


func _check_callables() -> void:
	var pair := func(a: Variant, b: Variant) -> Dictionary: return {"pair": [a, b]}
	check_equal(_js.invoke(&"callBack", pair, "size", [1]), {"pair": ["size", [1]]}, "a Callable is a function")
	check_equal(_js.invoke(&"echo", pair), pair, "a Callable comes back as itself")
	check_equal(_count_down(10), 10, "calls nest")
	var node := Node.new()
	var orphaned := node.get_name
	node.free()
	check_equal(_js.invoke(&"tryCallBack", orphaned), "TypeError", "a dead Callable throws")
	var inner := func() -> Array: return [_js.invoke(&"fail")]
	var outer := func() -> void: check_equal(_js.invoke(&"callBack", inner), [null], "the outer call goes on")
	check_error(outer, "the bridge is out", "an inner call fails alone")


func _check_refusals() -> void:
	var ring := []
	ring.append({"ring": ring})
	check_error(_js.invoke.bind(&"echo", ring), "cyclic or nested", "a cyclic Array")
	ring.clear()
	check_error(_value_of.bind("((a) => (a.left = a.right = a))({})"), "cyclic or nested", "a cyclic object")
	var nest := "Array.from({ length: %d }).reduce((inner) => [inner], 0)"
	check_error(_value_of.bind(nest % 129), "cyclic or nested", "too deep a value")
	check_equal(_js.invoke(&"json", _value_of(nest % 128)).length(), 257, "the deepest value")
	check_error(_js.invoke.bind(&"echo", [Vector2.ONE]), "Vector2 cannot be a JavaScript value", "a Vector2")
	check_error(_js.invoke.bind(&"echo", RefCounted.new()), "Object cannot be a JavaScript value", "an Object")
	check_error(_js.invoke.bind(&"echo", {1.5: 1}), "float cannot be a JavaScript key", "a float key")
	check_error(_value_of.bind("[new Map(), Symbol()]"), "a symbol cannot", "a symbol")
	check_error(_value_of.bind("2n ** 63n"), "does not fit", "too big a BigInt")
	check_error(_js.invoke.bind(&"absent"), 'no method "absent"', "a missing method")


func _bounce() -> void:
	_js.invoke(&"callBack", _bounce)


func _check_exceptions() -> void:
	var fail := func() -> void: check_equal(_js.invoke(&"fail"), null, "a failed call gives null")
	check_error(fail, "Error: the bridge is out\n", "an exception has its message")
	check_error(fail, "fail (", "an exception has its stack")
	check_error(_value_of.bind("{ get broken() { throw 'in a getter'; } }"), "in a getter", "a throwing getter")
	check_error(IFHost.evaluate.bind("throw Object.create(null)"), "cannot be shown", "an unprintable exception")
	check_error(IFHost.evaluate.bind("let = = 1"), "SyntaxError", "a syntax error")
	check_error(_js.invoke.bind(&"recurse"), "call stack size", "a stack overflow")
	check_error(_bounce, "call stack size", "a stack overflow through GDScript")
	check_equal(_js.invoke(&"echo", 1), 1, "the host works after errors")


func _on_thread(work: Callable) -> Thread:
	var thread := Thread.new()
	thread.start(work)
	return thread


func _check_threads() -> void:
	var counter: RefCounted = _js.invoke(&"counter")
	var before: int = counter.invoke(&"add", 0)
	if IFHost.host_name() == "godotjs":
		var add := func() -> void: _on_thread(counter.invoke.bind(&"add", 1)).wait_to_finish()
		check_error(add, "main thread only", "another thread is refused")
		check_equal(counter.invoke(&"add", 0), before, "the refused call did nothing")
		return
	var count := func() -> void:
		for _round in 20_000:
			_js.invoke(&"counter").invoke(&"add", 1)
	var thread := _on_thread(count)
	count.call()
	thread.wait_to_finish()
	check_equal(counter.invoke(&"add", 0), before + 40_000, "threads take turns")
	var overflow := func() -> void: _on_thread(_js.invoke.bind(&"recurse")).wait_to_finish()
	check_error(overflow, "call stack size", "a stack overflow on another thread")


## QuickJS, on either host, frees an object with its last reference. Other engines choose their own time.
func _check_freeing() -> void:
	if not _js.invoke(&"freesAtOnce"):
		note("freeing", "unchecked")
		return
	var kept: RefCounted = _js.invoke(&"watchedCounter")
	for _round in 100_000:
		_js.invoke(&"watchedCounter")
	check_equal(_js.invoke(&"survivors"), 1, "of 100,001 instances, only the one with a handle lives")
	check_equal(kept.invoke(&"add", 1), 1, "and it still works")

	var memory := OS.get_static_memory_usage()
	var stale := 0
	var collects_cycles := IFHost.host_name() == "quickjs" # GodotJS leaves them for much longer.
	for n in 20_000:
		stale += int(_js.invoke(&"freshFrozen", n, collects_cycles and n % 2 == 1)[0].n != n)
		IFHost.collect()
	check_equal(stale, 0, "a new frozen value is never taken for a dead one")
	if OS.is_debug_build(): # Release builds do not count their memory.
		check(OS.get_static_memory_usage() - memory < 20_000_000, "80 MB of converted values die with their objects")


## The run fails if Godot then crashes or reports a leak.
func _leave_things_for_the_exit() -> void:
	var ring: RefCounted = _js
	_js.invoke(&"keep", func() -> RefCounted: return ring)
	_survivor = _js.invoke(&"counter")
