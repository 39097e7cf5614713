extends Control
## The clock, and a button for each screen that the game has a use for.

signal asked(what: String)

const _Session := preload("session.gd")
const _Look := preload("look.gd")
const _ModNodes := preload("mod_nodes.gd")

var _session: _Session
var _mod_nodes: _ModNodes
var _clock: PanelContainer
var _time: Label
var _phase: Label
var _buttons: HBoxContainer
var _offered := []


func _init(session: _Session, mod_nodes: _ModNodes) -> void:
	_session = session
	_mod_nodes = mod_nodes
	hide()
	var line: HBoxContainer = _Look.place(self, IFUi.row(self, 8), Rect2(0.012, 0.02, 0.976, 0))
	_clock = IFUi.panel(line, &"IFSlim")
	var words := IFUi.row(IFUi.margins(_clock, 8, 0), 10)
	_time = IFUi.word(words, "", &"IFChoiceText")
	_phase = IFUi.word(words, "", &"IFCaption")
	line.add_spacer(false).mouse_filter = MOUSE_FILTER_IGNORE
	_buttons = IFUi.row(IFUi.panel(line, &"IFSlim"), 2)


## The screens that have anything to show, by id, with their names.
func screens() -> Dictionary:
	var has := {
		"map": ["Map", _session.system("map").get("zones")],
		"journal": ["Journal", _session.system("quests", []) or _session.view.sheet.notes],
		"inventory": ["Inventory", _session.system("inventory").get("items") or _session.view.sheet.items],
		"party": ["Party", _session.system("party").get("members")],
		"crafting": ["Crafting", _session.system("crafting").get("recipes")],
		"sheet": ["Character", _session.view.sheet.stats],
		"undo": ["Undo", _session.view.canUndo],
		"menu": ["Menu", true],
	}
	var found := {}
	for id: String in has:
		if has[id][1]:
			found[id] = tr(has[id][0])
	return found


func refresh() -> void:
	var clock: Dictionary = _session.system("clock")
	show()
	_clock.visible = clock.get("tick", _session.idle_tick) != _session.idle_tick
	_time.text = clock.get("text", "")
	_phase.text = tr(clock.get("phase", ""))
	var offered := [screens(), _mod_nodes.with_buttons(), _session.runner.language]
	if offered == _offered:
		return
	_offered = offered
	IFUi.clear(_buttons)
	for panel: Dictionary in offered[1]:
		var button := _add("panel:" + panel.id, _session.mods.text(panel.label, _session.runner.language), _mod_nodes.toggle.bind(panel))
		button.icon = _session.picture(panel.icon, ["ui/icons", "icons", "ui", ""])
		button.add_theme_constant_override(&"icon_max_width", 20)
	for id: String in offered[0]:
		_add(id, offered[0][id], asked.emit.bind(id))


func _add(id: String, words: String, action: Callable) -> Button:
	var button := _Look.button(_buttons, id, words, action)
	button.theme_type_variation = &"IFTool"
	return button
