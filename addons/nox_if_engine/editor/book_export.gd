@tool
extends EditorExportPlugin
## Adds the plain files of books and mods to an export, and leaves the addon's editor files out.

const _Imports := preload("imports.gd")
const _ProjectFiles := preload("project_files.gd")
const _ADDON := "res://addons/nox_if_engine/"
const _BRIDGE := _ADDON + "bin/if_bridge.gdextension"
## The licences ask to travel with the code. A stock editor takes the GodotJS host for a stray file.
const _ALWAYS: Array[String] = [_ADDON + "LICENSE", _ADDON + "bin/THIRD_PARTY.txt", _ADDON + "bin/host.js"]

var _imports: _Imports
var _added: Dictionary[String, bool] = {}


func _init(imports: _Imports) -> void:
	_imports = imports


func _get_name() -> String:
	# Plugins run in the order of their names, and GDScript's would compile a file that this one leaves out.
	return "0 if-engine"


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	var paths := _ProjectFiles.plain_files() + PackedStringArray(_ALWAYS)
	for book in _imports.refresh():
		if _is_excluded(book.resource_path):
			continue
		# Playing under another ruleset compiles these again.
		paths.append_array(Array(book.sources).filter(func(path: String) -> bool: return path.ends_with(".json")))
		for found: Dictionary in book.diagnostics:
			if found.severity == "error":
				_say(EditorExportPlatform.EXPORT_MESSAGE_ERROR, found.text)
	for path in paths:
		if not _added.has(path) and FileAccess.file_exists(path) and not _is_excluded(path):
			_added[path] = true
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	_check_bridge(features)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	var is_editors := path.begins_with(_ADDON) and ("/editor/" in path or path.get_file().get_basename() == "plugin")
	if is_editors or (_added.has(path) and not FileAccess.file_exists(path + ".import")):
		skip()


func _is_excluded(path: String) -> bool:
	for filter in get_export_preset().get_exclude_filter().split(",", false):
		if path.matchn(filter.strip_edges()) or path.trim_prefix("res://").matchn(filter.strip_edges()):
			return true
	return false


func _check_bridge(features: PackedStringArray) -> void:
	var manifest := ConfigFile.new()
	if IFHost.host_name() == "godotjs" or manifest.load(_BRIDGE) != OK:
		return
	for key in manifest.get_section_keys("libraries"):
		var exists := FileAccess.file_exists(_BRIDGE.get_base_dir().path_join(manifest.get_value("libraries", key)))
		if exists and key.get_slice(".", 0) in features and key.get_slice(".", 1) in features:
			return
	_say(
		EditorExportPlatform.EXPORT_MESSAGE_ERROR,
		"The addon has no JavaScript bridge for this platform, so books will not play in this export. "
		+ "The addon zip has bridges for Linux, Windows and macOS; for the web and phones, use GodotJS.",
	)


func _say(type: EditorExportPlatform.ExportMessageType, message: String) -> void:
	get_export_platform().add_message(type, "if-engine", message)
