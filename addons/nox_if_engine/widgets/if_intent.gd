@tool
class_name IFIntent
extends RefCounted
## What a key or a gamepad's button means to a story's screens. It needs nothing in the project's input map.

const _ACTIONS: Dictionary[StringName, StringName] = {
	&"ui_accept": &"accept",
	&"ui_cancel": &"back",
	&"ui_up": &"up",
	&"ui_down": &"down",
	&"ui_page_up": &"page_up",
	&"ui_page_down": &"page_down",
	&"ui_redo": &"redo",
	&"ui_undo": &"undo",
}
const _REPEATING: Array[StringName] = [&"up", &"down", &"page_up", &"page_down"]
const _KEYS := {KEY_BACKSPACE: &"undo", KEY_C: &"sheet", KEY_I: &"sheet", KEY_F5: &"save", KEY_F9: &"load"}
const _BUTTONS := {
	JOY_BUTTON_A: &"accept",
	JOY_BUTTON_B: &"back",
	JOY_BUTTON_START: &"back",
	JOY_BUTTON_Y: &"sheet",
	JOY_BUTTON_LEFT_SHOULDER: &"undo",
	JOY_BUTTON_RIGHT_SHOULDER: &"redo",
}


## One of [code]accept back up down page_up page_down undo redo sheet save load[/code], a digit from
## [code]1[/code] to [code]9[/code], or nothing.
static func of(event: InputEvent) -> StringName:
	for action in _ACTIONS:
		if event.is_action_pressed(action, _ACTIONS[action] in _REPEATING, event is InputEventKey):
			# A stick sends many events while it is held, and only the first is a press.
			var held := event is InputEventJoypadMotion and not Input.is_action_just_pressed_by_event(action, event)
			return &"" if held else _ACTIONS[action]
	if not event.is_pressed() or event.is_echo():
		return &""
	if event is InputEventJoypadButton:
		return _BUTTONS.get(event.button_index, &"")
	if event is not InputEventKey or event.is_command_or_control_pressed() or event.alt_pressed:
		return &""
	# By place and not by letter: on some keyboards the digits need Shift.
	for first: int in [KEY_1, KEY_KP_1]:
		if event.physical_keycode >= first and event.physical_keycode < first + 9:
			return StringName(str(event.physical_keycode - first + 1))
	return _KEYS.get(event.keycode, &"")
