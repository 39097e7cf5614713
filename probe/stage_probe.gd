extends "mod_checks.gd"
## Plays the sample game on the stage to its ending, and then a game that gives every kind of cue.

## A star stands for the first move on offer, until the battle is over.
const WALKTHROUGH: Array[String] = [
	"click:crate", "travel:cottage", "plan", "equip:wren:flare", "click:chest", "use:recipe/brightoil", "travel:cove",
	"click:wreck", "click:pool", "*", "enlist:crab", "travel:cottage", "craft:recipe/brightoil", "travel:lantern", "fight",
	"wren:throw.rocket:1", "*", "click:lamp",
]
const SHOW := """scene: show
ruleset: ff-2d6
light_use_time: true
---
background "hall"
foreground "rain"
light_set [{"x": 0.25, "y": 0.5, "radius": 960, "color": "#ff0000"}]
animation walk start=1 count=2
effect sparks
action scene.instantiate path=ui/box.tscn name=Placed
action ui.toggle_panel name=hidden_one
title "Title"
delay 5 "Meanwhile"
text "Not waiting" wait=false
check test attr=SKILL
text "[b]Lit[/b]" first=ada/calm
background_color #102030
background_show_hide hide wait=true
action scene.remove_object name=Placed
switch_scene plain
"""
const BOX := "[gd_scene format=3]\n[node name=\"%s\" type=\"Control\"]\n"

var _stage: IFStage
var _complaints := []


func _run() -> void:
	await _play_the_sample()
	await _show_every_cue()
	await _wait_in_an_idle_scene()
	await _fight_a_crowded_battle()
	if not ClassDB.class_exists(&"AudioStreamOggVorbis"):
		note("skipped", "ogg")
		_complaints = _complaints.filter(func(message: String) -> bool: return ".ogg" not in message)
	check_equal(_complaints, [], "every file could be used")
	_stage.free()


func _launch(path: String, args: PackedStringArray) -> void:
	if _stage != null:
		_stage.free()
	_stage = IFStage.new()
	_stage.game_folder = path
	_stage.user_folder = user
	_stage.args = args
	_stage.pace = 0.0
	# A build of Godot may have no system fonts.
	_stage.palette = IFPalette.new()
	_stage.palette.prose_font = ThemeDB.fallback_font
	_stage.fixed_seed = "1"
	_stage.mods.complained.connect(_complaints.append)
	add_child(_stage)
	await get_tree().process_frame


## Clicks through lines and the victory screen.
func _read_on() -> void:
	while _stage.is_busy() or _stage.runner.is_choice_available("continue"):
		_stage.advance()
		if _stage.is_busy():
			await get_tree().process_frame


func _take(id: String) -> void:
	check(_stage.runner.is_choice_available(id), "%s is open" % id)
	_stage.perform(_stage.runner.choose.bind(id))
	await _read_on()


func _play_the_sample() -> void:
	var sample := beside("../data/mods/skerry-light")
	await _launch(sample, [])
	check_equal(_stage.mods.diagnostics(), [], "the sample has no mistake")
	check(_shows("The Skerry Light") and _stage.find_button("continue") == null, "the title screen has nothing to continue")
	_stage.find_button("new").pressed.emit()
	await _read_on()
	check_equal([_stage._audio.track, _stage._audio.ambience], ["slack_water", "ambient/sea"], "the scene has its music and its sea")
	var tracks := {}
	for id in WALKTHROUGH:
		if id == "travel:cove":
			var before := _stage.runner.content_hash()
			await _launch(sample, [])
			_stage.find_button("continue").pressed.emit()
			check_equal(_stage.runner.content_hash(), before, "a new run continues from the autosave")
		while id == "*" and _stage.runner.view().systems.battle != null:
			tracks[_stage._audio.track] = true
			await _take(_stage.runner.available_choices()[0].id)
		if id != "*":
			await _take(id)
		for screen: String in ["map", "journal", "inventory", "party", "crafting"] if id == "enlist:crab" else []:
			_stage.open_screen(screen)
			check(_shows({"inventory": "Sea amber", "journal": "Under way", "party": "Bosun", "map": "Cove"}.get(screen, "rightoil")), "the %s is drawn" % screen)
	check_equal(tracks.keys(), ["squall"], "battles have their own music")
	check_equal(_stage.runner.ending().get("id"), "home", "it is played to its best ending")
	check(_shows("All Boats Home"), "which is shown")
	check_equal(_stage.mods.diagnostics(), [], "and no scene had a mistake")
	note("ending", _stage.runner.ending().get("id"))


