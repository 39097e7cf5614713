extends "story_checks.gd"
## How the classes treat their callers: signals, values, mistakes, edited books and lifetimes.

const FOLDER := "user://api_probe"

var _crypt: IFScenario


func _run() -> void:
	_crypt = IFScenario.from_file(sample("scenarios/thornwood-crypt.json"))
	_check_signals()
	_check_commands_from_handlers()
	_check_values()
	_check_state()
	_check_mistakes()
	_check_imported()
	_check_reload()
	_check_lifetimes()


func _listen(runner: IFPlay) -> Array:
	var heard := []
	runner.passage_entered.connect(func(passage: Dictionary) -> void: heard.append(passage.id))
	runner.check_resolved.connect(func(roll: Dictionary) -> void: heard.append(roll.band))
	runner.state_changed.connect(func(changes: Array) -> void: heard.append(changes[0].values()))
	runner.story_ended.connect(func(ending: Dictionary) -> void: heard.append(ending.kind))
	return heard


func _check_signals() -> void:
	var runner := IFRunner.new()
	var heard := _listen(runner)
	take(started(_crypt, {"seed": 2}, runner), ["descend", "press_on"])
	var expected := ["crypt_gate", "antechamber", ["vars", "gold", 0, 5], "dart_gallery", "success", "iron_door"]
	check_equal(heard, expected + [["attributes", "STAMINA", 20, 18]], "signals come in order")
	heard.clear()
	runner.choose("nothing")
	runner.undo()
	runner.state.apply_effects([{"kind": "goto", "value": "fallen"}])
	check_equal(heard, [["attributes", "STAMINA", 18, 20], "fallen", "defeat"], "undo and effects are heard, refusals not")

	for alone: String in ["passage_entered", "check_resolved", "state_changed", "story_ended", "updated"]:
		var count := [0]
		runner = started(_crypt, {"seed": 2})
		runner.connect(alone, func(..._args: Array) -> void: count[0] += 1)
		play_out(runner)
		check(count[0] > 0, "%s is emitted when it alone is connected" % alone)


func _check_commands_from_handlers() -> void:
	var runner := IFRunner.new()
	var own: WeakRef = weakref(runner)
	runner.passage_entered.connect(func(_passage: Dictionary) -> void: play_out(own.get_ref()))
	var heard := _listen(runner)
	started(_crypt, {"seed": 2}, runner)
	var trail := heard.filter(func(item: Variant) -> bool: return item in runner.state.passage_history)
	check_equal([trail, heard.back()], [runner.state.passage_history, "victory"], "a handler's commands keep the order")


func _check_values() -> void:
	var hashes := {}
	for seed_value: Variant in [2, 2.0, "2"]:
		var runner := IFRunner.new()
		runner.load(through_json(IFRuleset.builtin("ff-2d6").data), IFScenario.new(through_json(_crypt.data)), seed_value)
		runner.start()
		runner.choose(&"descend")
		check_equal([runner.state.get_var("gold"), runner.state.get_attr("SKILL")], [5, 9], "whole numbers are ints")
		hashes[runner.content_hash()] = true
	check_equal(hashes.size(), 1, "a seed is the same as an int, a float or text")
	var large := started(_crypt, {"seed": 0x7FFF_FFFF_FFFF_FFFF})
	check(large.content_hash() != started(_crypt, {"seed": 0x7FFF_FFFF_FFFF_FFFE}).content_hash(), "all 64 bits count")
	check(started(_crypt, {}).content_hash() != started(_crypt, {}).content_hash(), "without one, games differ")

	var sheets: Array = [{"SKILL": 11.0}, {"attributes": {"SKILL": 11}}, IFCharacter.from_file(sample("characters/naomi-companion.json"))]
	for sheet: Variant in sheets:
		check_equal(started(_crypt, {"sheet": sheet}).state.get_attr("SKILL"), 11, "the caller's sheet wins")
	var before := large.content_hash()
	large.snapshot().state.vars.gold = 99
	large.state.save_data().passage_history.clear()
	large.state.inventory().torch = 0
	check_equal(large.content_hash(), before, "what is returned is the caller's own")
	check(large.available_choices().is_read_only() and large.state.vars.is_read_only(), "or else read-only")


func _check_state() -> void:
	var runner := started(_crypt, {"seed": 2})
	var state := runner.state
	check_equal([state.get_flag("x"), state.get_var("x", 4), state.get_resource("provisions")], [false, 4, 4], "defaults")
	check_equal([state.last_check, state.roll_log, state.ending], [{}, [], {}], "nothing is an empty collection")
	var first := state.save_data()
	take(runner, ["descend", "press_on"])
	var alone := IFState.new(IFRuleset.builtin("ff-2d6"))
	check_equal(alone.load_data(through_json(state.save_data())), APPLIED, "a state loads without its story")
	check_equal(alone.save_data(), state.save_data(), "and is the same")
	check_equal([state.load_data(first), runner.current_passage().id], [APPLIED, "crypt_gate"], "a runner follows its state")
	check_refused(runner, state.load_data.bind({"vars": 3}), "save-damaged")
	var mixed := [{"kind": "var", "key": "gold", "value": 1}, {"kind": "attr", "key": "SKIL", "value": 1}]
	check("SKILL" in check_refused(runner, state.apply_effects.bind(mixed), "invalid-content"), "effects are checked whole")
	check_error(state.conditions_met.bind([{"kind": "itme", "key": "torch"}]), "\"item\"", "a faulty condition is an error")
	state.apply_effects([{"kind": "flag", "key": "__proto__", "value": "é"}])
	check_equal([state.get_flag("__proto__"), state.get_flag("constructor")], ["é", false], "any id is an ordinary id")


