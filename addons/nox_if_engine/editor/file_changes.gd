@tool
extends RefCounted
## Writes the files of one edit, and takes it back: all of them or none, and never over a change from elsewhere.

## The files were written.
signal written

const _MARK := [0xef, 0xbb, 0xbf]

## Each is [code]{file, before, after}[/code]. A text of null stands for no file.
var _changes: Array


func _init(changes: Array) -> void:
	_changes = changes


## Why the edit could not be made, or an empty string if it was.
func apply() -> String:
	return _move("before", "after")


## For the undo history, which has nobody to return a reason to.
func redo() -> void:
	_warn(apply())


func undo() -> void:
	_warn(_move("after", "before"))


static func _warn(problem: String) -> void:
	if problem:
		EditorInterface.get_editor_toaster().push_toast(problem, EditorToaster.SEVERITY_WARNING)


static func read(file: String) -> Variant:
	if FileAccess.file_exists(file):
		return FileAccess.get_file_as_string(file)
	return null


static func _write(file: String, text: Variant) -> Error:
	if text == null:
		return DirAccess.remove_absolute(file)
	# Godot drops a byte-order mark as it reads, so it is put back here.
	var mark := PackedByteArray(_MARK)
	var marked := FileAccess.file_exists(file) and FileAccess.get_file_as_bytes(file).slice(0, mark.size()) == mark
	DirAccess.make_dir_recursive_absolute(file.get_base_dir())
	var out := FileAccess.open(file, FileAccess.WRITE)
	if out == null:
		return FileAccess.get_open_error()
	return OK if out.store_buffer((mark if marked else PackedByteArray()) + text.to_utf8_buffer()) else FAILED


func _move(from: String, to: String) -> String:
	for change: Dictionary in _changes:
		if read(change.file) != change[from]:
			return "%s has been changed elsewhere, so it was left as it is." % change.file
	for index in _changes.size():
		var error := _write(_changes[index].file, _changes[index][to])
		if error != OK:
			for done: Dictionary in _changes.slice(0, index):
				_write(done.file, done[from])
			return "%s could not be written: %s." % [_changes[index].file, error_string(error)]
	for change: Dictionary in _changes:
		EditorInterface.get_resource_filesystem().update_file(change.file)
	written.emit()
	return ""