func _show_every_cue() -> void:
	var panels := [
		{"id": "shown_one", "kind": "overlay", "scene": "show", "slot": "ModLastPanel", "scene_path": "ui/shown.tscn", "show_on_start": true},
		{"id": "hidden_one", "kind": "overlay", "scene": "show", "scene_path": "ui/toggled.tscn", "once": true},
		{"id": "tools", "kind": "panel", "scene_path": "ui/tools.tscn", "button": {"locale": "tools"}},
	]
	var menu_patch := "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://scenes/menu/main_menu.tscn\" id=\"1\"]\n"
	menu_patch += "[node name=\"M\" instance=ExtResource(\"1\")]\nmetadata/_patch_delete_nodes = PackedStringArray(\"*/Exit*\")\n"
	write(game, {
		"collections/a/collection.json": {"id": "a", "mechanics": [{"mods": ["base"]}]},
		"collections/b/collection.json": {"id": "b", "name": "Game B", "mechanics": [{"mods": ["base"]}]},
		"mods/base/manifest.json": {}, "mods/base/plain.scenario": "scene: plain\n---\ntext \"Plain\"\nswitch_scene mainmenu",
	})
	write(user, {"mods/extra.zip": zipped({
		"manifest.json": {"depends": ["base"], "ui": panels, "main_menu": [{"id": "about", "scene_path": "ui/box.tscn"}]},
		"show.scenario": SHOW, "locale/en.properties": "tools = Toolbox", "patches/scenes/menu.tscn": menu_patch,
		"backgrounds/hall.svg": DOT % 11, "backgrounds/hall_depth.svg": DOT % 12, "effects/rain.svg": DOT % 13,
		"avatars/ada/calm.svg": DOT % 14, "characters/walk_1.svg": DOT % 15, "characters/walk_2.svg": DOT % 15,
		"effects/sparks.tscn": BOX % "Sparks", "ui/box.tscn": BOX % "Box", "ui/shown.tscn": BOX % "Shown",
		"ui/toggled.tscn": BOX % "Toggled", "ui/tools.tscn": BOX % "Tools",
	})})
	await _launch(game, ["--game=b", "--new", "--with-mods=extra", "--scene", "show"])
	check_equal(_stage.mods.diagnostics(), [], "the game of cues has no mistake")
	check(_shows("[b]Lit[/b]") and _shows("Not waiting"), "the launch flags lead to the scene's line, which stays text")
	check_equal(_stage.find_children("*", "IFRollCard", true, false).size(), 1, "a roll is shown")
	var saved := _stage.runner.save()
	_check_lit_scene(["Sparks", "Placed", "Shown", "Toggled"])
	check(_shows("Toolbox"), "a panel has its button")
	_stage.find_button("panel:tools").pressed.emit()
	check_equal(_stage.find_child("Tools", true, false).atr("tools"), "Toolbox", "its labels may be locale keys")
	await _check_an_upright_stage()
	_stage.advance()
	check_equal([_nodes(), _widths()], [["Tools"], []], "the next scene keeps only the panel")
	_stage.find_button("undo").pressed.emit()
	check_equal(_stage.runner.content_hash(), saved.content_hash(), "the move is taken back")
	_check_lit_scene(["Placed", "Shown", "Toggled", "Tools"])
	await _read_on()
	await get_tree().process_frame
	check(_shows("Game B") and _stage.find_button("new") != null, "the scene mainmenu leads to the title screen")
	check(_stage.find_button("quit") == null, "which a mod has patched")
	_stage.find_button("screen:about").pressed.emit()
	check_equal(_nodes(), ["Box"], "and given a screen")


