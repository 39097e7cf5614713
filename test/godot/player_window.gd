extends "player_hands.gd"
## Plays the player scene in a real window. Its argument is a folder for the saves.

const SAMPLE := "res://data/books/sample"
const DESKTOP := Vector2i(1120, 760)
const PHONE := Vector2i(360, 680)
const TOLL := {
	"id": "toll",
	"name": "[b]Toll[/b]",
	"ruleset": "srd-d20",
	"start": "gate",
	"passages": [
		{
			"id": "gate",
			"text": "[color=red]Halt![/color]",
			"choices": [
				{"id": "pay", "text": "Pay", "cost": {"kind": "item", "key": "coin", "value": 3}, "locked": "You have no coin", "goto": "pit"},
				{"id": "knock", "text": "Knock", "effects": [{"kind": "knock"}], "goto": "gate"},
				{"id": "leap", "text": "Leap", "check": {"rule": "ability-check", "args": {"ability": "DEX"}}, "goto": "pit"},
			],
		},
		{"id": "pit", "text": "A pit.", "choices": [{"id": "climb", "text": "Climb", "conditions": [{"kind": "item", "key": "rope"}], "goto": "gate"}]},
	],
}


func _run() -> void:
	await _with_the_mouse()
	await _with_the_keyboard()
	await _with_a_gamepad_on_a_phone()
	await _through_a_campaign()
	await _with_a_typo()
	await _with_saves_in_trouble()
	await _deleting_saves()
	await _from_a_script()
	await _with_a_system_and_a_theme()
	await _in_arabic()


func _seat(book: String, window: Vector2i) -> void:
	if player != null:
		player.free()
	player = load("res://addons/nox_if_engine/player/if_player.tscn").instantiate()
	player.book_path = book
	player.fixed_seed = "3"
	player.dice_seconds = 0.1
	player.save_folder = OS.get_cmdline_user_args()[0]
	add_child(player)
	await resize(window)


func _is_at(passage: String) -> void:
	await until(func() -> bool: return player.runner.state.current_passage == passage, "play is at " + passage)


func _with_the_mouse() -> void:
	await _seat(SAMPLE, DESKTOP)
	await photograph("cover")
	check(showing("Continue") == null, "there is nothing to continue at first")
	await click("New game")
	await photograph("page")
	await click("Hold out your hand")
	await sees("+4 ")
	await click("Call at the chandler")
	await photograph("shop")
	await click("Undo")
	await _is_at("the_bag")
	await click("Redo")
	await click("Menu")
	await photograph("menu")
	await click("Save")
	await click("Slot 2")
	await sees("Your game is in slot 2")
	await click("Close")
	var saved := player.runner.content_hash()
	await click("Undo")
	await press("F5")
	await photograph("slots")
	await click("Slot 2")
	await click("Keep it")
	await press("F9")
	await press("Escape")
	await press("F9")
	await click("Slot 2")
	await until(func() -> bool: return player.runner.content_hash() == saved, "a slot loads, and was not replaced")


func _with_the_keyboard() -> void:
	await _seat(SAMPLE, DESKTOP)
	check_equal(focused(), "Continue", "the autosave is offered first")
	await press("Return")
	await _is_at("the_bag")
	await press("2")
	await _is_at("slipway")
	await press("ctrl+z")
	await _is_at("the_bag")
	player.runner.state.apply_effects([{"kind": "goto", "value": _first_fight()}])
	await sees("Enemy 1 of 2")
	player.dice_seconds = 60.0
	var revision := player.runner.revision()
	await press("1")
	await until(func() -> bool: return player.runner.revision() == revision + 1, "a number attacks")
	await photograph("rolling")
	var sentence: String = player.runner.view().page[-1].text
	check(showing(sentence) == null, "the outcome waits for the dice")
	await press("1")
	await sees(sentence)
	check_equal(player.runner.revision(), revision + 1, "a key stops the dice and chooses nothing")
	await sees("] + SKILL")
	await photograph("fight")
	player.runner.state.apply_effects([{"kind": "goto", "value": "lost"}])
	await sees("Lost in the post")
	await press("Next")
	await photograph("ending")
	await press("1")
	await _is_at("post_office")
	await press("Down")
	await press("space")
	await _is_at("quill_answers")


