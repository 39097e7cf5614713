extends Node
## Plays the shortage through Dialogue Manager's own example balloon. godot.test.ts runs it in a project that has one.

const _WORLDS := "res://worlds/"

var _shown := []


func _ready() -> void:
	var pack: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(_WORLDS + "jajce/world.json"))
	pack.requires = [_WORLDS + "jajce/rules.json"]
	pack.people[1].name = "[b]Kat[/b] {{x}}"
	var world := IFWorld.new()
	world.open(pack, 1)
	world.talk("katarina")
	await _play(world, func() -> void: pass)
	_shown.append(world.journal()[0].promise)

	var runner := IFRunner.new()
	runner.open(_WORLDS + "bread-for-jajce.json", {"seed": 1})
	runner.start()
	runner.choose("steward")
	await _play(runner, func() -> void:
		runner.language = "fr"
		TranslationServer.set_locale("fr")
	)
	_shown.append(runner.available_choices()[0].id)
	print("RESULT ", JSON.stringify(_shown))
	get_tree().quit()


## Takes the first response with the keyboard until the balloon closes.
func _play(source: RefCounted, at_first_line: Callable) -> void:
	var manager: Node = Engine.get_singleton("DialogueManager")
	var ended := []
	manager.dialogue_ended.connect(func(_resource: Resource) -> void: ended.append(true), CONNECT_ONE_SHOT)
	var balloon: Node = manager.show_dialogue_balloon(IFDialogueManagerAdapter.new(source).resource())
	await _frames()
	at_first_line.call()
	await _frames()
	_shown.append(balloon.dialogue_line.text.left(16))
	while is_instance_valid(balloon):
		balloon.dialogue_label.skip_typing()
		await _frames()
		var items: Array = balloon.responses_menu.get_menu_items()
		_shown.append([balloon.character_label.get_parsed_text(), balloon.dialogue_label.get_parsed_text(), items[0].text])
		for pressed: bool in [true, false]:
			var key := InputEventKey.new()
			key.keycode = KEY_ENTER
			key.pressed = pressed
			get_viewport().push_input(key)
		await _frames()
	_shown.append("ended %d" % ended.size())


func _frames() -> void:
	for _frame in 5:
		await get_tree().process_frame
