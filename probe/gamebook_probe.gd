extends "story_checks.gd"
## What a gamebook needs beyond passages and checks: costs, locks, actions, fights, odds, undo, languages and folders.

const FAIR := {
	"id": "fair",
	"start": "green",
	"sheet": {"SKILL": 7, "STAMINA": 10, "LUCK": 7, "provisions": 1},
	"catalog": {"items": [{"id": "coin", "name": "Coin"}, {"id": "pie", "name": "Eel pie"}]},
	"init": {"items": {"coin": 3}},
	"triggers": [{"id": "broke", "conditions": ["inventory:coin <= 1"], "text": "Your purse feels light."}],
	"passages": [
		{
			"id": "green",
			"text": "You have ${inventory:coin} coins.",
			"choices": [
				{
					"id": "pie",
					"text": "Buy a pie",
					"cost": {"kind": "item", "key": "coin", "value": 2},
					"locked": "Too dear",
					"effects": [{"kind": "item", "key": "pie"}],
					"goto": "green",
				},
				{"id": "fortune", "text": "Hear your fortune", "once": true, "call": "tent"},
				{"id": "pole", "text": "Climb the pole", "check": {"rule": "test", "args": {"attr": "SKILL"}}, "goto": "green"},
				{"id": "box", "text": "Step into the ring", "goto": "ring"},
			],
		},
		{"id": "tent", "text": "She sees bruises.", "onEnter": [{"kind": "note", "value": "Bruises"}], "return": true},
		{
			"id": "ring",
			"encounter": {"enemies": [{"name": "Champion", "skill": 7, "stamina": 4}], "outcomes": {"win": {"goto": "belt"}}},
		},
		{"id": "belt", "ending": {"id": "belt", "kind": "victory"}},
	],
}


func _run() -> void:
	_check_choices()
	_check_rolls()
	_check_fight()
	_check_undo()
	_check_language()
	_check_folder()


func _with_dice(faces: Array) -> IFRunner:
	var runner := IFRunner.new()
	runner.dice = loaded_dice(faces)
	return started(through_json(FAIR), {}, runner)


func _texts(runner: IFRunner) -> Array:
	var text_of := func(event: Dictionary) -> String: return event.get("passage", event).get("text", "")
	return runner.view().page.map(text_of)


func _check_choices() -> void:
	var runner := started(FAIR)
	check_equal(runner.view().choices[0].cost, [{"name": "Coin", "amount": 2}], "a choice shows its cost")
	take(runner, ["pie"])
	check_equal(_texts(runner), ["Your purse feels light.", "You have 1 coins."], "a trigger fires, and text varies")
	var pie: Dictionary = runner.view().choices[0]
	check_equal([pie.available, pie.reason], [false, "Too dear"], "a locked choice is shown with its reason")
	check("Too dear" in check_refused(runner, runner.choose.bind("pie"), "choice-closed"), "and refused with it")
	check("\"pole\"" in check_refused(runner, runner.choose.bind("pol"), "unknown-choice"), "a typo gets a hint")
	check_equal(runner.view().sheet.items[1].name, "Eel pie", "the catalog names items")
	take(runner, ["fortune"])
	check_equal([runner.current_passage().id, runner.view().sheet.notes], ["green", ["Bruises"]], "a call returns")
	check("She sees bruises." in _texts(runner), "a passage that play passes through keeps its text")
	check_equal(ids_of(runner.available_choices()), ["pole", "box"], "a once-only choice is gone")

	runner.state.apply_effects([{"kind": "attr", "key": "STAMINA", "value": -3}])
	check_equal(ids_of(runner.available_actions()), ["eat"], "actions are listed apart")
	check_equal(runner.act("eat"), APPLIED, "an action applies")
	check_equal([runner.state.get_attr("STAMINA"), runner.state.attribute_max.STAMINA], [10, 10], "up to the cap")
	check_refused(runner, runner.act.bind("eat"), "action-closed")
	runner.state.apply_effects([{"kind": "attr", "key": "STAMINA", "op": "set", "value": 0}])
	check_equal(runner.ending(), {"id": "defeat", "kind": "death"}, "the ruleset's defeat ends play")


func _check_rolls() -> void:
	var runner := _with_dice([3, 4, 9])
	var before := runner.content_hash()
	check(is_equal_approx(runner.odds("pole").success, 21.0 / 36.0), "the odds are exact")
	check_equal([runner.odds("box"), runner.content_hash()], [{}, before], "and asking changes nothing")
	take(runner, ["pole"])
	var explanation := "Test: 2d6 [3 4] = 7 ≤ SKILL 7 → Success"
	check_equal(runner.view().page[0].explanation, explanation, "the view explains a roll of the host's dice")
	check_equal(IFPlay.explain_roll(runner.state.last_check), explanation, "and so does explain_roll")
	check_refused(runner, runner.choose.bind("pole"), "bad-die")
	var faces := {}
	for _roll in 200:
		faces[IFPlay.secure_die(3)] = true
	check(faces.size() == 3 and faces.has_all([1, 2, 3]), "the secure die shows every face and no other")


func _check_fight() -> void:
	var runner := _with_dice([1, 2, 6, 5, 6, 6, 1, 1, 1, 2])
	take(runner, ["box"])
	var fight: Dictionary = runner.view().fight
	check_equal([fight.name, fight.health, runner.available_actions()], ["Champion", 4, []], "a fight begins")
	take(runner, ["attack"])
	check_equal([runner.state.get_attr("STAMINA"), runner.view().fight.health], [8, 4], "the foe wins a round")
	take(runner, ["attack"])
	check_equal([ids_of(runner.available_choices()), runner.view().fight.health], [["attack", "test_luck"], 2], "a hit")
	take(runner, ["test_luck"])
	check_equal([runner.ending().kind, runner.view().fight], ["victory", null], "luck finishes it")


func _check_undo() -> void:
	var runner := started(FAIR)
	check_refused(runner, runner.undo, "nothing-to-undo")
	var before := runner.content_hash()
	take(runner, ["pole"])
	var after := runner.content_hash()
	check_equal([runner.undo(), runner.content_hash(), runner.can_redo()], [APPLIED, before, true], "undo")
	check_equal([runner.redo(), runner.content_hash(), runner.can_undo()], [APPLIED, after, true], "redo")
	runner.undo()
	take(runner, ["pole"])
	check_equal(runner.content_hash(), after, "repeating a choice gives the same dice")
	runner = started(FAIR.merged({"undo": false}))
	take(runner, ["pole"])
	check_refused(runner, runner.undo, "undo-off")


func _check_language() -> void:
	var runner := started(sample("adventures/goblin-toll.json"))
	var english := runner.current_passage()
	var before := runner.content_hash()
	check_equal(runner.about().languages, ["fr"], "a book lists its languages")
	runner.language = "fr_CA"
	var french := runner.current_passage()
	check(french.id == english.id and french.text != english.text, "the language changes in mid-game")
	check_equal(runner.content_hash(), before, "and the state does not")
	check_equal(started(sample("adventures/goblin-toll.json"), {}, runner).current_passage(), french, "it stays chosen")


func _check_folder() -> void:
	var runner := started(sample("books/sample"))
	var about := runner.about()
	check_equal(about.title, about.manifest.title, "a folder opens by its book.json")
	check(load(about.cover) is Texture2D, "its cover loads")
	check(load(about.images[runner.current_passage().illustration]) is Texture2D, "and so does a passage's picture")
	for path: String in ["books/sample", "books/sample/book.json"]:
		var book := IFScenario.from_file(sample(path))
		check_equal([book.name, book.diagnostics()], [about.title, []], "%s is sound" % path)
