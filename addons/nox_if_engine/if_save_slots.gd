@tool
class_name IFSaveSlots
extends RefCounted
## Named saves in one folder. Any text may name a slot.
##
## Godot cannot make the system flush a file, so a power cut may leave the latest save damaged. Each slot therefore
## keeps the save before it as a spare.

const _WholeFile := preload("if_whole_file.gd")
const _SUFFIX := ".json"
const _SPARE := ".old"
## File systems allow 255 bytes, and a slot's files add up to 10.
const _LONGEST_FOLDER := 255
const _LONGEST_SLOT := 245
## Windows takes these for devices, whatever follows the dot.
const _DEVICES := "^(con|prn|aux|nul|com[0-9]|lpt[0-9])$"

var folder: String


func _init(saves_folder: String) -> void:
	folder = saves_folder


## A book's own slots, in a folder under [param root] that is named after its id.
static func for_book(book_id: String, root := "user://saves") -> IFSaveSlots:
	return IFSaveSlots.new(root.path_join(_escaped(_shortened(book_id, _LONGEST_FOLDER))))


## The slot's earlier save stays until this one is whole, and then becomes its spare.
func write(slot: String, save: IFSaveGame) -> Dictionary:
	var path := path_of(slot)
	var earlier := IFSaveGame.from_file(path)
	return save.to_file(path, "" if earlier == null or _is_damaged(earlier) else path + _SPARE)


## Null if the slot is empty. If it is damaged, this is its spare, with [member IFSaveGame.recovered] set.
func read(slot: String) -> IFSaveGame:
	return _read(path_of(slot))


## The slots in use, newest first, as [code]{slot, ok, message, recovered, saved_at, preview}[/code]. Damaged ones
## are listed too.
func list() -> Array[Dictionary]:
	var slots: Array[Dictionary] = []
	var files := _files()
	for slot in files:
		var save := _read(folder.path_join(files[slot] + _SUFFIX))
		if save == null:
			continue
		var entry := {"slot": slot}
		for key: String in ["ok", "message", "recovered", "saved_at", "preview"]:
			entry[key] = save[key]
		slots.append(entry)
	slots.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.saved_at > b.saved_at)
	return slots


## Removes a slot with its spare. The result is a command's.
func erase(slot: String) -> Dictionary:
	var path := path_of(slot)
	_WholeFile.erase(path + _SPARE)
	_WholeFile.erase(path)
	if _WholeFile.exists(path):
		return {"ok": false, "code": "write-failed", "message": "\"%s\" could not be removed: its folder may be read-only." % path}
	return {"ok": true, "code": "", "message": ""}


## Copies a slot to one that nothing writes to, and returns that one's name: [param slot], a dash and a digest.
## Returns nothing if there is no whole save to copy, or no room for it.
func set_aside(slot: String) -> String:
	var save := read(slot)
	if save == null or _is_damaged(save):
		return ""
	# A later version's save cannot be read here, but it can be kept for that version.
	var text := save.to_text() if save.ok else _WholeFile.read(path_of(slot))
	var copy := "%s-%s" % [slot, text.md5_text().left(8)]
	return copy if _WholeFile.write(path_of(copy), text).is_empty() else ""


## The file that holds a slot, or that will.
func path_of(slot: String) -> String:
	var name := _shortened(slot, _LONGEST_SLOT)
	var files := _files()
	return folder.path_join((files[name] if files.has(name) else _unused_file(name, files.values())) + _SUFFIX)


## Each slot's file, without its suffix.
func _files() -> Dictionary[String, String]:
	var files: Dictionary[String, String] = {}
	for file: String in _WholeFile.names_in(folder):
		if file.ends_with(_SUFFIX) and file.count(".") == 1:
			files[file.get_basename().uri_decode()] = file.get_basename()
	return files


static func _read(path: String) -> IFSaveGame:
	var save := IFSaveGame.from_file(path)
	var spare := IFSaveGame.from_file(path + _SPARE) if save != null and _is_damaged(save) else null
	if spare == null or not spare.ok:
		return save
	spare.recovered = true
	return spare


static func _is_damaged(save: IFSaveGame) -> bool:
	return not save.ok and save.code != "save-newer"


## Most file systems take "Ann" and "ann" for one name, so plain letters are escaped too until the name stands apart.
static func _unused_file(slot: String, used: Array) -> String:
	var taken := used.map(func(other: String) -> String: return other.to_lower())
	var devices := RegEx.create_from_string(_DEVICES)
	var head := ""
	var rest := _escaped(slot)
	while not rest.is_empty() and ((head + rest).to_lower() in taken or devices.search((head + rest).to_lower()) != null):
		var is_escaped := rest.begins_with("%")
		head += rest.left(3) if is_escaped else "%%%02X" % rest.unicode_at(0)
		rest = rest.substr(3 if is_escaped else 1)
	return head + rest


static func _shortened(name: String, longest: int) -> String:
	return name if _escaped(name).length() <= longest else "%s…%s" % [name.left(16), name.md5_text().left(12)]


## Any name becomes one harmless file name.
static func _escaped(name: String) -> String:
	return name.uri_encode().replace(".", "%2E")
