extends "../godot/player_hands.gd"
## Clicks through the sample game in a real window. Its arguments are the game's folder and the player's.

## Windows in which each screen is checked, with the size that the stage must then have.
const SHAPES: Dictionary[String, Array] = {
	"21x9": [Vector2i(1680, 720), Vector2(1680, 720)], "least": [Vector2i(480, 720), Vector2(480, 720)],
	"4x3": [Vector2i(1024, 768), Vector2(960, 720)], "16x9": [Vector2i(1280, 720), Vector2(1280, 720)],
	"16x10": [Vector2i(1280, 800), Vector2(1152, 720)], "square": [Vector2i(720, 720), Vector2(720, 720)],
	"3x4": [Vector2i(600, 800), Vector2(540, 720)], "phone": [Vector2i(390, 845), Vector2(480, 1040)],
}
## Without pictures only the first few are tried, and the others lie between those.
const EXTREME_SHAPES := 3

var _stage := IFStage.new()


func _run() -> void:
	_stage.game_folder = OS.get_cmdline_user_args()[0]
	_stage.user_folder = OS.get_cmdline_user_args()[1]
	_stage.fixed_seed = "1"
	add_child(_stage)
	await _manage_mods()
	await _reach_the_cove()
	await _fight()
	await _light_the_lamp()
	check(not _stage._audio.track.is_empty(), "it quits while music plays, which must leak nothing")


func _manage_mods() -> void:
	await sees("The Skerry Light")
	await photograph("title")
	await _open("games", "games")
	await _hit(["close", "mods", "tab:Catalog", "refresh"])
	await _open("install:lanterns", "")
	await sees("Installed")
	await until(func() -> bool: return _stage.find_button("refresh") != null, "the download ends")
	await photograph("catalog")
	await _hit(["add:lanterns"])
	await sees("until you trust this version")
	await _hit(["tab:Installed"])
	await _open("trust:lanterns", "mods")
	check(not Engine.has_meta(&"lanterns"), "the mod's code has not run")
	await _hit(["allow:lanterns"])
	await until(Engine.has_meta.bind(&"lanterns"), "it runs once it is trusted")
	await _hit(["remove:lanterns"])
	await sees("will be deleted")
	check_equal(_stage.mods.manager.statuses().size(), 3, "a mod is not removed at one click")
	await _open("tab:Conflicts", "conflicts")
	await sees("lanterns replaces")
	await _open("tab:Collections", "collections")
	await press("Escape")
	await _open("settings", "settings")
	await _hit(["musics_enabled"])
	check(AudioServer.is_bus_mute(AudioServer.get_bus_index(&"Music")), "the music is switched off")
	await _hit(["tab:Mods"])
	await _open("setting:lanterns:lit", "mod-settings")
	check_equal(_stage.mods.manager.settings()[0].value, true, "a mod's setting is changed")
	await push(JOY_BUTTON_A)
	check_equal(_stage.mods.manager.settings()[0].value, false, "and changed back with a gamepad")
	await _hit(["close"])


