@tool
extends RefCounted
## A folder that holds a world's chunked save. src/godot/world/api.ts is the other side.

var _folder: String


func _init(folder: String) -> void:
	_folder = folder


## They work for as long as this object is kept.
func callables() -> Dictionary:
	return {"list": _list, "read": _read, "write": _write, "remove": _remove}


## A file that was whole but not yet in its place when the game died counts as being there.
func _list() -> Array:
	var names := DirAccess.get_files_at(_folder) if DirAccess.dir_exists_absolute(_folder) else PackedStringArray()
	return Array(names).map(func(file: String) -> String: return file.trim_suffix(IFSaveGame._READY))


func _read(file: String) -> String:
	var path := _folder.path_join(file)
	return FileAccess.get_file_as_string(path if FileAccess.file_exists(path) else path + IFSaveGame._READY)


func _write(file: String, text: String) -> String:
	var path := _folder.path_join(file)
	var error := IFSaveGame._write(path + IFSaveGame._DRAFT, text)
	if error == OK:
		error = DirAccess.rename_absolute(path + IFSaveGame._DRAFT, path + IFSaveGame._READY)
	if error == OK:
		error = DirAccess.rename_absolute(path + IFSaveGame._READY, path)
	return "" if error == OK else "\"%s\" could not be written: %s." % [path, error_string(error)]


func _remove(file: String) -> void:
	DirAccess.remove_absolute(_folder.path_join(file))
