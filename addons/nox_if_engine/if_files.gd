@tool
extends RefCounted
## What the engine asks of Godot. src/godot/api/host.ts is the other side.

const _YOUNG_SECONDS := 3


static func services() -> Dictionary:
	return {"stat": _stat, "read": _read, "readBytes": _read_bytes, "stamp": _stamp, "list": _list, "sha256": _sha256}


static func _stat(path: String) -> Variant:
	if DirAccess.dir_exists_absolute(path):
		return "folder"
	var file := FileAccess.open(path, FileAccess.READ)
	if file != null:
		return file.get_length()
	# An export holds an image only as its imported texture.
	if ResourceLoader.exists(path):
		return 0
	return null


static func _read(path: String) -> String:
	return FileAccess.get_file_as_string(path)


static func _read_bytes(path: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(path)


static func _stamp(path: String) -> String:
	if not FileAccess.file_exists(path):
		return ""
	var time := FileAccess.get_modified_time(path)
	# Times are whole seconds, so a young file may yet change unseen, and an export has no times at all.
	if time == 0 or Time.get_unix_time_from_system() - time < _YOUNG_SECONDS:
		return FileAccess.get_md5(path)
	return "%d %d" % [time, FileAccess.get_size(path)]


## Under the names that their author gave them: an export has only "x.png.import" for "x.png".
static func _list(folder: String) -> Array:
	var access := DirAccess.open(folder)
	if access == null:
		return []
	access.include_hidden = true
	var names := {}
	for name in access.get_directories() + access.get_files():
		names[name.trim_suffix(".import").trim_suffix(".remap") if folder.begins_with("res://") else name] = true
	return names.keys()


static func _sha256(text: String) -> String:
	return text.sha256_text()
