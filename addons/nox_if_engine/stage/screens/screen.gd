@abstract
extends RefCounted
## Something that the frame shows. It is filled again after each change.

## It wants to be filled again.
signal changed

const _Session := preload("../session.gd")
const _Look := preload("../look.gd")
const _COMPACT := 700.0

## The most that it can show without scrolling. It is filled again when this changes.
var room := Vector2.ZERO

var _session: _Session
var _tab := ""


func _init(session: _Session) -> void:
	_session = session


@abstract func title() -> String


@abstract func fill(body: VBoxContainer) -> void


## Whether it is one column, whose names would stand far from their figures in the whole frame.
func is_narrow() -> bool:
	return false


func has_tabs() -> bool:
	return not _tab.is_empty()


## A row, or a column where the screen is too narrow for one.
func _row_or_column(parent: Control, gap: int) -> BoxContainer:
	if room.x < _COMPACT:
		return IFUi.column(parent, gap)
	return IFUi.row(parent, gap)


## Adds a row of tabs, and gives the name of the open one.
func _tabs(parent: Control, names: Array) -> String:
	if _tab not in names:
		_tab = names[0]
	var line := IFUi.flow(parent, 6)
	for name: String in names:
		var button := _Look.button(line, "tab:" + name, tr(name), _open_tab.bind(name))
		button.toggle_mode = true
		button.button_pressed = name == _tab
	return _tab


func _open_tab(name: String) -> void:
	_tab = name
	changed.emit()


## A card for anything of the view that has an image, a name and a description.
func _entry(parent: Control, shown: Dictionary, suffix := "", side := 64.0) -> VBoxContainer:
	return _Look.entry(parent, _session.picture(shown.get("image", "")), shown.name + suffix, shown.description, side)


## A button for one of the view's choices, if there is such a choice.
func _choice(parent: Control, id: String, words: String) -> void:
	for choice: Dictionary in _session.view.choices:
		if choice.id == id:
			_Look.button(parent, id, words, _session.choose.bind(id), choice.available).tooltip_text = choice.reason


## A grid of as many equal columns as have [param least] width each. One card alone does not widen them.
func _columns(parent: Control, least: float, items: Array, add: Callable) -> void:
	var count := maxi(floori(room.x / least), 1)
	var grid := _Look.grid(parent, count)
	for item: Variant in items:
		add.call(item, grid)
	for _blank in maxi(count - items.size(), 0):
		IFUi.column(grid, 0)
