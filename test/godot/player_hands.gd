extends "res://probe/probe.gd"
## A player's hands and eyes. The mouse and the keyboard go through the X server, which has no gamepad to lend.

const PATIENCE_MSEC := 10_000

## By name, xdotool would hold Alt down for these.
const X_KEYCODES := {"F5": "71", "F9": "75"}

var player: IFPlayer

var _releases := 0


func _enter_tree() -> void:
	# Drawing in software is slow, so only frames that differ are drawn.
	OS.low_processor_usage_mode = true
	OS.low_processor_usage_mode_sleep_usec = 1000
	get_window().window_input.connect(func(event: InputEvent) -> void: _releases += int(event is not InputEventMouseMotion and event.is_released()))


## Waits for something to come about, and checks that it did.
func until(happened: Callable, what: String) -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not happened.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	if not check(happened.call(), what):
		await photograph("failed-%d" % _fails)
		get_tree().quit(1)
	return happened.call()


func sees(words: String) -> void:
	await until(func() -> bool: return showing(words) != null, "the screen shows \"%s\"" % words)


## The topmost visible label or button whose text contains [param words].
func showing(words: String) -> Control:
	var controls := player.find_children("*", "Control", true, false)
	controls.reverse()
	for control: Control in controls:
		if (control is Label or control is Button) and control.is_visible_in_tree() and words in control.text:
			return control
	return null


func settle() -> void:
	for _frame in 6:
		await get_tree().process_frame


## Turns the wheel until the words are in the window, and clicks on them.
func click(words: String) -> void:
	await sees(words)
	await settle()
	var target := showing(words)
	for _turn in 20:
		if target.get_global_rect().get_center().y < get_window().size.y - 24:
			break
		await _send(["mousemove", get_window().size.x >> 1, get_window().size.y >> 1, "click", "--repeat", 4, "--delay", 1, 5])
	var at := Vector2i(target.get_global_rect().get_center())
	await _send(["mousemove", at.x, at.y, "click", "--delay", 1, 1])


func press(key: String) -> void:
	await _send(["key", "--delay", 1, X_KEYCODES.get(key, key)])


func push(button: JoyButton) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = pressed
		Input.parse_input_event(event)
		await get_tree().process_frame
	await settle()


func tilt(axis: JoyAxis, values: Array[float]) -> void:
	for value in values:
		var event := InputEventJoypadMotion.new()
		event.axis = axis
		event.axis_value = value
		Input.parse_input_event(event)
		await get_tree().process_frame
	await settle()


func focused() -> String:
	var button := get_viewport().gui_get_focus_owner() as Button
	return "" if button == null else button.text + button.accessibility_name


func resize(to: Vector2i) -> void:
	get_window().size = to
	await until(func() -> bool: return player.size == Vector2(to), "the player fills the window")
	await settle()


## Checks that nothing sticks out sideways, and keeps a picture in the folder that $SCREENSHOTS names, if it does.
func photograph(title: String) -> void:
	await settle()
	var outside := func(control: Control) -> bool:
		return control.is_visible_in_tree() and control.get_global_rect().end.x > player.size.x + 1
	check_equal(player.find_children("*", "Control", true, false).filter(outside), [], "%s fits the window" % title)
	if OS.has_environment("SCREENSHOTS"):
		RenderingServer.force_draw()
		get_viewport().get_texture().get_image().save_png(OS.get_environment("SCREENSHOTS").path_join(title + ".png"))


func _send(words: Array) -> void:
	var before := _releases
	OS.execute(OS.get_environment("XDOTOOL"), words.map(func(word: Variant) -> String: return str(word)))
	await until(func() -> bool: return _releases > before, "the window hears %s" % [words])
	await settle()