func _reach_the_cove() -> void:
	await _hit(["new"])
	check(_stage.is_busy(), "the title takes its time")
	await _click_at(Vector2(640, 300))
	await sees("Half past seven")
	_stage.pace = 0.0
	await _read_a_long_line()
	await push(JOY_BUTTON_A)
	await _read_on()
	await photograph("quay")
	await _mirror_the_map()
	await _hit(["click:crate"])
	await _read_on()
	await _travel("cottage")
	await photograph("dialogue")
	await press("2")
	await _read_on()
	await _hit(["click:chest"])
	await _read_on()
	await _open("inventory", "inventory")
	await _hit(["use:recipe/brightoil", "close"])
	await press("p")
	await _open("equip:wren:flare", "party")
	await _open("tab:Skills", "skills")
	await press("Escape")
	await _open("journal", "journal")
	await _hit(["close"])
	await _open("menu", "menu")
	await _hit(["save"])
	await _open("slot:1", "saves")
	await sees("Keeper's Cottage")
	check(FileAccess.file_exists(_stage.user_folder.path_join("saves/skerry_light/1.jpg")), "the slot has its picture")
	var saved := _stage.runner.content_hash()
	await _hit(["close"])
	await _travel("quay")
	await press("F9")
	await _hit(["slot:1"])
	check_equal(_stage.runner.content_hash(), saved, "the save is loaded")
	check_equal(_stage._saves.slots.read("auto").preview.title, "Herring Quay", "which leaves the autosave alone")
	await press("F9")
	await _open("delete", "deleting")
	await _open("slot:1", "delete")
	await _hit(["erase"])
	await photograph("deleted")
	check_equal(Array(DirAccess.get_files_at(_stage._saves.slots.folder)).filter(func(file: String) -> bool: return file.begins_with("1")), [], "a slot is deleted with its picture")
	await _hit(["close"])
	await _travel("cove")
	# Inside the bounds of the polygon and of the circle, and outside both.
	var before := _stage.runner.revision()
	for at: Vector2 in [Vector2(0.65, 0.3), Vector2(0.28, 0.5)]:
		await _click_at(_stage.find_button("click:wreck").get_global_transform() * (at * _stage.find_button("click:wreck").size))
	check_equal(_stage.runner.revision(), before, "a click beside a hotspot does nothing")
	await _hit(["click:wreck"])
	await _read_on()
	await photograph("cove")
	await _hit(["click:pool"])
	await _read_on()


func _read_a_long_line() -> void:
	var dialogue := _stage._playing.dialogue
	var before := _stage.runner.revision()
	dialogue.show_line({"text": "الضباب قادم. ".repeat(300)}, [], [], true)
	await settle()
	check(showing("الضباب").is_layout_rtl(), "an Arabic line is laid out from the right")
	await press("Return")
	check(dialogue.scroller.scroll_vertical > 0 and _stage.runner.revision() == before, "a line is not left before its end is seen")
	await press("Prior")
	check_equal(dialogue.scroller.scroll_vertical, 0, "Page Up scrolls it back")
	var choices := range(12).map(func(index: int) -> Dictionary: return {"id": str(index), "text": "A choice among many. ".repeat(3)})
	dialogue.show_line({"text": "The fog is coming. ".repeat(99), "first": "wren/worried"}, [], choices, false)
	await photograph("crowded")
	_stage._redraw()
	await settle()


func _mirror_the_map() -> void:
	_stage._root.layout_direction = Control.LAYOUT_DIRECTION_RTL
	await press("m")
	var zone := _stage.find_button("zone:lantern")
	var marks := zone.get_parent().find_children("*", "Label", true, false).filter(func(label: Label) -> bool: return label.text == "Skerry Light")
	var apart: float = marks[0].get_global_rect().get_center().x - zone.global_position.x - zone.middle().x
	check(absf(apart) < 40, "a place keeps its spot on the map in a mirrored layout")
	_stage._frame._body.custom_minimum_size.y = 2000
	await press("Next")
	check(_stage._frame.scroller.scroll_vertical > 0, "Page Down scrolls a screen")
	_stage._frame._body.custom_minimum_size.y = 0
	await press("m")
	_stage._root.layout_direction = Control.LAYOUT_DIRECTION_LTR


func _light_the_lamp() -> void:
	await _hit(["party", "enlist:crab", "close"])
	await _travel("cottage")
	await _open("crafting", "crafting")
	await _hit(["craft:recipe/brightoil"])
	await _read_on()
	await _travel("lantern")
	await _hit(["choose fight"])
	await _open("item:rocket", "battle")
	await _hit(["enemies:1"])
	await photograph("log")
	await _fight()
	await _hit(["click:lamp"])
	await _read_on()
	await sees("All Boats Home")
	await photograph("ending")
	await _hit(["result:title"])
	await sees("Continue")
	await photograph("title-again")


## The focus is on the first move, and then on its first target.
func _fight() -> void:
	while not _stage.is_busy() and check(_stage.runner.status() == "playing", "the party stands"):
		await press("Return")
	await photograph("victory")
	await _hit(["result:onward"])
	await _read_on()


