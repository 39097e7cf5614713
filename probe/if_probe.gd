extends "story_checks.gd"
## The story graph and the rule engine: thornwood-crypt, played to both of its fates.

const TRAIL: Array = ["crypt_gate", "antechamber", "dart_gallery", "iron_door", "tomb", "daylight"]

var _ruleset: IFRuleset
var _scenario: IFScenario


func _title() -> String:
	return "if-engine probe —"


func _run() -> void:
	_ruleset = IFRuleset.from_file(sample("rulesets/ff-2d6.json"))
	_scenario = IFScenario.from_file(sample("scenarios/thornwood-crypt.json"))
	note("ruleset", _ruleset.id)
	note("scenario", _scenario.id)
	check_equal(_scenario.validate(_ruleset), [], "the scenario is sound")
	var win_seed := _seed_for("victory")
	var lose_seed := _seed_for("defeat")
	note("win_seed", win_seed)
	note("lose_seed", lose_seed)
	check_equal([win_seed, lose_seed], [2, 1], "the first seeds that win and lose")
	_check_victory(win_seed)
	_check_defeat(lose_seed)
	_check_gate(win_seed)
	_check_families()
	check_equal(_played(win_seed).snapshot(), _played(win_seed).snapshot(), "a seed plays the same each time")


func _begun(seed_value: int) -> IFRunner:
	var runner := IFRunner.new()
	runner.load(_ruleset, _scenario, seed_value)
	runner.start()
	return runner


func _played(seed_value: int) -> IFRunner:
	var runner := _begun(seed_value)
	play_out(runner)
	return runner


func _seed_for(kind: String) -> int:
	for seed_value in range(1, 100):
		if _played(seed_value).ending().kind == kind:
			return seed_value
	return -1


func _check_victory(seed_value: int) -> void:
	var runner := _begun(seed_value)
	var state := runner.state
	check_equal([runner.current_passage().id, runner.is_ended(), runner.ending()], ["crypt_gate", false, {}], "the start")
	take(runner, ["descend"])
	check_equal(state.get_var("gold"), 5, "a variable is added to")
	check_equal(state.inventory(), {"torch": 1, "iron_key": 1}, "an item is granted")
	take(runner, ["press_on"])
	check_equal([state.get_attr("STAMINA"), state.get_resource("STAMINA")], [18, 18], "an attribute changes")
	var roll := state.last_check
	check_equal([roll.rule, roll.compare, roll.target, roll.band], ["test", "roll-under", 9, "success"], "the check")
	check(roll.faces.size() == 2 and roll.total == roll.faces[0] + roll.faces[1] and roll.total <= 9, "its dice")
	take(runner, ["unlock"])
	check_equal([state.get_item("iron_key"), state.has_item("thornwood_seal")], [0, true], "an item is consumed")
	check_equal(state.get_attr("LUCK"), 8, "testing luck wears it down")
	check_equal(state.passage_history, TRAIL, "the trail is the authored path")
	check_equal(runner.ending(), {"id": "victory", "kind": "victory", "label": "The seal is found"}, "the ending")
	check(runner.is_ended() and runner.available_choices().is_empty(), "nothing follows an ending")
	check_equal(state.roll_log.size(), 2, "both rolls are logged")
	note("rolls", state.roll_log.size())


func _check_defeat(seed_value: int) -> void:
	var state := _played(seed_value).state
	check_equal(state.passage_history, TRAIL.slice(0, 3) + ["fallen"], "a failed check takes the other branch")
	check_equal([state.last_check.band, state.last_check.success], ["failure", false], "the failed check")


func _check_gate(seed_value: int) -> void:
	var runner := _begun(seed_value)
	take(runner, ["descend", "press_on"])
	check(runner.is_choice_available("unlock"), "the key opens the gate")
	runner.state.apply_effects([{"kind": "item", "key": "iron_key", "op": "consume"}])
	check_equal(ids_of(runner.available_choices()), ["leave"], "without the key the gate is closed")
	check_refused(runner, runner.choose.bind("unlock"), "choice-closed")

	var gate := [{"kind": "item", "key": "iron_key"}]
	var keyless := IFState.new(_ruleset)
	check(not keyless.conditions_met(gate), "the gate is closed to a new state")
	keyless.apply_effects(gate)
	check(keyless.conditions_met(gate), "and open once that is granted the key")


## One roll of [param rule] under a built-in ruleset, with the dice showing [param faces].
func _roll(ruleset: String, rule: String, args: Dictionary, sheet: Dictionary, faces: Array) -> Dictionary:
	var test := {"id": "test", "check": {"rule": rule, "args": args, "outcomes": {"_default": {"goto": "end"}}}}
	var passages := [test, {"id": "end", "ending": {"id": "end", "kind": "end"}}]
	var runner := IFRunner.new()
	runner.dice = loaded_dice(faces)
	runner.load(IFRuleset.builtin(ruleset), IFScenario.new({"id": "roll", "start": "test", "passages": passages}), 0, sheet)
	runner.start()
	return runner.state.last_check


func _check_families() -> void:
	var sheet := {"STR": 16, "DEX": 10, "CON": 10, "INT": 10, "WIS": 10, "CHA": 10}
	var bands := {1: "critFailure", 11: "failure", 12: "success", 20: "critSuccess"}
	for face: int in bands:
		var roll := _roll("srd-d20", "ability-check", {"ability": "STR", "dc": 15}, sheet, [face])
		check_equal([roll.compare, roll.total, roll.band], ["meet-or-beat", face + 3, bands[face]], "a d20 check")
	bands = {2: "miss", 3: "partial", 5: "partial", 6: "full"}
	for face: int in bands:
		var roll := _roll("pbta", "move", {"stat": "cool"}, {"cool": 1}, [3, face])
		check_equal([roll.compare, roll.total, roll.band], ["threshold-bands", face + 4, bands[face]], "a move")
