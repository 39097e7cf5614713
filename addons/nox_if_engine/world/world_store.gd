@tool
extends RefCounted
## A folder that holds a world's chunked save. src/godot/world/api.ts is the other side.

const _WholeFile := preload("../if_whole_file.gd")

var _folder: String


func _init(folder: String) -> void:
	_folder = folder


## They work for as long as this object is kept.
func callables() -> Dictionary:
	return {"list": _list, "read": _read, "write": _write, "remove": _remove}


func _list() -> Array:
	return _WholeFile.names_in(_folder)


func _read(file: String) -> String:
	return _WholeFile.read(_folder.path_join(file))


func _write(file: String, text: String) -> String:
	return _WholeFile.write(_folder.path_join(file), text)


func _remove(file: String) -> void:
	_WholeFile.erase(_folder.path_join(file))
