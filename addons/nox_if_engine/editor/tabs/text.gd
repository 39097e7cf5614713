@tool
extends "../tab.gd"
## The book's files as text. Each keeps its changes until it is saved, whichever book is open.

const _Source := preload("../source_edit.gd")

var _files: OptionButton
var _save: Button
var _revert: Button
var _status: Label
var _sources: Dictionary[String, _Source] = {}
var _shown: _Source


func _build() -> void:
	var bar := UI.add(self, HBoxContainer.new())
	_files = UI.menu(bar, "File", func() -> void: _show_file(UI.selected_text(_files)), 320)
	_save = UI.button(bar, "Save", func() -> void: _write(_shown, true), &"Save")
	_revert = UI.button(bar, "Revert", func() -> void: _shown.revert(), &"Reload")
	_status = UI.status(bar)
	_show_state()


func _refresh() -> void:
	for source: _Source in _sources.values():
		source.follow_file()
		source.mark(book.summary.diagnostics)
	var files: Array = book.summary.texts
	if files:
		_show_file(_shown.file if _shown and _shown.file in files else files[0])


## Puts the caret at [code]{file, line, column}[/code].
func go_to(place: Dictionary) -> void:
	if FileAccess.file_exists(place.file):
		_show_file(place.file)
		_shown.go_to(place.line, place.column)


## Saves each changed file, but for one that has also been changed elsewhere.
func save_all() -> void:
	for source: _Source in _sources.values():
		_write(source, false)


func _show_file(file: String) -> void:
	if not _sources.has(file):
		_sources[file] = UI.fill(self, _Source.new(file), file)
		_sources[file].text_changed.connect(_show_state)
		_sources[file].caret_changed.connect(_show_state)
		_sources[file].mark(book.summary.diagnostics)
	_shown = _sources[file]
	for source: _Source in _sources.values():
		source.visible = source == _shown
	var files: Array = book.summary.texts.duplicate()
	files.append_array((book.unsaved.keys() + [file]).filter(func(other: String) -> bool: return other not in files))
	UI.set_items(_files, files, file)
	_show_state()


func _write(source: _Source, even_if_changed_elsewhere: bool) -> void:
	if not source.is_dirty() or (source.is_changed_elsewhere() and not even_if_changed_elsewhere):
		return
	var problem := source.save()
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
	var clash := dirty and _shown.is_changed_elsewhere()
	_save.disabled = not dirty
	_revert.disabled = not dirty
	_save.text = "Overwrite" if clash else "Save"
	_status.text = "This file has also been changed elsewhere." if clash else _shown.message_at_caret() if _shown else ""
