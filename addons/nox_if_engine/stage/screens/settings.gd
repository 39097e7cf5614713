extends "screen.gd"
## Sound, the window, text, and each mod's own settings. A change counts and is saved at once.

const _BUSES := {"musics": "Music", "ambient": "Ambience", "sounds": "Sounds"}
const _SIZES: Array[Vector2i] = [
	Vector2i(1024, 768), Vector2i(1280, 720), Vector2i(1280, 800), Vector2i(1600, 900), Vector2i(1920, 1080),
	Vector2i(1920, 1200), Vector2i(2560, 1080), Vector2i(2560, 1440), Vector2i(3440, 1440),
]


func title() -> String:
	return tr("Settings")


func fill(body: VBoxContainer) -> void:
	var of_mods := _session.mods.manager.settings(_session.runner.language)
	if not of_mods.is_empty() and _tabs(body, ["Game", "Mods"]) == "Mods":
		_add_mods(body, of_mods)
		return
	_add_sound(_section(body, tr("Sound")))
	_add_text(_section(body, tr("Text")))
	if _session.owns_window:
		_add_window(_section(body, tr("Window")))


func _add_sound(lines: Control) -> void:
	var audio: Dictionary = _session.config.audio
	for bus: String in _BUSES:
		var line := _line(lines, tr(_BUSES[bus]))
		_Look.switch(line, bus + "_enabled", "", audio[bus + "_enabled"], _session.configure.bind("audio/%s_enabled" % bus)).accessibility_name = tr(_BUSES[bus])
		_slider(line, bus + "_volume", {"min": 0, "max": 100, "step": 5, "value": audio[bus + "_volume"]}, _session.configure.bind("audio/%s_volume" % bus))


func _add_text(lines: Control) -> void:
	var speeds := [[30.0, tr("Slow")], [60.0, tr("Normal")], [120.0, tr("Fast")], [0.0, tr("At once")]]
	_pick(lines, "Text speed", speeds, _session.preference("letters_per_second"), _session.prefer.bind("letters_per_second"))
	var languages := [["", tr("The system's")]]
	for language: String in _session.runner.about().get("languages", []):
		languages.append([language, TranslationServer.get_locale_name(language)])
	_pick(lines, "Language", languages, _session.config.language, _session.configure.bind("language"))


func _add_window(lines: Control) -> void:
	var display: Dictionary = _session.config.display
	var modes := [[Window.MODE_WINDOWED, tr("In a window")], [Window.MODE_MAXIMIZED, tr("Maximised")], [Window.MODE_FULLSCREEN, tr("Full screen")]]
	_pick(lines, "Mode", modes, display.window_mode, _session.configure.bind("display/window_mode"))
	var present := Vector2i(display.resolution_width, display.resolution_height)
	var sizes := (_SIZES + ([] if present in _SIZES else [present])).map(func(size: Vector2i) -> Array: return [size, "%d × %d" % [size.x, size.y]])
	_pick(lines, "Size", sizes, present, _resize)
	_Look.switch(_line(lines, tr("Vertical sync")), "vsync", "", display.vsync_enabled, _session.configure.bind("display/vsync_enabled"))


func _resize(size: Vector2i) -> void:
	_session.configure(size.x, "display/resolution_width")
	_session.configure(size.y, "display/resolution_height")


func _add_mods(body: Control, settings: Array) -> void:
	var sections := {}
	for setting: Dictionary in settings:
		if not sections.has(setting.mod):
			sections[setting.mod] = _section(body, setting.modName)
		var line := _line(sections[setting.mod], setting.name)
		var id := "setting:%s:%s" % [setting.mod, setting.key]
		var change := _change.bind(setting)
		match setting.type:
			"Bool":
				_Look.switch(line, id, "", setting.value, change).accessibility_name = setting.name
			"Enum":
				_Look.picker(line, id, setting.options, setting.value, change).custom_minimum_size.x = _field_width()
			"Slider":
				_slider(line, id, setting, change)
			_:
				_field(line, id, setting, change)


func _change(value: Variant, setting: Dictionary) -> void:
	if str(value) == str(setting.value):
		return
	setting.value = value
	if not _session.accepts(_session.mods.manager.set_setting(setting.mod, setting.key, value)):
		changed.emit()


func _field_width() -> float:
	return minf(280, room.x * 0.45)


func _section(body: Control, heading: String) -> VBoxContainer:
	var lines := IFUi.column(IFUi.panel(body, &"IFCard"), 8)
	IFUi.text(lines, heading, &"IFCaption")
	return lines


func _line(lines: Control, words: String) -> HBoxContainer:
	var line := IFUi.row(lines, 12)
	line.custom_minimum_size.y = 30
	IFUi.text(line, words, &"IFChoiceText")
	return line


func _pick(lines: Control, words: String, options: Array, value: Variant, action: Callable) -> void:
	_Look.picker(_line(lines, tr(words)), words, options, value, action).custom_minimum_size.x = _field_width()


func _slider(line: Control, id: String, bounds: Dictionary, action: Callable) -> void:
	var slider := HSlider.new()
	slider.set_meta(&"id", id)
	slider.min_value = bounds.min
	slider.max_value = bounds.max
	slider.step = bounds.get("step", (bounds.max - bounds.min) / 100.0)
	slider.value = bounds.value
	slider.scrollable = false
	slider.custom_minimum_size.x = _field_width() - 52
	slider.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	line.add_child(slider)
	var figure := IFUi.word(line, String.num(slider.value, 3).trim_suffix(".0"), &"IFAccent")
	figure.custom_minimum_size.x = 40
	slider.value_changed.connect(func(value: float) -> void: figure.text = String.num(value, 3).trim_suffix(".0"))
	slider.value_changed.connect(action)


func _field(line: Control, id: String, setting: Dictionary, action: Callable) -> void:
	var field := LineEdit.new()
	field.set_meta(&"id", id)
	field.text = str(setting.value)
	field.accessibility_name = setting.name
	field.custom_minimum_size.x = _field_width()
	field.text_submitted.connect(action)
	field.focus_exited.connect(func() -> void: action.call(field.text))
	line.add_child(field)
