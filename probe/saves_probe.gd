extends "story_checks.gd"
## Saves, slots, replays and commands that may be retried.

const OLD_SAVE := """{"saveVersion": 1.0, "saveKind": "oneoff", "savedAt": "", "longTerm": null, "shortTerm": {
"moduleId": "thornwood-crypt", "seed": 7.0, "dice_state": -8123456789012345678, "state": {
"attributes": {"SKILL": 9.0, "STAMINA": 20.0, "LUCK": 9.0}, "resources": {"STAMINA": 17.0, "provisions": 4.0},
"resource_max": {"STAMINA": 20.0}, "vars": {"gold": 5.0, "item.iron_key": 1.0}, "flags": {},
"current_passage": "iron_door", "passage_history": ["crypt_gate", "iron_door"], "roll_log": [], "last_check": {},
"ended": false, "ending": {}}}}"""

var _crypt: IFScenario
var _folder := "user://saves_probe/%d" % OS.get_process_id()


func _run() -> void:
	_crypt = IFScenario.from_file(sample("scenarios/thornwood-crypt.json"))
	_check_forms()
	_check_refusals()
	_check_slots()
	_check_slot_names()
	_check_damaged_slots()
	_check_interrupted_writes()
	_check_replay()
	_check_submit()
	_remove_folder(_folder)