func _first_fight() -> String:
	var passages: Array = IFContent.from_file(SAMPLE.path_join("story.json")).data.passages
	return passages.filter(func(passage: Dictionary) -> bool: return passage.has("encounter"))[0].id


func _with_a_gamepad_on_a_phone() -> void:
	await _seat(SAMPLE, PHONE)
	await photograph("phone-cover")
	await push(JOY_BUTTON_DPAD_DOWN)
	await push(JOY_BUTTON_A)
	await sees("A game is under way")
	await tilt(JOY_AXIS_LEFT_Y, [0.7, 0.9, 1.0, 0.0])
	check_equal(focused(), "Start again", "a stick moves the focus")
	await push(JOY_BUTTON_A)
	await _is_at("post_office")
	await photograph("phone-page")
	await push(JOY_BUTTON_A)
	check_equal(player.runner.state.current_passage, "post_office", "a choice below the window is scrolled to, not taken")
	await push(JOY_BUTTON_DPAD_DOWN)
	await push(JOY_BUTTON_DPAD_UP)
	await push(JOY_BUTTON_A)
	await _is_at("the_bag")
	await push(JOY_BUTTON_Y)
	await sees("Inventory")
	await photograph("phone-sheet")
	await push(JOY_BUTTON_B)
	await push(JOY_BUTTON_LEFT_SHOULDER)
	await _is_at("post_office")
	await push(JOY_BUTTON_START)
	check_equal(focused(), "Back to the story", "Start opens the menu")
	await push(JOY_BUTTON_A)
	player.runner.state.apply_effects([{"kind": "goto", "value": _first_fight()}])
	await click("Attack")
	await sees("] + SKILL")
	await until(func() -> bool: return not player.find_children("*", "IFPage", true, false)[0].is_revealing(), "dice stop")
	await photograph("phone-fight")


func _through_a_campaign() -> void:
	await _seat("res://data/campaigns/crown-of-embers.json", DESKTOP)
	player.dice_seconds = 0.0
	await press("Return")
	for _move in 3:
		await press("1")
	await sees("Go on: ")
	await photograph("between")
	await _seat("res://data/campaigns/crown-of-embers.json", DESKTOP)
	await click("Continue")
	await click("Go on: ")
	await until(func() -> bool: return player.runner.state.get_attr("SKILL") == 11, "the next module has its own hero")


func _with_a_typo() -> void:
	var path := OS.get_cmdline_user_args()[0].path_join("typo.json")
	var book := {"id": "typo", "name": "Mended", "start": "gat", "passages": [{"id": "gate", "ending": {"id": "out", "kind": "victory"}}]}
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(book))
	await _seat(path, DESKTOP)
	await sees("Did you mean")
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(book.merged({"start": "gate"}, true)))
	await click("Read it again")
	await sees("Mended")


func _stairs(id: String) -> Dictionary:
	var passage := {"id": id, "text": "Steps: ${steps}.", "choices": [{"id": "on", "text": "On", "effects": [{"kind": "var", "key": "steps", "value": 1}], "goto": id}]}
	return {"id": "stairs", "name": "Stairs", "meta": {"author": "A. Climber", "description": "They go up."}, "start": id, "passages": [passage]}


