@tool
class_name IFDialog
extends PanelContainer
## A titled box over its siblings, which cannot be clicked or focused while it is open.

signal closed

const _WIDTH := 520.0
const _CHROME := 130.0

var scroller := IFScroller.new()

var _box: PanelContainer
var _title: Label
var _extras: HBoxContainer
var _close: Button
var _body: VBoxContainer
var _came_from: Control
var _is_unclicked := false


func _init() -> void:
	theme_type_variation = &"IFShade"
	hide()
	_box = IFUi.panel(self, &"IFDialog")
	_box.mouse_filter = MOUSE_FILTER_STOP
	_box.size_flags_horizontal = SIZE_SHRINK_CENTER
	_box.size_flags_vertical = SIZE_SHRINK_CENTER
	var lines := IFUi.column(_box, 10)
	var top := IFUi.row(lines, 8)
	_title = IFUi.text(top, " ", &"IFHeading")
	_extras = IFUi.row(top, 8)
	_close = IFUi.button(top, "", close)
	lines.add_child(scroller)
	_body = IFUi.column(IFUi.margins(scroller, 2, 2), 12)
	_body.minimum_size_changed.connect(_fit)


func _ready() -> void:
	get_parent().resized.connect(_fit)


## The second half of a double click on a slot would land on whatever has taken its place, such as "Delete it".
func _input(event: InputEvent) -> void:
	if visible and event is InputEventMouseButton and event.pressed:
		if event.double_click and _is_unclicked:
			get_viewport().set_input_as_handled()
		_is_unclicked = false


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		close()


## Opens it, or replaces what it shows. Returns the empty column to fill.
func open(title: String) -> VBoxContainer:
	if not visible:
		_came_from = get_viewport().gui_get_focus_owner()
	_allow_siblings(false)
	show()
	_is_unclicked = true
	_title.text = title
	_close.text = tr("Close")
	_close.grab_focus()
	IFUi.clear(_extras)
	_extras.hide()
	IFUi.clear(_body)
	scroller.scroll_vertical = 0
	return _body


## Puts a button beside Close, until it is next opened.
func add_button(words: String, action: Callable) -> Button:
	_extras.show()
	return IFUi.button(_extras, words, action)


## Opens it on some words and a list as [method IFChoiceList.show_choices] takes. [param then] gets the chosen id.
func ask(title: String, words: String, choices: Array, then: Callable) -> void:
	IFUi.text(open(title), words, &"IFProse")
	var list := IFChoiceList.new()
	_body.add_child(list)
	list.show_choices(choices)
	list.chosen.connect(then)
	if list.first() != null:
		scroller.focus_quietly(list.first())


## Opens it on a message. A refusal's begins in lower case, so a first word that is no path gets a capital.
func tell(title: String, words: String) -> void:
	var is_word := words.get_slice(" ", 0).is_valid_ascii_identifier()
	IFUi.text(open(title), words.left(1).to_upper() + words.substr(1) if is_word else words, &"IFProse")


func close() -> void:
	if not visible:
		return
	hide()
	_allow_siblings(true)
	if is_instance_valid(_came_from) and _came_from.is_visible_in_tree():
		_refocus(_came_from)
	closed.emit()


## Closing should not move the page behind.
static func _refocus(control: Control) -> void:
	var holder := control.get_parent()
	while holder != null and holder is not IFScroller:
		holder = holder.get_parent()
	if holder != null:
		holder.focus_quietly(control)
	else:
		control.grab_focus()


func _allow_siblings(allowed: bool) -> void:
	for sibling in get_parent().get_children():
		if sibling is Control and sibling != self:
			sibling.focus_behavior_recursive = FOCUS_BEHAVIOR_INHERITED if allowed else FOCUS_BEHAVIOR_DISABLED
			sibling.process_mode = PROCESS_MODE_INHERIT if allowed else PROCESS_MODE_DISABLED


func _fit() -> void:
	var room := get_parent_area_size()
	_box.custom_minimum_size.x = minf(_WIDTH, room.x - 24)
	scroller.custom_minimum_size.y = minf(_body.get_combined_minimum_size().y + 4, room.y - _CHROME)
