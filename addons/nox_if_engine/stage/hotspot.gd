extends "area.gd"
## One of the scene's interactive objects.

const _Session := preload("session.gd")
const _Look := preload("look.gd")
const _CURSORS: Array[String] = [
	"arrow", "ibeam", "pointinghand", "cross", "wait", "busy", "drag", "candrop", "forbidden", "vsize", "hsize",
	"bdiagsize", "fdiagsize", "move", "vsplit", "hsplit", "help",
]

## As the view's [code]interactives[/code] has it.
var item: Dictionary

var _session: _Session
var _picture: TextureRect
var _name: Control
var _glow := 0.0
var _feels := false
var _was_hovered := false


func _init(session: _Session, given: Dictionary, lighting: Material) -> void:
	super("click:" + given.id, given.name)
	_session = session
	item = given
	_picture = _Look.sheet(self, session.picture(item.texture, ["", "interactives"]))
	_picture.material = lighting if item.layer != "ui" else null
	_picture.show_behind_parent = true
	_name = IFUi.panel(self, &"IFSlim")
	IFUi.word(_name, item.name, &"IFAccent")
	var cursor := _CURSORS.find(str(item.get("cursor")).to_lower().replace("_", ""))
	mouse_default_cursor_shape = (cursor if cursor >= 0 else CURSOR_POINTING_HAND) as CursorShape
	disabled = true
	pressed.connect(session.choose.bind("click:" + item.id))
	resized.connect(_shape)


func _process(delta: float) -> void:
	var highlight: Dictionary = item.highlight
	_glow = move_toward(_glow, float(is_pointed_at()), delta / maxf(highlight.duration * _session.pace, 0.001))
	var color := Color.from_string(highlight.color, Color.YELLOW)
	_picture.self_modulate = Color.WHITE + Color(color.r, color.g, color.b, 0) * color.a * 2 * _glow
	_picture.scale = Vector2.ONE * lerpf(1.0, highlight.scale, _glow)
	_name.modulate.a = _glow if _picture.texture != null else float(not disabled)
	_name.position = (middle() + Vector2(-_name.size.x / 2, 14)).clamp(Vector2.ZERO, size - _name.size)
	if not disabled:
		queue_redraw()
	# The commands may run a script, which disables this. The pointer has not left for that.
	if _feels and is_hovered() != _was_hovered:
		_was_hovered = is_hovered()
		if item.get("onHoverEnter" if _was_hovered else "onHoverLeave"):
			_session.command("interactive.hover", {"id": item.id, "over": _was_hovered})


func _draw() -> void:
	if disabled:
		return
	var accent := get_theme_color(&"accent", &"IF")
	if _picture.texture == null:
		draw_outline(Color(accent, 0.6), 0.06 + 0.14 * _glow)
	var breath := 0.5 + 0.5 * sin(Time.get_ticks_msec() / 400.0) * minf(_session.pace, 1.0)
	draw_circle(middle(), 9 + 3 * breath, Color(accent, 0.7 - 0.4 * breath), false, 1.5, true)
	draw_circle(middle(), 4, accent, true, -1, true)


## One that cannot be clicked lets the pointer through, to what lies beneath or to the dialogue.
func allow(allowed: bool, feels: bool) -> void:
	_feels = feels
	disabled = not allowed
	focus_mode = FOCUS_ALL if allowed else FOCUS_NONE
	mouse_filter = MOUSE_FILTER_STOP if allowed else MOUSE_FILTER_PASS


func _shape() -> void:
	var area: Dictionary = item.hitArea
	var at := Vector2(area.x, area.y)
	match area.type:
		"circle":
			corners = circle(at, area.radius, size.aspect() if size.y > 0 else 1.0)
		"polygon":
			corners = area.vertices.map(func(corner: Dictionary) -> Vector2: return Vector2(corner.x, corner.y))
		_:
			corners = [at, at + Vector2(area.width, 0), at + Vector2(area.width, area.height), at + Vector2(0, area.height)]
	_picture.pivot_offset = middle()
