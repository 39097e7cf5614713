extends SceneTree
## Saves a script as a resource that holds its text, for GodotJS, and its bytecode, for the bridge.
## Arguments, after "--": the script's path and the resource's.


func _init() -> void:
	var paths := OS.get_cmdline_user_args()
	var source := FileAccess.get_file_as_bytes(paths[0])
	var quickjs: RefCounted = ClassDB.instantiate(&"IFQuickJS")
	quickjs.set_error_handler(push_error)
	var bundle := Resource.new()
	bundle.set_meta(&"source", source)
	bundle.set_meta(&"bytecode", quickjs.compile(source.get_string_from_utf8(), "bundle.js"))
	quit(ResourceSaver.save(bundle, paths[1]))