func _with_saves_in_trouble() -> void:
	var slots := IFSaveSlots.for_book("stairs", player.save_folder)
	player.open(_stairs("foot"))
	await sees("They go up.")
	await photograph("blurb")
	await click("New game")
	for _move in 3:
		player.runner.choose("on")
	player.runner.open(SAMPLE)
	player.runner.start()
	player.runner.choose(player.runner.available_choices()[0].id)
	check_equal(slots.read("auto").preview.text, "Steps: 3.", "a book that a script opens has an autosave of its own")

	FileAccess.open(slots.path_of("auto"), FileAccess.WRITE).store_string("{")
	player.open(_stairs("foot"))
	await click("Continue")
	await sees("An earlier save was loaded")
	await photograph("recovered")
	await press("Escape")
	await sees("Steps: 2.")

	player.open(_stairs("landing"))
	await click("Continue")
	await sees("A copy stays")
	await photograph("refused")
	player.new_game()
	for _move in 5:
		player.runner.choose("on")
	player.open(_stairs("landing").merged({"aliases": {"passages": {"foot": "landing"}}}))
	await click("Load")
	await photograph("set-aside")
	await click("Earlier autosave")
	await until(func() -> bool: return player.runner.state.get_var("steps") == 2, "a refused autosave outlasts a new game")

	DirAccess.make_dir_absolute(slots.path_of("auto") + ".part")
	await press("1")
	await sees("The game was not saved")
	await photograph("not-saved")
	await press("Escape")
	await press("1")
	await sees("Steps: 4.")
	check(showing("The game was not saved") == null, "a disk that stays full is mentioned once")
	DirAccess.remove_absolute(slots.path_of("auto") + ".part")


func _deleting_saves() -> void:
	await _seat(SAMPLE, PHONE)
	var slots := IFSaveSlots.for_book(player.runner.about().id, player.save_folder)
	var names := func() -> Array: return slots.list().map(func(entry: Dictionary) -> String: return entry.slot)
	FileAccess.open(slots.path_of("3"), FileAccess.WRITE).store_string("{")
	await click("Load")
	await photograph("phone-load")
	await push(JOY_BUTTON_DPAD_UP)
	if focused() == "Close":
		await push(JOY_BUTTON_DPAD_LEFT)
	await push(JOY_BUTTON_A)
	await sees("Which saved game?")
	await photograph("phone-deleting")
	await push(JOY_BUTTON_A)
	await photograph("phone-delete")
	await push(JOY_BUTTON_A)
	check_equal(names.call(), ["auto", "2", "3"], "pressing on keeps the game")
	await click("Delete…")
	await click("Slot 2")
	for pressed: bool in [true, false]:
		var second := InputEventMouseButton.new()
		second.button_index = MOUSE_BUTTON_LEFT
		second.position = showing("Delete it").get_global_rect().get_center()
		second.pressed = pressed
		second.double_click = pressed
		get_viewport().push_input(second)
	check_equal(names.call(), ["auto", "2", "3"], "and so does a double click")
	await click("Keep it")
	for slot: String in ["Unreadable", "Autosave"]:
		await click("Delete…")
		await click(slot)
		await click("Delete it")
	check_equal(names.call(), ["2"], "the chosen slots are deleted, and no spare takes their place")
	await press("Escape")
	check_equal([showing("Continue"), focused()], [null, "New game"], "there is nothing left to continue")


func _from_a_script() -> void:
	await _seat("res://data/adventures/goblin-toll.json", DESKTOP)
	var runner := player.runner
	var title: String = runner.about().title
	TranslationServer.set_locale("fr")
	await until(func() -> bool: return showing(title) == null, "the cover follows the game's locale")
	TranslationServer.set_locale("en")
	await sees(title)
	runner.open(_stairs("top"))
	await sees("They go up.")
	runner.start()
	var slots := IFSaveSlots.for_book("stairs", player.save_folder)
	await press("Escape")
	runner.choose("on")
	check_equal(slots.read("auto").preview.text, "Steps: 1.", "a move behind a dialog is saved")
	slots.write("1", runner.save())
	runner.choose("on")
	await click("Load")
	await click("Slot 1")
	check_equal([runner.revision(), slots.read("auto").preview.text], [2, "Steps: 2."], "a slot that is loaded is not")
	player.open(_stairs("top"))
	for steps: int in [8, 9]:
		runner.state.apply_effects([{"kind": "var", "key": "steps", "value": steps}])
	check_equal(slots.read("auto").preview.text, "Steps: 2.", "nor is a game that is only being prepared")
	await click("Continue")
	await sees("Steps: 2.")
	runner.restart()
	await sees("Go on: Stairs")
	await press("1")

	runner.passage_entered.connect(player.new_game.unbind(1), CONNECT_ONE_SHOT)
	await press("1")
	await sees("Steps: 0.")
	player.show_cover = false
	runner.passage_entered.connect(player.open.bind(SAMPLE).unbind(1), CONNECT_ONE_SHOT)
	runner.state.apply_effects([{"kind": "var", "key": "steps", "value": 7}, {"kind": "goto", "value": "top"}])
	await sees("Saltby Post Office")
	check_equal(slots.read("auto").preview.text, "Steps: 7.", "a handler opens the next book, once this one is saved")
	runner.passage_entered.connect(player.open.bind("res://nowhere").unbind(1), CONNECT_ONE_SHOT)
	runner.choose(runner.available_choices()[0].id)
	await sees("missing-file")


