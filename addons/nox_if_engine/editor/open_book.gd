@tool
extends RefCounted
## The book that the dock shows. The tabs share it, and reach one another through its signals.

## Another book or module was opened, or its files changed.
signal changed
## It can be read no more, until it is picked or saved again.
signal failed(words: String)
## Another passage was picked.
signal passage_picked
## A tab asks for a place in a file to be shown: [code]{file, line, column}[/code].
signal place_wanted(place: Dictionary)
## A tab asks for a test play from the picked passage.
signal play_wanted

const _FileChanges := preload("file_changes.gd")
const _Worker := preload("worker.gd")
## A wait that is shorter than this is not worth a word.
const _PATIENCE_MSEC := 300
const _DOUBLE_CLICK_MSEC := 500
const _OVERTAKEN := "The change before this one was still being saved. Make this one again."

## Its file or folder; empty until one is picked.
var path := ""
## The project's books.
var shelf := PackedStringArray()
## The id of the picked passage.
var passage := ""
## What [code]read()[/code] of src/godot/editor/desk.ts says of it; empty until it has been read.
var summary := {}
## Files whose text has changes that are not saved yet.
var unsaved: Dictionary[String, bool] = {}
## Whether the dock shows. Until it does, changed files are not read.
var is_shown := false:
	set(value):
		is_shown = value
		if _outdated:
			_on_files_changed()

var _outdated := false
var _commit: _Worker.Question
var _request := []
var _requested_at := 0
var _worker: _Worker
var _watcher: IFWatcher
var _watched := []


## Await it for the book to have been read.
func open(new_path: String) -> Signal:
	if new_path != path:
		passage = ""
	if new_path != path or _worker.is_closed():
		if _worker != null:
			_worker.close()
		path = new_path
		summary = {}
		_commit = null
		_worker = _Worker.new(&"open", path)
		_worker.failed.connect(failed.emit)
	_outdated = false
	var read := ask(&"read")
	read.connect(_on_read)
	return read


## Reads what has changed in its files. It may be awaited too.
func reload() -> Signal:
	return open(path)


## Calls a method of the desk. Await the result.
func ask(method: StringName, ...args: Array) -> Signal:
	return _worker.callv(&"ask", [method] + args)


## Whether a book has been picked, and what the tabs show is still of the one before.
func is_opening() -> bool:
	return path != "" and summary.is_empty() and not _worker.is_closed()


## Whether an answer is keeping the author waiting.
func is_slow() -> bool:
	if _worker == null or _worker.is_closed() or _worker.busy_since == 0:
		return false
	return Time.get_ticks_msec() - _worker.busy_since > _PATIENCE_MSEC


## Shows another of a campaign's modules.
func show_chapter(index: int) -> void:
	ask(&"showChapter", index)
	summary.chapter = index
	passage = ""
	changed.emit()


func pick(id: String) -> void:
	passage = id
	passage_picked.emit()


## Asks for a test play from the picked passage.
func play() -> void:
	play_wanted.emit()


## Asks for the text of a passage to be shown, if its place is known.
func show_passage(id: String) -> void:
	var place: Variant = await ask(&"locate", id)
	if place != null:
		place_wanted.emit(place)


## Has the desk plan an edit, and carries that out as one undo step. Await the plan, or a refusal in the same form.
func commit(method: StringName, ...args: Array) -> Signal:
	var request := [method] + args
	if _commit == null:
		_commit = _Worker.Question.new()
		_request = request
		_requested_at = Time.get_ticks_msec()
		ask(&"shelve", shelf)
		_worker.callv(&"ask", request).connect(_on_planned)
	elif request != _request or Time.get_ticks_msec() - _requested_at > _DOUBLE_CLICK_MSEC:
		# It is answered after the first, whose success would otherwise be the last word.
		var late := _Worker.Question.new()
		_commit.answered.connect(func(_plan: Dictionary) -> void: late.answered.emit(_refusal(_OVERTAKEN)))
		return late.answered
	return _commit.answered


static func _refusal(message: String) -> Dictionary:
	return {"ok": false, "message": message, "obstacles": []}


func _on_planned(plan: Dictionary) -> void:
	var problem := _carry_out(plan) if plan.ok and plan.patches else ""
	await reload()
	var done := _commit
	_commit = null
	done.answered.emit(_refusal(problem) if problem else plan)


func _carry_out(plan: Dictionary) -> String:
	for patch: Dictionary in plan.patches:
		if unsaved.has(patch.file):
			return "Save your changes to %s in the Text tab first." % patch.file
	var changes := _FileChanges.new(plan.patches)
	var problem := changes.apply()
	if problem.is_empty():
		changes.written.connect(_on_files_changed)
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action(plan.title, UndoRedo.MERGE_DISABLE, changes, false, false)
		history.add_do_method(changes, &"redo")
		history.add_undo_method(changes, &"undo")
		history.commit_action(false)
	return problem


func _on_read(read: Variant) -> void:
	if read == null:
		return
	summary = read
	changed.emit()
	if summary.sources != _watched:
		_watched = summary.sources
		_watcher = IFWatcher.new(summary.sources)
		_watcher.saved.connect(_on_files_changed, CONNECT_DEFERRED)
		# A file may have been saved since it was read.
		_on_files_changed()


func _on_files_changed() -> void:
	_outdated = true
	if is_shown:
		reload()
