class_name IFWorldMap
extends Control
## Draws a world's settlements, routes and travellers. It only looks: where a traveller is drawn decides nothing.

signal place_picked(id: String)

const _MARGIN := Vector2(80, 60)
const _LAND := Color("d9cfae")
const _INK := Color("33291c")
const _ROAD := Color("9a8560")
const _ROOF := Color("a5502f")
const _WALL := Color("f4eedb")
const _TROUBLE := Color("b3261e")
const _PLAYER := Color("1f5a8c")
const _GROUP := Color("3f6b3a")

## The settlement that is ringed.
var picked := "":
	set(value):
		picked = value
		queue_redraw()
## How far the clock is into its hour, from 0 to 1, so that travellers move smoothly.
var hour_fraction := 0.0:
	set(value):
		hour_fraction = value
		queue_redraw()

var _world: IFWorld
var _map := {}
var _bounds := Rect2()
var _spots: Dictionary[String, Vector2] = {}
var _buttons: Dictionary[String, Button] = {}
var _people: Dictionary[String, int] = {}
var _troubled := []
var _travellers := []
var _clock := {}


func _init() -> void:
	clip_contents = true
	resized.connect(_place_buttons)


## Shows an open world. Call it again after a load or a change of language.
func show_world(world: IFWorld) -> void:
	_world = world
	_map = world.map()
	_clock = {}
	for button: Button in _buttons.values():
		button.queue_free()
	_buttons.clear()
	_spots = _lay_out(_map.settlements)
	_bounds = Rect2(_spots[_map.settlements[0].id], Vector2.ZERO)
	for place: Dictionary in _map.settlements:
		_bounds = _bounds.expand(_spots[place.id])
		_buttons[place.id] = _make_button(place)
	_place_buttons()
	refresh()


## Reads again what may have changed.
func refresh() -> void:
	var clock := _world.clock()
	if clock.day != _clock.get("day"):
		for id in _buttons:
			_people[id] = _world.entity(id).people
	_clock = clock
	var open := _world.journal().filter(func(entry: Dictionary) -> bool: return entry.status == "open")
	_troubled = open.map(func(entry: Dictionary) -> String: return entry.place)
	_travellers = _map.groups.map(_world.entity) + [_world.player()]
	queue_redraw()


## Packs need not say where settlements lie. If any would hide another, they all go in a ring.
static func _lay_out(settlements: Array) -> Dictionary[String, Vector2]:
	var taken := {}
	for place: Dictionary in settlements:
		taken[Vector2(place.x, place.y)] = true
	var spots: Dictionary[String, Vector2] = {}
	for place: Dictionary in settlements:
		var on_ring := Vector2.LEFT.rotated(TAU * spots.size() / settlements.size())
		spots[place.id] = Vector2(place.x, place.y) if taken.size() == settlements.size() else on_ring
	return spots


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), _LAND)
	if _world == null:
		return
	var font := get_theme_default_font()
	for route: Dictionary in _map.routes:
		var ends := [_point(route.from), _point(route.to)]
		draw_line(ends[0], ends[1], _ROAD, 3.0, true)
		var aside: Vector2 = (ends[1] - ends[0]).orthogonal().normalized() * 14.0
		var middle: Vector2 = (ends[0] + ends[1]) / 2.0 + aside + Vector2(-20, 4)
		draw_string(font, middle, tr("%d h") % route.hours, HORIZONTAL_ALIGNMENT_CENTER, 40, 12, _INK.lerp(_ROAD, 0.4))
	for id in _buttons:
		_draw_place(id, font)
	var resting := {}
	for traveller: Dictionary in _travellers:
		if not traveller.is_empty():
			resting[traveller.at] = resting.get(traveller.at, 0) + 1
			_draw_traveller(traveller, resting[traveller.at], font)


func _draw_place(id: String, font: Font) -> void:
	var centre := _point(id)
	var radius := _radius(id)
	draw_circle(centre, radius, _LAND.darkened(0.12), true, -1.0, true)
	draw_circle(centre, radius, _PLAYER if id == picked else _ROAD, false, 3.0 if id == picked else 1.5, true)
	var houses := clampi(roundi(_people[id] / 150.0), 1, 5)
	for index in houses:
		var at := centre + (Vector2.UP.rotated(TAU * index / houses) * radius * 0.48 if houses > 1 else Vector2.ZERO)
		draw_rect(Rect2(at + Vector2(-5, -1), Vector2(10, 7)), _WALL)
		draw_colored_polygon([at + Vector2(-7, -1), at + Vector2(7, -1), at + Vector2(0, -8)], _ROOF)
	if id in _troubled:
		var badge := centre + Vector2(-0.8, -0.8) * radius
		draw_circle(badge, 10.0, _TROUBLE, true, -1.0, true)
		draw_string(font, badge + Vector2(-10, 6), "!", HORIZONTAL_ALIGNMENT_CENTER, 20, 16, _WALL)


## [param turn] counts those who rest in the same settlement, so that they do not hide one another.
func _draw_traveller(traveller: Dictionary, turn: int, font: Font) -> void:
	var colour := _GROUP if traveller.family == "groups" else _PLAYER
	var at: Vector2
	if traveller.trip == null:
		at = _point(traveller.at) + Vector2(_radius(traveller.at) + 8.0, -_radius(traveller.at) + 16.0 * (turn - 1))
	else:
		var trip: Dictionary = traveller.trip
		var share := inverse_lerp(trip.departs, trip.arrives, _clock.now + hour_fraction)
		at = _point(trip.from).lerp(_point(trip.to), minf(share, 1.0))
	draw_circle(at, 7.0, _WALL, true, -1.0, true)
	draw_circle(at, 5.5, colour, true, -1.0, true)
	draw_string_outline(font, at + Vector2(10, 5), traveller.name, HORIZONTAL_ALIGNMENT_LEFT, -1, 13, 4, _LAND)
	draw_string(font, at + Vector2(10, 5), traveller.name, HORIZONTAL_ALIGNMENT_LEFT, -1, 13, colour)


func _radius(id: String) -> float:
	return clampf(sqrt(_people.get(id, 0)) + 4.0, 14.0, 32.0)


func _point(id: String) -> Vector2:
	var room := size - 2.0 * _MARGIN
	var zoom := minf(room.x / maxf(_bounds.size.x, 1.0), room.y / maxf(_bounds.size.y, 1.0))
	return size / 2.0 + (_spots[id] - _bounds.get_center()) * zoom


## Settlements are buttons, so that the keyboard and screen readers reach them too.
func _make_button(place: Dictionary) -> Button:
	var button := Button.new()
	button.flat = true
	button.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	button.accessibility_name = place.name
	button.mouse_default_cursor_shape = CURSOR_POINTING_HAND
	button.size = Vector2(72, 72)
	button.pressed.connect(place_picked.emit.bind(place.id))
	var label := Label.new()
	label.text = place.name
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.position = Vector2(-44, 66)
	label.size.x = 160
	label.add_theme_color_override(&"font_color", _INK)
	label.add_theme_color_override(&"font_outline_color", _LAND)
	label.add_theme_constant_override(&"outline_size", 6)
	button.add_child(label)
	add_child(button)
	return button


func _place_buttons() -> void:
	for id in _buttons:
		_buttons[id].position = _point(id) - Vector2(36, 36)
