@tool
class_name IFSaveGame
extends RefCounted
## A saved game. One that is damaged, foreign or too new has [member ok] false, and loading it is refused with the cause.
##
## The keys of its JSON can also be read as properties, such as [code]save.longTerm[/code].

const _Idle := preload("if_idle.gd")
const _KEYS: Array[StringName] = [&"saveVersion", &"saveKind", &"savedAt", &"longTerm", &"shortTerm"]
const _DRAFT := ".part"
const _READY := ".new"

## Whether it is a sound save.
var ok: bool:
	get:
		return handle.invoke(&"check").ok
## Why it is not; otherwise empty.
var message: String:
	get:
		return handle.invoke(&"check").message
## [code]"oneoff"[/code] or [code]"campaign"[/code].
var save_kind: String:
	get:
		return _part("saveKind", "")
## When it was made, in UTC, as [code]2030-01-31T18:00:00Z[/code].
var saved_at: String:
	get:
		return _part("savedAt", "")
## A campaign's progress, world and roster; otherwise null.
var long_term: Variant:
	get:
		return _part("longTerm", null)
## The module in play; null between modules.
var short_term: Variant:
	get:
		return _part("shortTerm", null)
## What a list of saves shows: [code]{book, title, text, illustration, status}[/code].
var preview: Dictionary:
	get:
		return _part("preview", {})
## Its JavaScript side.
var handle: RefCounted


func _init(saved: RefCounted = null) -> void:
	handle = saved if saved != null else _Idle.new("save-foreign", "this is not a saved game.")


func _get(property: StringName) -> Variant:
	return _part(property, null) if property in _KEYS else null


static func from_dict(data: Dictionary) -> IFSaveGame:
	return IFSaveGame.new(_Idle.engine().invoke(&"readSave", data))


static func from_text(text: String) -> IFSaveGame:
	return IFSaveGame.new(_Idle.engine().invoke(&"readSave", text))


## Null if there is no such file.
static func from_file(path: String) -> IFSaveGame:
	var found := whole_path(path)
	return null if found.is_empty() else from_text(FileAccess.get_file_as_string(found))


## Replaces a file's text in one move. [method whole_path] finds it again.
static func write_whole(path: String, text: String) -> Error:
	var error := _write(path + _DRAFT, text)
	# Windows removes a file before renaming another over it. For that moment, the text is whole under _READY.
	if error == OK:
		error = DirAccess.rename_absolute(path + _DRAFT, path + _READY)
	return DirAccess.rename_absolute(path + _READY, path) if error == OK else error


## Where the text that [method write_whole] wrote to [param path] is; empty if there is none.
static func whole_path(path: String) -> String:
	for candidate: String in [path, path + _READY]:
		if FileAccess.file_exists(candidate):
			return candidate
	return ""


## Writes the file and its folder. Whatever goes wrong, even if the game dies half way, a whole save remains.
func to_file(path: String) -> Dictionary:
	if not ok:
		return handle.invoke(&"check")
	var error := write_whole(path, to_text())
	if error == OK:
		return handle.invoke(&"check")
	return {"ok": false, "code": "write-failed", "message": "\"%s\" could not be written: %s." % [path, error_string(error)]}


func to_dict() -> Dictionary:
	return handle.invoke(&"data")


## Its JSON. This is quicker than [method to_canonical_json].
func to_text() -> String:
	return handle.invoke(&"text")


## Its JSON with sorted keys: the same text on every host.
func to_canonical_json() -> String:
	return handle.invoke(&"canonical")


## The SHA-256 of the saved play, which leaves out the time and the preview.
func content_hash() -> String:
	return handle.invoke(&"hash")


func _part(key: String, default: Variant) -> Variant:
	var value: Variant = handle.invoke(&"part", key)
	return default if value == null else value


static func _write(path: String, text: String) -> Error:
	var folder := path.get_base_dir()
	if not folder.is_empty() and not DirAccess.dir_exists_absolute(folder):
		DirAccess.make_dir_recursive_absolute(folder)
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	var bytes := text.to_utf8_buffer()
	file.store_buffer(bytes)
	file.close()
	# Closing reports nothing, not even a full disk.
	return OK if FileAccess.get_size(path) == bytes.size() else ERR_FILE_CANT_WRITE