func _write(name_in_folder: String, text: String) -> String:
	DirAccess.make_dir_recursive_absolute(FOLDER)
	var path := FOLDER.path_join("%d-%s" % [OS.get_process_id(), name_in_folder])
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func _check_mistakes() -> void:
	var runner := IFRunner.new()
	check_equal([runner.available_choices(), runner.current_passage(), runner.is_ended()], [[], {}, false], "no book yet")
	check_equal([runner.state.get_var("x"), runner.save().ok], [0, false], "no state and no save")
	check_refused(runner, runner.start, "not-loaded")
	runner.load(null, _crypt, 1)
	check_refused(runner, runner.choose.bind("descend"), "not-started")
	runner.start()
	var path := _write("typo.json", "\ufeff// A note\r\n{\"id\": \"a\", \"start\": \"b\",\r\n\"passages\": [{\"id\": \"b\", \"goto\": \"c\"},]}")
	var faulty := IFScenario.from_file(path)
	DirAccess.remove_absolute(path)
	check(faulty.validate()[0].begins_with(path + ":3:34 error unknown-passage"), "a mistake is located: %s" % [faulty.validate()])
	check_error(check_refused.bind(runner, runner.load.bind(null, faulty, 1), "invalid-content"), ":3:34", "load reports it")
	for book: Variant in [faulty, "res://nowhere", null, 7, IFRuleset.builtin("pbta")]:
		check_refused(runner, runner.open.bind(book), "invalid-content")
	check_refused(runner, runner.open.bind(_crypt, {"ruleset": IFRuleset.new({"id": "empty"})}), "invalid-content")
	check_refused(runner, runner.open.bind(_crypt, {"sheet": {"SKIL": 9}}), "invalid-content")
	check_refused(runner, runner.open.bind(_crypt, {"sead": 1}), "unknown-option")
	check(not _crypt.validate(IFRuleset.builtin("pbta")).is_empty(), "a native book does not suit another ruleset")
	check_error(func() -> void: check_equal(IFScenario.from_file(path), null, "no file"), path, "a missing file is named")
	check_error(func() -> void: check_equal(IFRuleset.builtin("ff"), null, "no ruleset"), "ff-2d6", "and so are the rulesets")


func _check_imported() -> void:
	var book := IFBook.new()
	book.head = "{\"format\": -1}"
	var runner := started(_crypt)
	check("Import it again" in check_refused(runner, runner.open.bind(book), "invalid-content"), "a stale import is refused")


func _check_reload() -> void:
	var text := JSON.stringify(_crypt.data)
	var path := _write("edited.json", text)
	var runner := started(path)
	take(runner, ["descend"])
	_write("edited.json", text.replace("The sexton's room", "The vestry"))
	check_equal(runner.reload(), APPLIED, "an edited book is read again")
	check_equal([runner.current_passage().title, runner.state.get_var("gold")], ["The vestry", 5], "and the place is kept")
	_write("edited.json", text.replace("antechamber", "vestry"))
	check("antechamber" in check_refused(runner, runner.reload, "save-place-gone"), "a passage that is gone is named")
	check_error(runner._on_file_saved, "until it restarts", "the watcher says so too")
	check(runner.restart().ok and runner.start().ok and runner.choose("descend").ok, "a new game begins")
	check_equal(runner.state.current_passage, "vestry", "in the edited book")
	DirAccess.remove_absolute(path)


func _check_lifetimes() -> void:
	var runner := started(_crypt)
	var state := runner.state
	var gone: WeakRef = weakref(runner)
	runner = null
	check_equal([gone.get_ref(), state.current_passage], [null, "crypt_gate"], "a state outlives its runner")
	if IFHost.host_name() != "quickjs":
		return  # GodotJS collects when it sees fit.

	for is_replaced: bool in [false, true]:
		var held: Array[IFRunner] = []
		gone = _play_with_token(held)
		check(gone.get_ref() != null, "a game keeps what it needs")
		if is_replaced:
			held[0].restart()
		else:
			held.clear()
		check_equal(gone.get_ref(), null, "a game that is replaced, or whose runner is freed, is freed at once")


## Adds a runner to [param held]. Only its game holds the Callable that holds the token.
func _play_with_token(held: Array[IFRunner]) -> WeakRef:
	var token := RefCounted.new()
	var runner := IFRunner.new()
	runner.dice = func(_sides: int) -> int: return signi(token.get_reference_count())
	take(started(_crypt, {}, runner), ["descend", "press_on"])
	runner.dice = Callable()
	held.append(runner)
	return weakref(token)
