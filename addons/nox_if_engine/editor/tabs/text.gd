@tool
extends "../tab.gd"
## The book's files as text. Each keeps its changes until it is saved, whichever book is open.

const _Source := preload("../source_edit.gd")
const _CLASH := "%s has also been changed elsewhere, so only Overwrite in the Story dock's Text tab saves your changes."
const _UNSAVED_PART := "Save or revert this part of the file before you go to another."

var _files: OptionButton
var _save: Button
var _revert: Button
var _parts: Control
var _earlier: Button
var _later: Button
var _status: Label
var _sources: Dictionary[String, _Source] = {}
var _shown: _Source


func _build() -> void:
	var bar := UI.add(self, HBoxContainer.new())
	_files = UI.menu(bar, "File", func() -> void: _show_file(UI.selected_text(_files)), 320)
	_save = UI.button(bar, "Save", func() -> void: _write(_shown, _shown.clashes), &"Save")
	_revert = UI.button(bar, "Revert", func() -> void: _shown.revert(), &"Reload")
	_parts = UI.add(bar, HBoxContainer.new())
	_earlier = UI.button(_parts, "Earlier", func() -> void: _turn_to(_shown.part.start), &"Back")
	_later = UI.button(_parts, "Later", func() -> void: _turn_to(_shown.part.end), &"Forward")
	_status = UI.status(bar)
	_show_state()


func _refresh() -> void:
	for source: _Source in _sources.values():
		source.follow_file()
		source.mark(book.summary.diagnostics)
	var files: Array = book.summary.texts
	if files:
		_show_file(_shown.file if _shown and _shown.file in files else files[0])


## Shows the tab, with the caret at [code]{file, line, column}[/code].
func go_to(place: Dictionary) -> void:
	if FileAccess.file_exists(place.file):
		_show_file(place.file, place.line, place.column)
		show()
		if not _shown.go_to(place.line, place.column):
			_status.text = _UNSAVED_PART


## Saves each changed file, but for one that has also been changed elsewhere.
func save_all() -> void:
	for source: _Source in _sources.values():
		_write(source, false)
		if source.clashes:
			EditorInterface.get_editor_toaster().push_toast(_CLASH % source.file, EditorToaster.SEVERITY_WARNING)


## What to ask before the editor closes; empty if all is saved.
func unsaved_status() -> String:
	var lines := PackedStringArray()
	for file in book.unsaved:
		_sources[file].follow_file()
		lines.append((_CLASH if _sources[file].clashes else "Save the changes to %s?") % file)
	return "\n".join(lines)


func _show_file(file: String, line := 1, column := 1) -> void:
	if not _sources.has(file):
		_sources[file] = UI.fill(self, _Source.new(file), file)
		_sources[file].open(line, column)
		_sources[file].text_changed.connect(_show_state)
		_sources[file].caret_changed.connect(_show_state)
		_sources[file].mark(book.summary.get("diagnostics", []))
	_shown = _sources[file]
	for source: _Source in _sources.values():
		source.visible = source == _shown
	var files: Array = book.summary.get("texts", []).duplicate()
	files.append_array((book.unsaved.keys() + [file]).filter(func(other: String) -> bool: return other not in files))
	UI.set_items(_files, files, file)
	_show_state()


func _turn_to(offset: int) -> void:
	if not _shown.turn_to(offset):
		_status.text = _UNSAVED_PART


func _write(source: _Source, overwrite: bool) -> void:
	if not source.is_dirty():
		return
	source.follow_file()
	var problem := source.save() if overwrite or not source.clashes else ""
	_show_state()
	if problem:
		_status.text = problem
	else:
		book.reload()


func _show_state() -> void:
	book.unsaved.clear()
	for source: _Source in _sources.values():
		if source.is_dirty():
			book.unsaved[source.file] = true
	var dirty := _shown != null and _shown.is_dirty()
	var clash := dirty and _shown.clashes
	_save.disabled = not dirty
	_revert.disabled = not dirty
	_earlier.disabled = _shown == null or _shown.part.is_first()
	_later.disabled = _shown == null or _shown.part.is_last()
	_parts.visible = not (_earlier.disabled and _later.disabled)
	_save.text = "Overwrite" if clash else "Save"
	_save.accessibility_name = _save.text
	_status.text = "This file has also been changed elsewhere." if clash else _shown.message_at_caret() if _shown else ""
