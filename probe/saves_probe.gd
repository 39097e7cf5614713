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
	_check_interrupted_writes()
	_check_replay()
	_check_submit()
	for file in DirAccess.get_files_at(_folder):
		DirAccess.remove_absolute(_folder.path_join(file))
	DirAccess.remove_absolute(_folder)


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
	FileAccess.open(slots.path_of("torn"), FileAccess.WRITE).store_string(saved.to_text().left(99))
	check(not slots.list()[0].ok and "cut short" in slots.list()[0].message, "a damaged slot is listed with the cause")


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
