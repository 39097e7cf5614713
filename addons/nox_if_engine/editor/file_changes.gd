@tool
extends RefCounted
## Writes the files of one edit, and takes it back: all of them or none, and never over a change from elsewhere.

## The files were written.
signal written

## As src/godot/editor/patches.ts makes them. Each puts one text in the place of another, [code]tail[/code] bytes
## before the file's end. A file that has no bytes does not exist.
var _patches: Array
## The files' digests while they hold the removed texts, and while they hold the inserted ones.
var _digests: Dictionary[String, Array] = {}


func _init(patches: Array) -> void:
	_patches = patches
	_digests["removed"] = patches.map(func(patch: Dictionary) -> String: return patch.digest)


## Why the edit could not be made, or an empty string if it was.
func apply() -> String:
	return _move("removed", "inserted")


## For the undo history, which has nobody to return a reason to.
func redo() -> void:
	_warn(apply())


func undo() -> void:
	_warn(_move("inserted", "removed"))


## Why the file could not be written, or an empty string if it was. It goes through the editor's own way of saving,
## which follows a link to a book, but puts even a file that was cut short in the place of the old one.
static func write(file: String, bytes: PackedByteArray) -> String:
	var old := FileAccess.get_file_as_bytes(file)
	DirAccess.make_dir_recursive_absolute(file.get_base_dir())
	var out := FileAccess.open(file, FileAccess.WRITE)
	if out == null:
		return "%s could not be written: %s." % [file, error_string(FileAccess.get_open_error())]
	out.store_buffer(bytes)
	out.close()
	# Closing reports nothing, not even a full disk.
	if FileAccess.get_size(file) == bytes.size():
		EditorInterface.get_resource_filesystem().update_file(file)
		return ""
	if old.is_empty():
		DirAccess.remove_absolute(file)
	elif FileAccess.get_file_as_bytes(file) != old:
		# The old file has just given up the room that this needs.
		FileAccess.open(file, FileAccess.WRITE).store_buffer(old)
	return "%s could not be written: the disk may be full." % file


static func _warn(problem: String) -> void:
	if problem:
		EditorInterface.get_editor_toaster().push_toast(problem, EditorToaster.SEVERITY_WARNING)


static func _patch(patch: Dictionary, from: String, to: String) -> String:
	var old := FileAccess.get_file_as_bytes(patch.file)
	var end: int = old.size() - patch.tail
	var bytes := old.slice(0, end - patch[from].to_utf8_buffer().size())
	bytes.append_array(patch[to].to_utf8_buffer())
	bytes.append_array(old.slice(end))
	if not bytes.is_empty():
		return write(patch.file, bytes)
	var error := DirAccess.remove_absolute(patch.file)
	EditorInterface.get_resource_filesystem().update_file(patch.file)
	return "" if error == OK else "%s could not be removed: %s." % [patch.file, error_string(error)]


func _move(from: String, to: String) -> String:
	for index in _patches.size():
		if FileAccess.get_md5(_patches[index].file) != _digests[from][index]:
			return "%s has been changed elsewhere, so it was left as it is." % _patches[index].file
	for index in _patches.size():
		var problem := _patch(_patches[index], from, to)
		if problem:
			for done: Dictionary in _patches.slice(0, index):
				_patch(done, to, from)
			return problem
	_digests[to] = _patches.map(func(patch: Dictionary) -> String: return FileAccess.get_md5(patch.file))
	written.emit()
	return ""