func _travel(zone: String) -> void:
	await _hit(["map"])
	await _open("zone:" + zone, "map" if zone == "lantern" else "")
	await _hit(["travel:" + zone])
	await _read_on()


func _read_on() -> void:
	while _stage.is_busy() or _stage.runner.is_choice_available("continue"):
		await _click_at(Vector2(640, 640))


func _open(id: String, picture: String) -> void:
	await _hit([id])
	if not picture.is_empty():
		await photograph(picture)


func _hit(ids: Array[String]) -> void:
	for id in ids:
		await until(func() -> bool: return _stage.find_button(id) != null, "there is a button %s" % id)
		var button := _stage.find_button(id)
		while id != "close" and _stage._frame.visible and button.get_global_rect().end.y > _stage._frame.scroller.get_global_rect().end.y:
			await _click_at(_stage.size / 2, MOUSE_BUTTON_WHEEL_DOWN)
		await _click_at(button.global_position + (button.middle() if button.has_method(&"middle") else button.size / 2))


func _click_at(point: Vector2, button := MOUSE_BUTTON_LEFT) -> void:
	var at := Vector2i(get_window().get_final_transform() * point) + get_window().position
	await _send(["mousemove", at.x, at.y, "click", "--delay", 1, button])


func settle() -> void:
	for _frame in 2:
		await get_tree().process_frame


func showing(words: String) -> Control:
	for label: Control in _stage.find_children("*", "Control", true, false):
		if (label is Label or label is Button) and label.is_visible_in_tree() and words in label.text:
			return label
	return null


## Checks the screen in a window of each shape, and keeps pictures in the folder that $SCREENSHOTS names, if it does.
func photograph(title: String) -> void:
	var usual := get_window().size
	var keeps := OS.has_environment("SCREENSHOTS")
	await get_tree().create_timer(0.4 if keeps else 0.0).timeout
	RenderingServer.render_loop_enabled = false
	for shape: String in SHAPES.keys().slice(0, SHAPES.size() if keeps else EXTREME_SHAPES):
		await _reshape(SHAPES[shape][0] / (1 if keeps else 4))
		check_equal(_stage.size, SHAPES[shape][1], "the stage fills a window of %s" % shape)
		check_equal(_misfits(), [], "%s fits %s" % [title, shape])
		if keeps:
			RenderingServer.force_draw()
			get_viewport().get_texture().get_image().save_png(OS.get_environment("SCREENSHOTS").path_join("%s-%s.png" % [title, shape]))
	await _reshape(usual)
	RenderingServer.render_loop_enabled = true


func _reshape(to: Vector2i) -> void:
	get_window().size = to
	await settle()
	await settle()


## The words, buttons and panels that stick out of the stage, and the parts that lie over each other.
func _misfits() -> Array:
	var found := []
	var room := _stage.get_global_rect().grow(1)
	for control: Control in _stage.find_children("*", "Control", true, false):
		if (control is Label or control is BaseButton or control is ScrollContainer or control is PanelContainer) and control.is_visible_in_tree():
			var rect := control.get_global_rect()
			var scroller := _scroller_of(control)
			if not (room.encloses(rect) if scroller == null else scroller.get_global_rect().grow(1).end.x >= rect.end.x):
				found.append("%s %s" % [control.get("text"), rect])
	if _stage._playing != null:
		var battle := _stage._playing.battle
		var parts := [_stage._playing.toolbar._line, battle._aside, battle._field, _stage._playing.dialogue._stack]
		parts = parts.filter(func(part: Control) -> bool: return part.is_visible_in_tree()).slice(0, 3)
		for one: Control in parts:
			for other: Control in parts.slice(parts.find(one) + 1):
				if one.get_global_rect().intersects(other.get_global_rect()):
					found.append("%s over %s" % [one.get_global_rect(), other.get_global_rect()])
	return found


func _scroller_of(node: Node) -> ScrollContainer:
	var parent := node.get_parent()
	return parent if parent is ScrollContainer or parent == null else _scroller_of(parent)
