@tool
class_name IFChoiceList
extends VBoxContainer
## A column of choices, with their costs, their odds, and the reasons of those that are locked. It also makes menus.

signal chosen(id: String)

const _WIDE := 520.0
const _DIGITS := 9

## Whether the first nine open choices are numbered, for [method choose_number].
var numbered := false

var _open: Array[Button] = []
var _bodies: Array[BoxContainer] = []


func _init() -> void:
	add_theme_constant_override(&"separation", 8)
	mouse_filter = MOUSE_FILTER_IGNORE
	resized.connect(_arrange)


## Each choice is as in [method IFPlay.view]: [code]{id, text}[/code], and perhaps [code]available[/code],
## [code]reason[/code] and [code]cost[/code]. It may also have [code]odds[/code] (from [method IFPlay.odds]), a line
## of [code]detail[/code], a [code]caption[/code] above its text, and the path of a [code]picture[/code].
func show_choices(choices: Array) -> void:
	IFUi.clear(self)
	_open.clear()
	_bodies.clear()
	visible = not choices.is_empty()
	for choice: Dictionary in choices:
		_add(choice)
	_arrange()


## The button of the first open choice; null if there is none.
func first() -> Button:
	return _open[0] if not _open.is_empty() else null


## The button of an open choice; null if there is none.
func button_of(id: String) -> Button:
	var index := _open.find_custom(func(button: Button) -> bool: return button.get_meta(&"id") == id)
	return _open[index] if index >= 0 else null


## Takes the open choice of that number, counted from 1, if there is one.
func choose_number(number: int) -> void:
	if number >= 1 and number <= _open.size():
		_open[number - 1].pressed.emit()


## Costs and odds stand beside a choice's text where there is room, and otherwise below it.
func _arrange() -> void:
	for body in _bodies:
		body.vertical = size.x < _WIDE


func _add(choice: Dictionary) -> void:
	var available: bool = choice.get("available", true)
	# A Button does not grow to hold children, so it lies behind them in a container that does.
	var frame := IFUi.margins(self, 0, 0)
	var button := IFUi.button(frame, "", chosen.emit.bind(choice.id))
	button.theme_type_variation = &"IFChoice"
	button.disabled = not available
	button.mouse_filter = MOUSE_FILTER_PASS
	button.accessibility_name = choice.text
	button.set_meta(&"id", choice.id)
	if available:
		_open.append(button)
		button.mouse_default_cursor_shape = CURSOR_POINTING_HAND

	var line := IFUi.row(IFUi.margins(frame, 14, 11), 12)
	if numbered:
		var mark := "–" if not available else str(_open.size()) if _open.size() <= _DIGITS else "•"
		IFUi.word(line, mark, &"IFAccent" if available else &"IFSmall").custom_minimum_size.x = 10
	if choice.has("picture"):
		IFUi.picture(line, choice.picture, Vector2(72, 72)).size_flags_vertical = SIZE_SHRINK_CENTER
	var body := BoxContainer.new()
	body.size_flags_horizontal = SIZE_EXPAND_FILL
	body.mouse_filter = MOUSE_FILTER_IGNORE
	line.add_child(body)
	_bodies.append(body)
	var words := IFUi.column(body, 3)
	words.size_flags_vertical = SIZE_EXPAND_FILL
	words.alignment = BoxContainer.ALIGNMENT_CENTER
	IFUi.text(words, choice.get("caption", ""), &"IFCaption")
	IFUi.text(words, choice.text, &"IFChoiceText" if available else &"IFLockedText")
	IFUi.text(words, choice.get("detail", ""), &"IFSmall")
	IFUi.text(words, choice.get("reason", ""), &"IFBad")
	_add_tags(body, choice)


func _add_tags(parent: Control, choice: Dictionary) -> void:
	var tags := IFUi.column(parent, 4)
	tags.size_flags_horizontal = SIZE_SHRINK_BEGIN
	tags.alignment = BoxContainer.ALIGNMENT_CENTER
	for cost: Dictionary in choice.get("cost", []):
		IFUi.chip(tags, "%s −%s" % [cost.name, cost.amount])
	var odds: Dictionary = choice.get("odds", {})
	if not odds.is_empty():
		var chance: float = odds.success
		# Only what is certain may read as 0% or 100%.
		var percent := clampi(roundi(chance * 100), 0 if is_zero_approx(chance) else 1, 100 if is_equal_approx(chance, 1.0) else 99)
		IFUi.chip(tags, ("%s %d%%" % [odds.label, percent]).strip_edges(), &"IFGood" if percent >= 50 else &"IFBad")
	tags.visible = tags.get_child_count() > 0