func _with_a_system_and_a_theme() -> void:
	await _seat("res://data/adventures/goblin-toll.json", DESKTOP)
	await click("Language")
	var title: String = player.runner.about().title
	await click("French")
	check(showing(title) == null, "the cover is translated at once")
	await click("New game")
	await sees(player.runner.current_passage().text.left(40))
	check_equal(player.runner.language, "fr", "the language is chosen")

	player.palette = load("res://addons/nox_if_engine/theme/paper.tres")
	player.theme = Theme.new()
	player.theme.set_font_size(&"font_size", &"IFProse", 23)
	player.show_cover = false
	player.open(TOLL)
	await sees("unknown-kind")
	await photograph("mistake")
	player.runner.add_effect("knock", func(_args: Dictionary, context: IFContext) -> void: context.refuse("Nobody is in."))
	player.open(TOLL)
	await sees("[color=red]Halt![/color]")
	check_equal(showing("Halt!").get_theme_font_size(&"font_size"), 23, "the node's theme wins over the palette")
	await sees("coin −3")
	await sees("%d%%" % roundi(player.runner.odds("leap").success * 100))
	await photograph("paper")
	await click("You have no coin")
	check_equal(player.runner.revision(), 1, "a locked choice cannot be clicked")
	await click("Knock")
	await sees("Nobody is in.")
	await press("Escape")
	await click("Leap")
	await sees("There is no way on")
	await photograph("stuck")
	await click("Take back the last move")
	await _is_at("gate")
	await press("ctrl+shift+z")
	await _is_at("pit")
	player.open(TOLL)
	await sees("A pit.")

	var rescue := IFSystem.new("rescue")
	rescue.holds = func(_args: Dictionary, context: IFContext) -> bool: return context.state.current_passage == "pit"
	rescue.prompt = func() -> String: return "A ladder comes down."
	rescue.choices = func() -> Array: return [{"id": "up", "text": "Go up it", "command": "lift"}]
	rescue.commands.lift = func(_args: Dictionary, context: IFContext) -> void: context.goto("gate")
	player.runner.systems.append(rescue)
	player.runner.reload()
	await sees("A ladder comes down.")
	await click("Go up it")
	await _is_at("gate")


func _in_arabic() -> void:
	var doors := range(12).map(func(number: int) -> Dictionary: return {"id": "door%d" % number, "text": "باب", "goto": "hall"})
	doors[0].cost = {"kind": "item", "key": "the_great_brass_key_of_the_winter_palace", "value": 7}
	doors[0].locked = "مقفل"
	player.open({"id": "doors", "name": "Doors", "start": "hall", "passages": [{"id": "hall", "text": "Wren في القاعة.", "choices": doors}]})
	await sees("القاعة")
	await settle()
	check(showing("Menu").is_layout_rtl(), "an Arabic page is laid out from the right")
	var line: Label = showing("القاعة")
	check(line.get_character_bounds(0).position.x > line.get_character_bounds(6).position.x, "and so is a sentence that begins with a foreign name")
	check(showing("ace −7") != null, "a long name leaves room for its cost")
	check(showing("•") != null, "a choice that no digit takes has no number")
	await photograph("arabic")
	TranslationServer.set_locale("ar")
	player.open(TOLL)
	await sees("Halt!")
	check(not showing("Menu").is_layout_rtl(), "an English page is not, even on an Arabic system")
