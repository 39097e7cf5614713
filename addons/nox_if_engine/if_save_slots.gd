@tool
class_name IFSaveSlots
extends RefCounted
## Named saves in one folder.

const _SUFFIX := ".json"

var folder: String


func _init(saves_folder: String) -> void:
	folder = saves_folder


## A book's own slots, in a folder under [param root] that is named after its id.
static func for_book(book_id: String, root := "user://saves") -> IFSaveSlots:
	return IFSaveSlots.new(root.path_join(_file_name(book_id)))


## The slot's earlier save stays until this one is whole.
func write(slot: String, save: IFSaveGame) -> Dictionary:
	return save.to_file(path_of(slot))


## Null if the slot is empty.
func read(slot: String) -> IFSaveGame:
	return IFSaveGame.from_file(path_of(slot))


## The slots in use, newest first, as [code]{slot, ok, message, saved_at, preview}[/code]. Damaged ones are listed too.
func list() -> Array[Dictionary]:
	var found: Dictionary[String, Dictionary] = {}
	for file in DirAccess.get_files_at(folder) if DirAccess.dir_exists_absolute(folder) else PackedStringArray():
		var slot := file.get_slice(".", 0).uri_decode()
		var save: IFSaveGame = null if found.has(slot) else read(slot)
		if save != null:
			found[slot] = {"slot": slot, "ok": save.ok, "message": save.message, "saved_at": save.saved_at, "preview": save.preview}
	var slots := found.values()
	slots.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.saved_at > b.saved_at)
	return Array(slots, TYPE_DICTIONARY, &"", null)


func erase(slot: String) -> void:
	for path: String in [path_of(slot) + IFSaveGame._READY, path_of(slot)]:
		if FileAccess.file_exists(path):
			DirAccess.remove_absolute(path)


func path_of(slot: String) -> String:
	return folder.path_join(_file_name(slot) + _SUFFIX)


## Any name becomes one harmless file name.
static func _file_name(text: String) -> String:
	return text.uri_encode().replace(".", "%2E")
