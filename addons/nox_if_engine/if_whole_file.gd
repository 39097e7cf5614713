@tool
extends RefCounted
## Files that are replaced whole or not at all, even if the disk fills up or the game dies half way.

const _DRAFT := ".part"
## Between one file leaving and the next taking its place, the new text is whole under this suffix.
const _READY := ".new"


## Makes the folder if need be, and moves the file that is replaced to [param spare], if that is given.
## Returns what went wrong, or nothing.
static func write(path: String, text: String, spare := "") -> String:
	var cause := _store(path + _DRAFT, text.to_utf8_buffer())
	if cause.is_empty() and not _put_in_place(path, spare):
		cause = "another program may be using it"
	if cause.is_empty():
		return ""
	_remove(path + _DRAFT)
	return "\"%s\" could not be written: %s." % [path, cause]


static func exists(path: String) -> bool:
	return FileAccess.file_exists(path) or FileAccess.file_exists(path + _READY)


## The text of a file that [method exists].
static func read(path: String) -> String:
	return FileAccess.get_file_as_string(path if FileAccess.file_exists(path) else path + _READY)


static func erase(path: String) -> void:
	for suffix: String in [_DRAFT, _READY, ""]:
		_remove(path + suffix)


## The names of the files in a folder, which need not exist.
static func names_in(folder: String) -> Array:
	var access := DirAccess.open(folder)
	if access == null:
		return []
	access.include_hidden = true
	return Array(access.get_files()).map(func(file: String) -> String: return file.trim_suffix(_READY))


static func _store(path: String, bytes: PackedByteArray) -> String:
	var folder := path.get_base_dir()
	if not folder.is_empty() and not DirAccess.dir_exists_absolute(folder):
		DirAccess.make_dir_recursive_absolute(folder)
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return "its folder may be read-only, or the disk full"
	file.store_buffer(bytes)
	file.close()
	# Closing reports nothing, not even a full disk.
	return "" if FileAccess.get_size(path) == bytes.size() else "the disk may be full"


static func _put_in_place(path: String, spare: String) -> bool:
	if DirAccess.rename_absolute(path + _DRAFT, path + _READY) != OK:
		return false
	if not spare.is_empty() and FileAccess.file_exists(path):
		DirAccess.rename_absolute(path, spare)
	return DirAccess.rename_absolute(path + _READY, path) == OK


static func _remove(path: String) -> void:
	if FileAccess.file_exists(path):
		DirAccess.remove_absolute(path)
