@tool
class_name IFScroller
extends ScrollContainer
## Text with buttons below it, which a keyboard or a gamepad can read from top to bottom.

const _LINE := 90
const _STICK_SPEED := 900.0
const _STICK_DEAD_ZONE := 0.25

var _stick := 0.0


func _init() -> void:
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	vertical_scroll_mode = SCROLL_MODE_RESERVE
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL
	follow_focus = true
	scroll_deadzone = 12


func _input(event: InputEvent) -> void:
	if event is InputEventJoypadMotion and event.axis == JOY_AXIS_RIGHT_Y:
		_stick = event.axis_value if absf(event.axis_value) > _STICK_DEAD_ZONE else 0.0


func _notification(what: int) -> void:
	if what == NOTIFICATION_DISABLED:
		_stick = 0.0


func _process(delta: float) -> void:
	if _stick != 0.0 and is_visible_in_tree():
		scroll_vertical += roundi(_stick * _STICK_SPEED * delta)


## Gives [param control] the focus and leaves the page where it is, so that reading starts at the top.
func focus_quietly(control: Control) -> void:
	follow_focus = false
	control.grab_focus()
	follow_focus = true


## Scrolls if that is what an [IFIntent] calls for, and says whether it did. A button is never pressed unseen.
func follow(intent: StringName) -> bool:
	var focused := get_viewport().gui_get_focus_owner()
	var inside := focused != null and is_ancestor_of(focused)
	var below := inside and focused.get_global_rect().get_center().y > get_global_rect().end.y
	var page := roundi(size.y * 0.8)
	match intent:
		&"page_up", &"page_down":
			return _scroll(page if intent == &"page_down" else -page)
		&"accept":
			var above := inside and focused.get_global_rect().get_center().y < global_position.y
			return (below or above) and _scroll(page if below else -page)
		&"down":
			return (below or not _leads_inside(focused, SIDE_BOTTOM)) and _scroll(_LINE)
		&"up":
			return not _leads_inside(focused, SIDE_TOP) and _scroll(-_LINE)
	return false


func _leads_inside(focused: Control, side: Side) -> bool:
	var next := focused.find_valid_focus_neighbor(side) if focused != null else null
	return next != null and is_ancestor_of(next)


func _scroll(by: int) -> bool:
	var from := scroll_vertical
	scroll_vertical += by
	return scroll_vertical != from