func _wait_in_an_idle_scene() -> void:
	var bell := {"id": "bell", "actions": {"onHoverEnter": "set near true", "onClick": {"commands": ["set rung true"]}}}
	write(game, {
		"collections/c/collection.json": {"id": "c", "mechanics": [{"mods": ["idle"]}], "entry": {"clock_speed": 60_000, "restrict_saves": true}},
		"mods/idle/manifest.json": {"gd_sources": ["*.gd"]}, "mods/idle/locale/en.properties": "mod_idle_name = At Rest",
		"mods/idle/a.gd": "func on_mod_event_shell_ready(data):\n\tEngine.set_meta('shell', data.root)\n",
		"mods/idle/a.scenario": "scene: start\n---\ninteractive_add bell",
		"mods/idle/interactives/a.json": {"Items": [bell]},
		"mods/idle/shaders/stage_lighting.gdshader": "shader_type canvas_item;\nuniform float its_own;",
	})
	write(user, {"trusted_mods.json": ["idle"]})
	await _launch(game, [])
	_stage.find_button("games").pressed.emit()
	_stage.find_button("game:c").pressed.emit()
	await get_tree().process_frame
	await _launch(game, ["--new"])
	check(_shows("bell"), "the game that was picked is remembered, and names a hotspot that has no picture")
	check_equal(str(get_node(Engine.get_meta(&"shell", "")).name), "BaseScene", "a mod's code is told where the stage's nodes are")
	check_equal(_stage.mods.manager.statuses()[0].name, "At Rest", "a mod's name may be in its locale files")
	check("its_own" in _stage._playing.scenery.lighting.shader.code, "a mod's shader replaces the stage's")
	var before: int = _stage.runner.view().systems.clock.tick
	_stage.find_button("click:bell").notification(Control.NOTIFICATION_MOUSE_ENTER)
	await get_tree().create_timer(0.05).timeout
	await get_tree().process_frame
	check(_stage.runner.view().systems.clock.tick > before, "the clock runs by itself")
	check_equal(_stage.runner.state.get_flag("near"), true, "the pointer runs a hotspot's commands")
	_stage.open_screen("save")
	check(_shows("cannot be saved") and not DirAccess.dir_exists_absolute(user + "/saves/c"), "a game may forbid saving")


func _fight_a_crowded_battle() -> void:
	var ids := range(40).map(func(index: int) -> String: return "number%d" % index)
	var cards := ids.map(func(id: String) -> Dictionary: return {"Id": id, "Values": ["Damage=1", "Status=cursed"]})
	var loot := ids.map(func(id: String) -> Dictionary: return {"ItemId": id})
	var fighters := [{"Id": "ada", "Point": 2, "Actions": ids}, {"Id": "rat", "Health": 2, "Loot": loot}]
	write(game, {
		"collections/d/collection.json": {"id": "d", "mechanics": [{"mods": ["crowd"]}], "entry": {"party": ["ada"]}},
		"mods/crowd/manifest.json": {}, "mods/crowd/fighters.json": {"Kind": "character", "Items": fighters},
		"mods/crowd/cards.json": {"Kind": "action", "Items": cards},
		"mods/crowd/items.json": {"Kind": "item", "Items": ids.map(func(id: String) -> Dictionary: return {"Id": id})},
		"mods/crowd/statuses.json": {"Kind": "status_effect", "Items": [{"Id": "cursed", "Name": "Cursed", "Type": "Debuff"}]},
		"mods/crowd/a.scenario": "scene: start\nis_one_run: true\n---\naction battle.init enemies=rat",
	})
	write(user, {"stage.json": {"battle_speed": 2}})
	await _launch(game, ["--game=d", "--new"])
	_stage.set_anchors_preset(Control.PRESET_TOP_LEFT)
	_stage.size = Vector2(1280, 720)
	write(user, {"stage.json": {"battle_speed": 4}})
	check_equal(_stage._session.preference("battle_speed"), 2, "the preferences are read from disk once")
	await _take("ada:number0:0")
	check(_shows("Cursed") and not _shows("Cursed 0"), "a status that lasts for the battle counts no turns")
	await _check_the_last_is_reached(_stage._playing.battle._moves, "move")
	_stage.perform(_stage.runner.choose.bind("ada:number0:0"))
	await _check_the_last_is_reached(_stage._playing._result._spoils, "spoil")
	await _read_on()


