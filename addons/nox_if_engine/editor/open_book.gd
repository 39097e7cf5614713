@tool
extends RefCounted
## The book that the dock shows. The tabs share it, and reach one another through its signals.

## Another book or module was opened, or its files changed.
signal changed
## Another passage was picked.
signal passage_picked
## A tab asks for a place in a file to be shown: [code]{file, line, column}[/code].
signal place_wanted(place: Dictionary)
## A tab asks for a test play from the picked passage.
signal play_wanted

const _FileChanges := preload("file_changes.gd")
const _JS := preload("js.gd")

## Its file or folder; empty until one is open.
var path := ""
## The project's other books.
var others := PackedStringArray()
## Which of a campaign's modules is shown.
var chapter := 0
## The id of the picked passage.
var passage := ""
## What [code]summary()[/code] of src/godot/editor/desk.ts says of it.
var summary := {}
## Files whose text has changes that are not saved yet.
var unsaved: Dictionary[String, bool] = {}
## Whether the dock shows. Until it does, changed files are not read, which for a long book takes seconds.
var is_shown := false:
	set(value):
		is_shown = value
		if _outdated:
			_on_files_changed()

var _outdated := false
var _desk: RefCounted
var _watcher: IFWatcher


func open(new_path: String) -> void:
	path = new_path
	chapter = 0
	passage = ""
	reload()


func reload() -> void:
	_outdated = false
	_desk = _JS.call_editor(&"open", path, _JS.own_kinds())
	summary = _desk.invoke(&"summary")
	chapter = clampi(chapter, 0, maxi(0, summary.chapters.size() - 1))
	_watcher = IFWatcher.new(summary.sources)
	_watcher.saved.connect(_on_files_changed, CONNECT_DEFERRED)
	changed.emit()
	IFHost.collect()


## Calls a method of the desk on the module that is shown.
func ask(method: StringName, ...args: Array) -> Variant:
	return _desk.callv(&"invoke", [method, chapter] + args)


## Whether there is a story to show. A file that does not parse has none.
func has_story() -> bool:
	return path != "" and not summary.chapters.is_empty()


func pick(id: String) -> void:
	passage = id
	passage_picked.emit()


## Asks for a test play from the picked passage.
func play() -> void:
	play_wanted.emit()


## Asks for the text of a passage to be shown, if its place is known.
func show_passage(id: String) -> void:
	var place: Variant = ask(&"locate", id)
	if place != null:
		place_wanted.emit(place)


## Carries out a plan as one undo step. The result is the plan, or a refusal in the same form.
func commit(plan: Dictionary) -> Dictionary:
	if not plan.ok or plan.changes.is_empty():
		return plan
	var blocking: Array = plan.changes.filter(func(change: Dictionary) -> bool: return unsaved.has(change.file))
	var changes := _FileChanges.new(plan.changes)
	var problem := "Save your changes to %s in the Text tab first." % blocking[0].file if blocking else changes.apply()
	if problem:
		return {"ok": false, "message": problem, "obstacles": []}
	changes.written.connect(_on_files_changed)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(plan.title, UndoRedo.MERGE_DISABLE, changes, false, false)
	history.add_do_method(changes, &"redo")
	history.add_undo_method(changes, &"undo")
	history.commit_action(false)
	reload()
	return plan


func _on_files_changed() -> void:
	_outdated = true
	if is_shown:
		reload()
