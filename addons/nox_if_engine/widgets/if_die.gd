@tool
class_name IFDie
extends Control
## One die: with pips if it has six sides, and otherwise with its number.

const _SIDE := 34.0
## The places of the pips on a grid of three by three, for each face.
const _PIPS: Array[Array] = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]]
const _TURNS := 9

var face := 1
var sides := 6
## The name of its colour among the theme's [code]IF[/code] colours.
var tint := &"ink"
## How much of its tumble is still to come, from 1 down to 0.
var tumble := 0.0:
	set(value):
		tumble = value
		queue_redraw()


func _init() -> void:
	custom_minimum_size = Vector2(_SIDE, _SIDE)
	mouse_filter = MOUSE_FILTER_IGNORE


func _draw() -> void:
	var spin := tumble * tumble * TAU * (1.0 if get_index() % 2 == 0 else -1.0)
	draw_set_transform(size / 2 - Vector2(0, absf(sin(tumble * TAU * 1.5)) * 12 * tumble), spin)
	var turn := ceili(tumble * _TURNS)
	var shown := face if turn == 0 else hash([get_index(), face, turn]) % sides + 1
	if sides == 6:
		_draw_pips(shown)
	else:
		_draw_number(shown)


func _draw_pips(shown: int) -> void:
	var body := StyleBoxFlat.new()
	body.bg_color = get_theme_color(tint, &"IF")
	body.set_corner_radius_all(8)
	draw_style_box(body, Rect2(-Vector2.ONE * _SIDE / 2, Vector2.ONE * _SIDE))
	for place: int in _PIPS[shown - 1]:
		var at := Vector2(place % 3 - 1, floori(place / 3.0) - 1) * _SIDE * 0.26
		draw_circle(at, _SIDE * 0.08, get_theme_color(&"paper", &"IF"), true, -1.0, true)


func _draw_number(shown: int) -> void:
	var corners := PackedVector2Array()
	for corner in 7:
		corners.append(Vector2.UP.rotated(corner * TAU / 6) * _SIDE * 0.54)
	draw_colored_polygon(corners.slice(0, 6), get_theme_color(tint, &"IF"))
	draw_polyline(corners, get_theme_color(tint, &"IF"), 1.0, true)
	var height := mini(17, floori(56.0 / str(shown).length()))
	var at := Vector2(-_SIDE / 2, height * 0.36)
	draw_string(get_theme_default_font(), at, str(shown), HORIZONTAL_ALIGNMENT_CENTER, _SIDE, height, get_theme_color(&"paper", &"IF"))
