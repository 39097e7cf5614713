@tool
extends RefCounted
## What the engine asks of Godot. src/godot/api/host.ts is the other side.


static func services() -> Dictionary:
	return {"stat": _stat, "read": _read, "list": _list, "sha256": _sha256}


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


static func _list(folder: String) -> PackedStringArray:
	return DirAccess.get_directories_at(folder) + DirAccess.get_files_at(folder)


static func _sha256(text: String) -> String:
	return text.sha256_text()
