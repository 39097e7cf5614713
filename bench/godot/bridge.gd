extends SceneTree
## Prints what a call across the bridge costs, in microseconds: the best of several timed loops.

const ROUNDS := 100_000
const REPEATS := 15
const SCRIPT := """
const result = Object.freeze({ ok: true });
const choices = Object.freeze(["north", "south"].map((id) => Object.freeze({ id, text: `Go ${id}` })));
return new (class {
	nothing() {}
	choose(id) { return result; }
	choices() { return choices; }
	fresh() { return { ok: true, passage: "north" }; }
	freshFrozen() { return Object.freeze({ ok: true, passage: "north" }); }
	instance() { return this; }
})();
"""


func _init() -> void:
	var js: RefCounted = IFHost.evaluate(SCRIPT)
	for method: StringName in [&"nothing", &"choices", &"fresh", &"freshFrozen", &"instance"]:
		_measure(method, func() -> void:
			for _round in ROUNDS:
				js.invoke(method)
		)
	_measure("choose", func() -> void:
		for _round in ROUNDS:
			js.invoke(&"choose", "north")
	)
	quit()


func _measure(label: String, loop: Callable) -> void:
	var best := INF
	for _repeat in REPEATS:
		var started := Time.get_ticks_usec()
		loop.call()
		best = minf(best, float(Time.get_ticks_usec() - started) / ROUNDS)
	print("RESULT %s %f" % [label, best])
