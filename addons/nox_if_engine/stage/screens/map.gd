extends "screen.gd"
## The world map. Picking a zone shows its card, which has the button to travel there.

const _Area := preload("../area.gd")
## What the chart leaves to the zone's card beside it, and to the list of places below.
const _BESIDE := Vector2(250, 64)
const _BORDER := 12.0

var _picked := ""


class Zone:
	extends _Area

	var is_picked := false

	func _draw() -> void:
		var is_lit := is_picked or is_pointed_at()
		draw_outline(Color(get_theme_color(&"accent", &"IF"), 1.0 if is_lit else 0.55), 0.3 if is_lit else 0.08)


func title() -> String:
	return tr("Map")


func fill(body: VBoxContainer) -> void:
	var map: Dictionary = _session.system("map")
	var line := _row_or_column(body, 14)
	var texture := _session.picture(map.image)
	var aspect := texture.get_size().aspect() if texture != null else 16.0 / 9
	var most := (room - _BESIDE if line is HBoxContainer else room * Vector2(1, 0.6)) - Vector2.ONE * _BORDER
	var width := floorf(minf(most.x, most.y * aspect))
	var chart := _Look.picture(IFUi.panel(line, &"IFSlim"), texture, Vector2(width, width / aspect))
	chart.size_flags_horizontal = Control.SIZE_SHRINK_CENTER
	chart.layout_direction = Control.LAYOUT_DIRECTION_LTR
	var places: Array = map.zones.filter(func(zone: Dictionary) -> bool: return not zone.isLabel)
	for zone: Dictionary in places:
		if zone.here and _picked.is_empty():
			_picked = zone.id
		_add_area(chart, zone, aspect)
	for zone: Dictionary in map.zones:
		_add_marks(chart, zone)
	var side := IFUi.column(line, 10)
	for zone: Dictionary in places:
		if zone.id == _picked:
			_add_card(side, zone)
	var list := IFUi.flow(body, 6)
	for zone: Dictionary in places:
		var button := _Look.button(list, "place:" + zone.id, zone.name, _pick.bind(zone.id))
		button.toggle_mode = true
		button.button_pressed = zone.id == _picked


func _add_area(chart: Control, zone: Dictionary, aspect: float) -> void:
	var area := Zone.new("zone:" + zone.id, zone.name)
	if zone.points.size() >= 3:
		area.corners = zone.points.map(_point)
	elif zone.imageAt != null:
		area.corners = _Area.circle(_point(zone.imageAt), 0.04, aspect)
	area.is_picked = zone.id == _picked
	# The list below is for the keyboard.
	area.focus_mode = Control.FOCUS_NONE
	area.mouse_default_cursor_shape = Control.CURSOR_POINTING_HAND
	area.pressed.connect(_pick.bind(zone.id))
	chart.add_child(area)


func _add_marks(chart: Control, zone: Dictionary) -> void:
	var at: Variant = zone.imageAt if zone.imageAt != null else zone.labelAt
	if at == null:
		return
	var mark: VBoxContainer = _Look.place(chart, IFUi.column(chart, 0), Rect2(_point(at), Vector2.ZERO))
	mark.grow_horizontal = Control.GROW_DIRECTION_BOTH
	mark.grow_vertical = Control.GROW_DIRECTION_BOTH
	if zone.isLabel:
		IFUi.word(mark, zone.name, &"IFChoiceText")
		return
	if not zone.image.is_empty():
		_Look.picture(mark, _session.picture(zone.image), Vector2.ONE * clampf(chart.custom_minimum_size.x / 15, 28, 48), zone.name)
	IFUi.word(IFUi.panel(mark, &"IFSlim"), zone.name, &"IFAccent" if zone.here else &"IFSmall")
	mark.modulate = Color.WHITE if zone.open else Color(0.7, 0.7, 0.7, 0.75)


func _add_card(parent: Control, zone: Dictionary) -> void:
	var lines := IFUi.column(IFUi.panel(parent, &"IFCard"), 10)
	if not zone.image.is_empty() and room.x >= _COMPACT:
		_Look.picture(lines, _session.picture(zone.image), Vector2(96, 96), zone.name)
	IFUi.text(lines, zone.name, &"IFHeading")
	IFUi.text(lines, zone.description, &"IFProse")
	IFUi.text(lines, zone.reason, &"IFAccent" if zone.here else &"IFBad")
	if not zone.here:
		var words: String = tr("Travel (%d min)") % zone.minutes if zone.minutes > 0 else tr("Travel")
		_Look.button(lines, zone.choice, words, _session.choose.bind(zone.choice), zone.available)


func _pick(id: String) -> void:
	_picked = id
	changed.emit()


static func _point(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])
