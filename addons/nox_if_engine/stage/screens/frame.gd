@tool
extends IFDialog
## A dialog that takes most of the stage, and shows one screen.

const _Screen := preload("screen.gd")
const _Look := preload("../look.gd")
const _Layout := preload("../layout.gd")
const _MOST_WIDTH := 1024.0
const _HEIGHT_SHARE := 0.92
const _LEAST_HEIGHT := 240.0
## The box around the screen.
const _BORDERS := Vector2(52, 88)

var _screen: _Screen


func _init() -> void:
	super()
	closed.connect(func() -> void: _screen = null)


func _ready() -> void:
	super()
	get_parent().resized.connect(refresh)


func show_screen(screen: _Screen) -> void:
	_screen = screen
	screen.changed.connect(refresh, CONNECT_DEFERRED)
	screen.room = _room() - _BORDERS
	screen.fill(open(screen.title()))
	_close.set_meta(&"id", "close")
	_close.grab_focus(true)
	_fit()


## Fills it again, leaving the focus and the scrolling where they were.
func refresh() -> void:
	if _screen == null:
		return
	var focused := get_viewport().gui_get_focus_owner()
	var id := str(focused.get_meta(&"id", "close")) if focused != null and is_ancestor_of(focused) else ""
	var is_shown := focused != null and focused.has_focus(true)
	IFUi.clear(_body)
	_screen.room = _room() - _BORDERS
	_screen.fill(_body)
	var again := _Look.find(self, id) if not id.is_empty() else null
	if not id.is_empty():
		(again if again != null else _close).grab_focus(not is_shown)


func _room() -> Vector2:
	var stage := get_parent_area_size()
	var most := _WIDTH if _screen != null and _screen.is_narrow() else _MOST_WIDTH
	return Vector2(_Layout.column_in(stage, most, 0).size.x, stage.y * _HEIGHT_SHARE)


func _fit() -> void:
	_box.custom_minimum_size.x = _room().x
	# One with tabs keeps its height, so that they stay under the pointer.
	var wanted := INF if _screen != null and _screen.has_tabs() else maxf(_body.get_combined_minimum_size().y + 4, _LEAST_HEIGHT)
	scroller.custom_minimum_size.y = minf(wanted, _room().y - _BORDERS.y)
	# Wrapped text is tall until it has its width, and Godot misses a least size that grows and shrinks in one frame.
	queue_sort()
