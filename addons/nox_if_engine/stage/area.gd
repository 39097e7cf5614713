extends BaseButton
## A button that covers its parent, and answers only inside a polygon: a hotspot, or a zone of the map.

## The corners, in fractions of its size.
var corners := PackedVector2Array()


func _init(id: String, name_for_readers: String) -> void:
	set_meta(&"id", id)
	accessibility_name = name_for_readers
	set_anchors_preset(PRESET_FULL_RECT)


func _has_point(point: Vector2) -> bool:
	return Geometry2D.is_point_in_polygon(point, outline())


## In pixels.
func outline() -> PackedVector2Array:
	return Transform2D.IDENTITY.scaled(size) * corners


func middle() -> Vector2:
	var sum := Vector2.ZERO
	for corner in outline():
		sum += corner
	return sum / maxi(corners.size(), 1)


func is_pointed_at() -> bool:
	return not disabled and (is_hovered() or has_focus(true))


func draw_outline(color: Color, fill: float) -> void:
	var points := outline()
	if points.size() < 3:
		return
	if not Geometry2D.triangulate_polygon(points).is_empty():
		draw_colored_polygon(points, Color(color, fill))
	draw_polyline(points + points.slice(0, 1), Color(0, 0, 0, color.a * 0.5), 4, true)
	draw_polyline(points + points.slice(0, 1), color, 1.5, true)


## A circle whose radius is a fraction of the width, on a parent of the proportions [param aspect].
static func circle(centre: Vector2, radius: float, aspect: float) -> PackedVector2Array:
	return range(48).map(func(step: int) -> Vector2: return centre + Vector2.from_angle(TAU * step / 48) * Vector2(1, aspect) * radius)
