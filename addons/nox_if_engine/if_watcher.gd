@tool
class_name IFWatcher
extends RefCounted
## Says when files are saved, by any program. It does nothing in an exported game.

## One of the files was written, created or removed, or one of the folders gained or lost a file.
signal saved

const _INTERVAL_MSEC := 500
# File times are whole seconds, so a file this young is also told apart by its content.
const _YOUNG_SECONDS := 3

var _times: Dictionary[String, int] = {}
var _digests: Dictionary[String, String] = {}
var _next_look := 0


func _init(paths: PackedStringArray) -> void:
	var tree := Engine.get_main_loop() as SceneTree
	if tree == null or not OS.has_feature("editor"):
		return
	for path in paths:
		_look_at(path)
	tree.process_frame.connect(_on_frame)


## Looks at the files now, and emits [signal saved] if one has changed since the last look.
func poll() -> void:
	_next_look = Time.get_ticks_msec() + _INTERVAL_MSEC
	if not _times.keys().filter(_look_at).is_empty():
		saved.emit()


func _on_frame() -> void:
	if Time.get_ticks_msec() >= _next_look:
		poll()


func _look_at(path: String) -> bool:
	var time := 0
	var young := false
	if FileAccess.file_exists(path):
		time = FileAccess.get_modified_time(path)
		young = Time.get_unix_time_from_system() - time < _YOUNG_SECONDS
	elif DirAccess.dir_exists_absolute(path):
		time = hash(DirAccess.get_files_at(path))
	var digest := FileAccess.get_md5(path) if young or _digests.has(path) else ""
	var changed: bool = time != _times.get(path, time) or digest != _digests.get(path, digest)
	_times[path] = time
	if young:
		_digests[path] = digest
	else:
		_digests.erase(path)
	return changed
