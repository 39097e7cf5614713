extends Control
## The title screen. Its layout is main_menu.tscn, which mods may patch, so any of its nodes may be missing.

signal asked(what: String)

const _Session := preload("session.gd")
const _Look := preload("look.gd")
const _Layout := preload("layout.gd")
const _BUTTONS: Dictionary[String, String] = {
	"ContinueBtn": "continue", "NewGameBtn": "new", "LoadBtn": "load", "GamesBtn": "games", "ModsBtn": "mods",
	"SettingsBtn": "settings", "ExitBtn": "quit",
}

var _session: _Session
var _layout: Node
var _mod_buttons: Dictionary[Button, String] = {}
var _mod_screen: Control


func _init(session: _Session) -> void:
	_session = session
	_layout = session.mods.assets.instantiate("scenes/menu/main_menu.tscn")
	if _layout == null:
		_layout = (load((get_script() as Script).resource_path.get_base_dir().path_join("main_menu.tscn")) as PackedScene).instantiate()
	add_child(_layout)
	for key in _BUTTONS:
		var button := _node(key) as BaseButton
		if button != null:
			button.set_meta(&"id", _BUTTONS[key])
			button.pressed.connect(asked.emit.bind(_BUTTONS[key]))
	var menu := _node("MenuContainer")
	for entry: Dictionary in session.mods.handle.invoke(&"panels", "mainMenu") if menu != null else []:
		var button := _Look.button(menu, "screen:" + entry.id, "", _open.bind(entry.path))
		button.theme_type_variation = &"IFMenuItem"
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		menu.move_child(button, maxi(menu.get_child_count() - 3, 0))
		_mod_buttons[button] = entry.label
	resized.connect(_arrange)


## [param problem] says why the game cannot be played, if it cannot. [param absent] are the buttons to leave out.
func refresh(problem: String, absent: Array) -> void:
	var language := _session.runner.language
	var games := _session.mods.games(language)
	var game: Dictionary = games.filter(func(one: Dictionary) -> bool: return one.current)[0]
	var cover := _session.mods.assets.cover(game.cover)
	var byline := " · ".join([game.author, game.version].filter(func(part: String) -> bool: return not part.is_empty()))
	var about: String = game.description if problem.is_empty() else problem
	_fill(&"text", {"Title": game.name if game.name else tr("Nothing to play"), "Description": about, "Byline": byline})
	_fill(&"texture", {"Cover": cover, "Backdrop": _Look.blurred(cover)})
	if _node("Veil") != null:
		_node("Veil").set(&"self_modulate", get_theme_color(&"backdrop", &"IF"))
	for button in _mod_buttons:
		button.text = _session.mods.text(_mod_buttons[button], language)
	var first: BaseButton = null
	for key in _BUTTONS:
		var button := _node(key) as BaseButton
		if button != null and (_BUTTONS[key] in absent or (key == "GamesBtn" and games.size() < 2)):
			button.hide()
		elif button != null and key == "ContinueBtn":
			button.show()
		if first == null and button != null and button.is_visible_in_tree():
			first = button
	if first != null and can_process():
		first.grab_focus(true)


## Closes a mod's screen, and says whether one was open.
func back() -> bool:
	var was_open := is_instance_valid(_mod_screen)
	if was_open:
		_mod_screen.queue_free()
		_mod_screen = null
		_layout.set(&"visible", true)
	return was_open


func _open(path: String) -> void:
	var screen := _session.instantiate(path)
	if screen == null:
		_session.refused.emit(tr("This screen cannot be shown. Its mod may need to be trusted: see Mods."))
		return
	_layout.set(&"visible", false)
	_mod_screen = _Look.place(self, Control.new())
	_Look.place(_mod_screen, Control.new()).add_child(screen)
	_arrange()
	screen.tree_exited.connect(back, CONNECT_DEFERRED)
	var button := _Look.button(_mod_screen, "back", tr("Back"), back)
	button.position = Vector2(16, 16)
	button.grab_focus(true)


## A node with the metadata [code]upright[/code] takes those anchors on an upright stage.
func _arrange() -> void:
	for node: Control in _layout.find_children("*", "Control", true, false):
		if node.get_meta(&"upright", false) is not Rect2:
			continue
		if not node.has_meta(&"wide"):
			node.set_meta(&"wide", Rect2(node.anchor_left, node.anchor_top, 0, 0).expand(Vector2(node.anchor_right, node.anchor_bottom)))
		_Look.anchor(node, node.get_meta(&"upright" if _Layout.is_upright(size) else &"wide"))
	var heading := _node("Title") as Label
	if heading != null and heading.theme_type_variation in [&"IFBanner", &"IFTitle"]:
		heading.theme_type_variation = &"IFTitle" if _Layout.is_upright(size) else &"IFBanner"
	if is_instance_valid(_mod_screen):
		_Layout.scale_to_stage(_mod_screen.get_child(0), size)


func _node(key: String) -> Node:
	return _layout.find_child(key, true, false)


## What a patch has filled in stays.
func _fill(property: StringName, values: Dictionary) -> void:
	for key: String in values:
		var node := _node(key)
		if node != null and (node.has_meta(&"is_ours") or not node.get(property)):
			node.set_meta(&"is_ours", true)
			node.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
			node.set(property, values[key])
