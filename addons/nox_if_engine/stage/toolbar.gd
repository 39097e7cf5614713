extends Control
## The clock, and a button for each screen that the game has a use for.

signal asked(what: String)
## Its lower edge has moved to [param bottom], as when the buttons wrap.
signal grew(bottom: float)

const _Session := preload("session.gd")
const _Look := preload("look.gd")
const _Layout := preload("layout.gd")
const _ModNodes := preload("mod_nodes.gd")
const _GAP := 8
const _BUTTON_GAP := 2

var _session: _Session
var _line: HBoxContainer
var _mod_nodes: _ModNodes
var _clock: PanelContainer
var _time: Label
var _phase: Label
var _buttons: HFlowContainer
var _offered := []


func _init(session: _Session, mod_nodes: _ModNodes) -> void:
	_session = session
	_mod_nodes = mod_nodes
	hide()
	_line = IFUi.row(self, _GAP)
	_clock = IFUi.panel(_line, &"IFSlim")
	_clock.size_flags_vertical = SIZE_SHRINK_BEGIN
	var words := IFUi.row(IFUi.margins(_clock, 8, 4), 10)
	_time = IFUi.word(words, "", &"IFChoiceText")
	_phase = IFUi.word(words, "", &"IFCaption")
	_buttons = IFUi.flow(IFUi.panel(_line, &"IFSlim"), _BUTTON_GAP)
	_buttons.get_parent().size_flags_horizontal = SIZE_EXPAND | SIZE_SHRINK_END
	_buttons.alignment = FlowContainer.ALIGNMENT_END
	resized.connect(_arrange)
	_clock.resized.connect(_arrange)
	_line.resized.connect(func() -> void: grew.emit(_line.get_rect().end.y))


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
	var offered := [screens(), _mod_nodes.with_buttons(), _session.runner.language, _clock.visible]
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
	_arrange()


## The buttons take the width that they need, and wrap where that is more than the clock leaves.
func _arrange() -> void:
	_phase.visible = not _Layout.is_upright(size)
	var room := size.x - 2 * _Layout.MARGIN
	var wanted := 0.0
	for button: Control in _buttons.get_children():
		wanted += button.get_combined_minimum_size().x + _BUTTON_GAP
	var taken := get_theme_stylebox(&"panel", &"IFSlim").get_minimum_size().x + (_clock.size.x + _GAP if _clock.visible else 0.0)
	_buttons.custom_minimum_size.x = clampf(room - taken, 0.0, wanted)
	_Layout.put(_line, Rect2(_Layout.MARGIN, _Layout.MARGIN, room, 0))


func _add(id: String, words: String, action: Callable) -> Button:
	var button := _Look.button(_buttons, id, words, action)
	button.theme_type_variation = &"IFTool"
	return button
