@tool
extends RefCounted
## The editor's own JavaScript, src/godot/editor/main.ts.

const BUNDLE := "res://addons/nox_if_engine/bin/editor.bundle"

const _Files := preload("../if_files.gd")
const _SETTINGS := {"conditions": "if_engine/books/own_conditions", "effects": "if_engine/books/own_effects"}

static var _handle: RefCounted


## Whether it runs. If it cannot, [IFHost] has said why.
static func start() -> bool:
	if _handle == null:
		_handle = IFHost.evaluate(FileAccess.get_file_as_string(BUNDLE), BUNDLE.get_file())
		if _handle != null:
			_handle.invoke(&"attach", _Files.services(), {"digest": _digest, "byteLength": _byte_length})
	return _handle != null


static func call_editor(method: StringName, ...args: Array) -> Variant:
	return _handle.callv(&"invoke", [method] + args) if start() else null


## The names of the game's own conditions and effects, which books may then use.
static func own_kinds() -> Dictionary:
	var kinds := {}
	for key: String in _SETTINGS:
		kinds[key] = PackedStringArray(ProjectSettings.get_setting(_SETTINGS[key], []))
	return kinds


static func declare_settings() -> void:
	for setting: String in _SETTINGS.values():
		if not ProjectSettings.has_setting(setting):
			ProjectSettings.set_setting(setting, PackedStringArray())
		ProjectSettings.set_initial_value(setting, PackedStringArray())
		ProjectSettings.set_as_basic(setting, true)


static func _digest(file: String) -> String:
	return FileAccess.get_md5(file)


static func _byte_length(text: String) -> int:
	return text.to_utf8_buffer().size()
