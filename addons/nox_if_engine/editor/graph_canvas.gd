@tool
extends Control
## Draws a story's graph, as src/editing/layout.ts lays it out. Only what is in view is drawn, so size costs nothing.

signal picked(id: String)
signal activated

const _UI := preload("ui.gd")
const _BOX := Vector2(150, 40)
const _CELL := Vector2(215, 54)
const _ZOOMS := Vector2(0.15, 2.0)
## Of the links into one passage from out of view. Thousands may lead to a death.
const _MOST_LINKS := 30
const _COLOURS := {"start": &"accent_color", "ending": &"success_color", "stray": &"warning_color"}

var _nodes: Array = []
var _columns: Array = []
var _indices: Dictionary[String, int] = {}
var _selected := -1
var _zoom := 1.0
## The point of the graph that is at the middle of the view.
var _middle := Vector2.ZERO


func _init() -> void:
	clip_contents = true
	focus_mode = FOCUS_ALL


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), _UI.colour(&"dark_color_2"))
	draw_set_transform_matrix(_view())
	var seen := (_view().affine_inverse() * Rect2(Vector2.ZERO, size)).grow(_CELL.x)
	var shown: Dictionary[int, bool] = {}
	for column: Array in _columns.slice(maxi(0, int(seen.position.x / _CELL.x)), maxi(0, int(seen.end.x / _CELL.x) + 1)):
		for index: int in column:
			if seen.has_point(_centre(index)):
				shown[index] = true
	for index in shown:
		for target: int in _nodes[index].to:
			_draw_link(index, target)
		for source: int in _nodes[index].from.slice(0, _MOST_LINKS):
			if not shown.has(source):
				_draw_link(source, index)
	for index in shown:
		_draw_node(index)


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		_zoom_at(click.position, 1.15 if click.button_index == MOUSE_BUTTON_WHEEL_UP else 1 / 1.15)
	elif click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT and _node_at(click.position) >= 0:
		picked.emit(_nodes[_node_at(click.position)].id)
		if click.double_click:
			activated.emit()
	elif event is InputEventMouseMotion and event.button_mask != 0:
		_middle -= event.relative / _UI.px(_zoom)
	elif event is InputEventPanGesture:
		_middle += event.delta * 20 / _zoom
	elif event is InputEventMagnifyGesture:
		_zoom_at(event.position, event.factor)
	else:
		return
	accept_event()
	queue_redraw()


func show_graph(graph: Dictionary) -> void:
	_nodes = graph.nodes
	_columns = graph.columns
	_selected = -1
	_indices.clear()
	for index in _nodes.size():
		_indices[_nodes[index].id] = index
	queue_redraw()


## Marks a passage, and brings it into view if it is not.
func select(id: String) -> void:
	_selected = _indices.get(id, -1)
	if _selected >= 0 and not Rect2(Vector2.ZERO, size).has_point(_view() * _centre(_selected)):
		_middle = _centre(_selected)
	queue_redraw()


## Puts the first column at the left edge.
func rewind() -> void:
	_zoom = 1.0
	_middle = Vector2(size.x / 2 / _UI.px(_zoom) - _CELL.x / 2, 0)
	queue_redraw()


func _view() -> Transform2D:
	var factor := _UI.px(_zoom)
	return Transform2D(0, Vector2.ONE * factor, 0, size / 2 - _middle * factor)


func _centre(index: int) -> Vector2:
	return Vector2(_nodes[index].column, _nodes[index].row) * _CELL


func _box(index: int) -> Rect2:
	return Rect2(_centre(index) - _BOX / 2, _BOX)


func _node_at(point: Vector2) -> int:
	var at := _view().affine_inverse() * point
	var column := roundi(at.x / _CELL.x)
	for index: int in _columns[column] if column >= 0 and column < _columns.size() else []:
		if _box(index).has_point(at):
			return index
	return -1


func _zoom_at(point: Vector2, factor: float) -> void:
	var before := _view().affine_inverse() * point
	_zoom = clampf(_zoom * factor, _ZOOMS.x, _ZOOMS.y)
	_middle += before - _view().affine_inverse() * point


func _draw_link(source: int, target: int) -> void:
	var marked := _selected in [source, target]
	var tint := _UI.colour(&"accent_color") if marked else Color(_UI.colour(&"font_color"), 0.25)
	var from := _centre(source) + Vector2(_BOX.x / 2, 0)
	var to := _centre(target) - Vector2(_BOX.x / 2, 0)
	# A link that leads back arches over what lies between.
	var reach := Vector2(40, 0) if to.x > from.x else Vector2(70, -_CELL.y)
	var points := PackedVector2Array()
	for step in 17:
		points.append(from.bezier_interpolate(from + reach, to + reach * Vector2(-1, 1), to, step / 16.0))
	draw_polyline(points, tint, 1.5 if marked else 1.0, true)
	var back := (points[-2] - to).normalized() * 8
	draw_colored_polygon([to, to + back.rotated(0.45), to + back.rotated(-0.45)], tint)


func _draw_node(index: int) -> void:
	var node: Dictionary = _nodes[index]
	var box := _box(index)
	var ink := _UI.colour(&"font_color")
	draw_rect(box, _UI.colour(&"base_color").lerp(_UI.colour(&"accent_color"), 0.35 if index == _selected else 0.0))
	draw_rect(box, _UI.colour(_COLOURS[node.kind]) if _COLOURS.has(node.kind) else Color(ink, 0.3), false, 1.5)
	if _zoom > 0.35:
		var font := get_theme_default_font()
		draw_string(font, box.position + Vector2(7, 17), node.id, HORIZONTAL_ALIGNMENT_LEFT, _BOX.x - 14, 13, ink)
		draw_string(font, box.position + Vector2(7, 33), node.note, HORIZONTAL_ALIGNMENT_LEFT, _BOX.x - 14, 11, Color(ink, 0.55))
