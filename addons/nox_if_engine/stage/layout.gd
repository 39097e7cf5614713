extends RefCounted
## Where things go on a stage of any shape. Lengths are in the stage's own pixels.

## What a scene is composed for. Hotspots and lights are placed in fractions of it, so none of it may be cropped.
const PICTURE := Vector2(1280, 720)
## The least that the screens are made for. A window of another shape adds to one side of it.
const LEAST := Vector2i(480, 720)
const MARGIN := 12.0
## On an upright stage the picture ends this far down, and the dialogue begins.
const _HORIZON := 0.53


static func is_upright(room: Vector2) -> bool:
	return room.x < room.y * 1.1


static func picture_in(room: Vector2) -> Rect2:
	var size := PICTURE * _fitting(room)
	var top := maxf(room.y * _HORIZON - size.y, 0.0) if is_upright(room) else (room.y - size.y) / 2
	return Rect2(Vector2((room.x - size.x) / 2, top), size)


## A column in the middle of [param room], as wide as [param most] if the margins allow it.
static func column_in(room: Vector2, most: float, top: float) -> Rect2:
	var width := minf(most, room.x - 2 * MARGIN)
	return Rect2((room.x - width) / 2, top, width, room.y - top - MARGIN)


## By offsets and not by size, which would stay as large as the control once had to be.
static func put(control: Control, where: Rect2) -> void:
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		control.set_anchor(side, 0.0)
		control.set_offset(side, (where.position if side < SIDE_RIGHT else where.end)[side % 2])


## Adds a control that stays where the scene's picture is. [param parent] covers the stage.
static func frame(parent: Control) -> Control:
	var made := Control.new()
	made.mouse_filter = Control.MOUSE_FILTER_IGNORE
	made.clip_contents = true
	parent.add_child(made)
	parent.resized.connect(func() -> void: put(made, picture_in(parent.size)))
	return made


## For mods' scenes that belong to the picture: to them, it is always [constant PICTURE] in size.
static func scale_to_picture(holder: Control, room: Vector2) -> void:
	holder.clip_contents = true
	holder.scale = Vector2.ONE * _fitting(room)
	put(holder, Rect2(picture_in(room).position, PICTURE))


## For mods' panels: they get the whole stage, shrunk if need be until it has room for [constant PICTURE].
static func scale_to_stage(holder: Control, room: Vector2) -> void:
	holder.scale = Vector2.ONE * minf(_fitting(room), 1.0)
	put(holder, Rect2(Vector2.ZERO, room / holder.scale))


static func _fitting(room: Vector2) -> float:
	return maxf(minf(room.x / PICTURE.x, room.y / PICTURE.y), 0.01)
