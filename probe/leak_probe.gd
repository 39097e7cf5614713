extends "story_checks.gd"
## Makes runners, plays them and drops them: nothing may be left. Give another count after [code]--[/code].

const SCRIPT := """
const ring = () => { const made = {}; return (made.ring = made); };
let watched = [];
return new (class {
	watch({ game }) { watched.push(new WeakRef(game), new WeakRef(game.state)); }
	watchRing() { this.ring = new WeakRef(ring()); }
	litterUnlessCollected() { return this.ring.deref() && Array.from({ length: 20000 }, ring).length; }
	freesAtOnce() { return typeof InternalError === "function"; }
	survivors() { return (watched = watched.filter((weak) => weak.deref())).length; }
})();
"""

var _js: RefCounted
var _books: Array[IFContent] = []


func _run() -> void:
	var given := OS.get_cmdline_user_args()
	var count := 600 if given.is_empty() else int(given[0])
	_js = IFHost.evaluate(SCRIPT, "leak_probe.js")
	for path: String in ["scenarios/thornwood-crypt.json", "campaigns/crown-of-embers.json"]:
		_books.append(IFContent.from_file(sample(path)))
	var mods := IFMods.new()
	mods.open(sample("mods/skerry-light"), {"user": "user://leak_probe", "cache": false})
	_books.append(mods.content())
	await _churn(300)
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	var memory := OS.get_static_memory_usage()
	await _churn(count)
	note("runners", count)
	if _js.invoke(&"freesAtOnce"): # QuickJS, on either host. Other engines choose their own time.
		_collect_cycles()
		check_equal(_js.invoke(&"survivors"), 0, "no game or state outlives its runner")
	var more := int(Performance.get_monitor(Performance.OBJECT_COUNT) - objects)
	note("objects", more)
	check(more < 5, "Godot's objects are as many as they were, but for the few that it makes as frames pass")
	note("bytes", OS.get_static_memory_usage() - memory)
	check(OS.get_static_memory_usage() - memory < 100_000, "Godot's memory is as it was")


func _churn(count: int) -> void:
	for index in count:
		_play(index)
		if index % 1000 == 999 or index == count - 1:
			await _settle()


## GodotJS lets go of what it was passed at the next frame, and each thing may hold another.
func _settle() -> void:
	for _frame in 3:
		await get_tree().process_frame
		_js.invoke(&"survivors")


## Makes garbage until a collection is due.
func _collect_cycles() -> void:
	_js.invoke(&"watchRing")
	while _js.invoke(&"litterUnlessCollected") != null:
		IFHost.collect()


func _play(index: int) -> void:
	var runner := IFRunner.new()
	var book := 2 if index % 30 == 10 else int(index % 10 == 0)
	if index % 3 == 0:
		runner.updated.connect(func() -> void: pass)
		runner.dice = func(sides: int) -> int: return 1 + index % sides
		runner.add_condition("never", func() -> bool: return false)
	runner.open(_books[book], {"seed": index})
	runner.start()
	_js.invoke(&"watch", runner._play)
	runner.choose(runner.available_choices()[0].id)
	if index % 20 == 0:
		runner.view()
		runner.load_save(runner.save())
