@tool
class_name IFSaveGame
extends RefCounted
## A saved game. One that is damaged, foreign or too new has [member ok] false, and loading it is refused with the cause.
##
## The keys of its JSON can also be read as properties, such as [code]save.longTerm[/code].

const _Idle := preload("if_idle.gd")
const _WholeFile := preload("if_whole_file.gd")
const _KEYS: Array[StringName] = [&"saveVersion", &"saveKind", &"savedAt", &"longTerm", &"shortTerm"]

static var _latest_msec := 0

## Whether it is a sound save.
var ok: bool:
	get:
		return handle.invoke(&"check").ok
## Why it is not, as a refusal's code; otherwise empty.
var code: String:
	get:
		return handle.invoke(&"check").code
## The same in words.
var message: String:
	get:
		return handle.invoke(&"check").message
## [code]"oneoff"[/code] or [code]"campaign"[/code].
var save_kind: String:
	get:
		return _part("saveKind", "")
## When it was made, in UTC, as [code]2030-01-31T18:00:00.000Z[/code].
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
## Whether [IFSaveSlots] gave it in place of a later save that is damaged.
var recovered := false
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
	return from_text(_WholeFile.read(path)) if _WholeFile.exists(path) else null


## Writes the file and its folder. Whatever goes wrong, even if the game dies half way, a whole save remains. The
## file that is replaced moves to [param spare], if that is given.
func to_file(path: String, spare := "") -> Dictionary:
	var failure := _WholeFile.write(path, to_text(), spare) if ok else ""
	return handle.invoke(&"check") if failure.is_empty() else {"ok": false, "code": "write-failed", "message": failure}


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


## The time for a new save. It is never the same twice, so that slots sort in the order that they were made.
static func _now() -> String:
	_latest_msec = maxi(_latest_msec + 1, floori(Time.get_unix_time_from_system() * 1000))
	return "%s.%03dZ" % [Time.get_datetime_string_from_unix_time(floori(_latest_msec / 1000.0)), _latest_msec % 1000]