func _remove_folder(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		DirAccess.remove_absolute(folder.path_join(file))
	DirAccess.remove_absolute(folder)


func _halfway() -> IFRunner:
	var runner := started(_crypt, {"seed": 2})
	take(runner, ["descend", "press_on"])
	return runner


func _check_forms() -> void:
	var whole := _halfway()
	var saved := whole.save()
	var snapshot := whole.snapshot()
	play_out(whole)
	for form: Variant in [saved, saved.to_dict(), saved.to_text(), saved.to_canonical_json(), snapshot, through_json(snapshot)]:
		var runner := IFRunner.new()
		check_equal(runner.restore(IFRuleset.builtin("ff-2d6"), _crypt, form), APPLIED, "a save is restored")
		play_out(runner)
		check_equal(runner.content_hash(), whole.content_hash(), "and goes on as the whole game did")
	check_equal([saved.saveKind, saved["shortTerm"].state.vars.gold], ["oneoff", 5], "a save's keys are properties")
	check_equal(IFSaveGame.from_dict(through_json(saved.to_dict())).content_hash(), saved.content_hash(), "floats hash alike")

	for form: Variant in [OLD_SAVE, JSON.parse_string(OLD_SAVE)]:
		check_equal(whole.load_save(form), APPLIED, "a save of the GDScript engine opens")
		check_equal([whole.state.get_attr("STAMINA"), whole.is_choice_available("unlock")], [17, true], "and plays")


func _check_refusals() -> void:
	var runner := _halfway()
	var saved := runner.save()
	var refusals := {
		"save-damaged": IFSaveGame.from_text(saved.to_text().left(200)),
		"save-newer": saved.to_dict().merged({"saveVersion": 99}, true),
		"save-ruleset": saved.to_dict().merged({"ruleset": "pbta"}, true),
		"save-foreign": started(sample("scenarios/portable-trial.json")).save(),
	}
	for code: String in refusals:
		check_refused(runner, runner.load_save.bind(refusals[code]), code)
		check_refused(runner, runner.restore.bind(null, _crypt, refusals[code]), code)
	check_refused(runner, runner.load_save.bind(null), "save-foreign")
	check_refused(runner, runner.restore.bind(null, _crypt, null), "save-foreign")
	check(runner.can_undo(), "even undo survives a refused save")


func _check_slots() -> void:
	var slots := IFSaveSlots.new(_folder)
	check_equal([slots.list(), slots.read("1")], [[], null], "there are no slots at first")
	var saved := _halfway().save()
	for slot: String in ["1", "../é 100%.json"]:
		check_equal(slots.write(slot, saved), APPLIED, "a slot is written")
		check_equal(slots.read(slot).content_hash(), saved.content_hash(), "and read")
		var listed: Dictionary = slots.list()[0]
		check_equal([listed.slot, listed.preview.title, listed.saved_at], [slot, "The iron door", saved.saved_at], "its preview")
		check_equal(DirAccess.get_files_at(_folder).size(), 1, "it is one file in the folder")
		slots.erase(slot)
	var runner := _halfway()
	for slot: String in ["b", "c", "a", "d"]:
		slots.write(slot, runner.save())
	check_equal(_names(slots), ["d", "a", "c", "b"], "saves made in one second are listed newest first")
	_names(slots).map(slots.erase)


func _names(slots: IFSaveSlots) -> Array:
	return slots.list().map(func(entry: Dictionary) -> String: return entry.slot)


func _check_slot_names() -> void:
	var slots := IFSaveSlots.for_book("ж".repeat(90), _folder)
	var names := ["", " ", "Ann", "ann", "ANN", "É", "é", "con", "COM1", "a+b", "..", "1.json.old", "%41nn", "😀".repeat(99), "😀".repeat(100)]
	var runner := _halfway()
	var times := []
	for slot: String in names:
		var saved := runner.save()
		check_equal(slots.write(slot, saved), APPLIED, "a slot of any name is written")
		times.append(saved.saved_at)
	var time_of := func(slot: String) -> String: return slots.read(slot).saved_at
	check_equal(names.map(time_of), times, "each name has a slot of its own")
	times.reverse()
	check_equal(_names(slots).map(time_of), times, "which is also found under the name that is listed")
	var files := {"con.json": true, "com1.json": true}
	for slot: String in names:
		files[slots.path_of(slot).get_file().to_lower()] = true
	check_equal(files.size(), names.size() + 2, "even where letter case is ignored and some names are devices")
	check_equal(slots.erase("Ann"), APPLIED, "a slot is erased")
	check(slots.read("Ann") == null and slots.read("ann") != null, "erasing one leaves its namesake")
	names.map(slots.erase)
	check_equal(DirAccess.remove_absolute(slots.folder), OK, "erasing leaves no file behind")


func _check_damaged_slots() -> void:
	var slots := IFSaveSlots.new(_folder)
	var first := started(_crypt).save()
	var second := _halfway().save()
	var overwrite := func(text: String) -> void: FileAccess.open(slots.path_of("1"), FileAccess.WRITE).store_string(text)
	overwrite.call(first.to_text().left(99))
	check(not slots.list()[0].ok and "cut short" in slots.list()[0].message, "a damaged slot is listed with the cause")
	check_equal(slots.set_aside("1"), "", "and is not worth keeping")
	slots.write("1", first)
	for damage: String in ["", second.to_text().left(99), "{}"]:
		slots.write("1", second)
		check(not slots.read("1").recovered, "a sound slot gives its latest save")
		overwrite.call(damage)
		check_equal([slots.read("1").content_hash(), slots.list()[0].recovered], [first.content_hash(), true], "a damaged one, the last sound save")
	var newer := second.to_text().replace('"saveVersion":2', '"saveVersion":99')
	overwrite.call(newer)
	check_equal(slots.read("1").code, "save-newer", "a later version's save is not taken for damage")
	var copy := slots.set_aside("1")
	check_equal([FileAccess.get_file_as_string(slots.path_of(copy)), slots.set_aside("1")], [newer, copy], "it is set aside whole, and once")
	_names(slots).map(slots.erase)
	check_equal(DirAccess.get_files_at(_folder).size(), 0, "erasing a slot erases its spare")


func _check_interrupted_writes() -> void:
	var path := _folder.path_join("game.json")
	var first := started(_crypt).save()
	var second := _halfway().save()
	first.to_file(path)
	check(not IFSaveGame.from_text("{").to_file(path).ok, "a damaged save is not written")
	DirAccess.make_dir_absolute(path + ".part")
	check_equal(second.to_file(path).code, "write-failed", "a write that fails says so")
	DirAccess.remove_absolute(path + ".part")
	FileAccess.open(path + ".part", FileAccess.WRITE).store_string(second.to_text().left(99))
	check_equal(IFSaveGame.from_file(path).content_hash(), first.content_hash(), "the earlier save survives all that")
	check_equal(second.to_file(path), APPLIED, "and the next write succeeds")
	DirAccess.rename_absolute(path, path + ".new")
	check_equal(IFSaveGame.from_file(path).content_hash(), second.content_hash(), "a save that was not yet in place is found")


func _check_replay() -> void:
	var runner := IFRunner.new()
	runner.record = true
	runner.dice = IFPlay.secure_die
	play_out(started(_crypt, {}, runner))
	var again := IFRunner.new()
	check_equal(again.open(_crypt, {"replay": through_json(runner.replay())}), APPLIED, "a game on the host's dice replays")
	check_equal(again.content_hash(), runner.content_hash(), "to the same hash")
	var edited: Dictionary = _crypt.data.duplicate(true)
	edited.passages[1].onEnter[0].value = 6
	var result := again.open(edited, {"replay": runner.replay()})
	check_equal([result.code, result.step], ["diverged", 2], "an edited book names the step at which it diverges")


func _check_submit() -> void:
	var runner := started(_crypt, {"seed": 2})
	take(runner, ["descend"])
	var press_on := {"type": "choose", "id": "press_on"}
	check_refused(runner, runner.submit.bind(press_on, "a", 1), "stale-revision")
	var receipt := runner.submit(press_on, "a", runner.revision())
	check_equal([receipt.ok, receipt.revision, receipt.passage, receipt.rolls.size()], [true, 3, "iron_door", 1], "a receipt")
	var resumed := IFRunner.new()
	resumed.open(_crypt, {"save": through_json(runner.save().to_dict())})
	for game: IFRunner in [runner, resumed]:
		check_equal([game.submit(press_on, "a", 2), game.state.roll_log.size()], [receipt, 1], "a retry rolls nothing")
	check_refused(runner, runner.submit.bind({"type": "choose", "id": "leave"}, "a"), "id-reused")
	var gift := {"type": "apply", "effects": [{"kind": "item", "key": "crown"}]}
	check_refused(runner, runner.submit.bind(gift), "untrusted")
	check(runner.submit(gift, "", -1, true).ok and runner.state.has_item("crown"), "the host may submit effects")