func _check_the_last_is_reached(list: Control, what: String) -> void:
	for _frame in 4:
		await get_tree().process_frame
	var last: Control = list.get_child(-1)
	var scroller: Node = list
	while scroller != null and scroller is not ScrollContainer:
		scroller = scroller.get_parent()
	if not check(scroller != null and list.get_child_count() >= 40, "a long list of %ss scrolls" % what):
		return
	check(_stage.get_global_rect().encloses(scroller.get_global_rect()), "within the stage")
	check(not scroller.get_global_rect().intersects(last.get_global_rect()), "the last %s is out of sight" % what)
	scroller.scroll_vertical = 100_000
	await get_tree().process_frame
	check(scroller.get_global_rect().grow(1).encloses(last.get_global_rect()), "until the list is scrolled")


func _check_an_upright_stage() -> void:
	_stage.set_anchors_preset(Control.PRESET_TOP_LEFT)
	_stage.size = Vector2(480, 1000)
	await get_tree().process_frame
	var holders := ["Placed", "Tools"].map(func(key: String) -> Control: return _stage.find_child(key, true, false).get_parent())
	var picture: Rect2 = _stage._playing.scenery.behind.get_global_rect()
	check(picture.is_equal_approx(Rect2(0, 260, 480, 270)), "the whole picture is shown: %s" % picture)
	check(holders[0].get_global_rect().is_equal_approx(picture), "a scene that the script placed lies on it")
	check(holders[1].get_global_rect().is_equal_approx(_stage.get_global_rect()), "a panel has the whole stage")
	check_equal(holders.map(func(holder: Control) -> int: return roundi(holder.size.x)), [1280, 1280], "and both the width they were made for")


func _check_lit_scene(nodes: Array) -> void:
	check_equal(_nodes(), nodes, "the mod's scenes are up")
	check_equal(_widths(), [11, 13, 14, 15], "with the background, foreground, portrait and animation")
	var lighting := _stage._playing.scenery.lighting
	check_equal(lighting.get_shader_parameter(&"lights"), PackedVector4Array([Vector4(0.25, 0.5, 0.5, 1)]), "the light")
	check_equal(lighting.get_shader_parameter(&"depth_map").get_width(), 12, "and the depth map")


func _nodes() -> Array:
	return ["Sparks", "Placed", "Shown", "Toggled", "Tools", "Box"].filter(func(key: String) -> bool:
		var found: Control = _stage.find_child(key, true, false)
		return found != null and found.is_visible_in_tree()
	)


## The probe's pictures are told apart by their widths.
func _widths() -> Array:
	var widths := []
	for picture: TextureRect in _stage.find_children("*", "TextureRect", true, false):
		if picture.texture != null and picture.is_visible_in_tree() and picture != _stage._playing.scenery._surround:
			widths.append(picture.texture.get_width())
	widths.sort()
	return widths


func _shows(words: String) -> bool:
	return _stage.find_children("*", "Control", true, false).any(func(control: Control) -> bool:
		return (control is Label or control is Button) and control.is_visible_in_tree() and words in control.text
	)
