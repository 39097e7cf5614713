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
	return FileAccess.get_file_as_string(IFSaveGame.whole_path(_folder.path_join(file)))


func _write(file: String, text: String) -> String:
	var path := _folder.path_join(file)
	var error := IFSaveGame.write_whole(path, text)
	return "" if error == OK else "\"%s\" could not be written: %s." % [path, error_string(error)]


func _remove(file: String) -> void:
	DirAccess.remove_absolute(_folder.path_join(file))
