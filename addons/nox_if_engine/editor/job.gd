@tool
extends Node
## Runs an analysis in a second Godot, so that the editor stays responsive however long it takes.

signal progressed(words: String)
## With the result, or with [code]{failure}[/code].
signal finished(result: Dictionary)

const _JS := preload("js.gd")
const _Worker := preload("worker.gd")

var _pid := 0
var _folder: DirAccess
var _progress := ""


func _ready() -> void:
	set_process(_pid != 0)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		cancel()


func _process(_delta: float) -> void:
	if OS.is_process_running(_pid):
		var words := FileAccess.get_file_as_string(_file(_Worker.PROGRESS))
		if words and words != _progress:
			_progress = words
			progressed.emit(words)
		return
	_pid = 0
	var answer := FileAccess.get_file_as_bytes(_file(_Worker.RESULT))
	var failure := {"failure": "The analysis stopped early. " + FileAccess.get_file_as_string(_file("log")).right(300)}
	cancel()
	finished.emit(bytes_to_var(answer) if answer else failure)


func is_running() -> bool:
	return _pid != 0


## Starts a [code]Request[/code] of src/godot/editor/tasks.ts, in place of any that is under way.
func start(request: Dictionary) -> void:
	cancel()
	_folder = DirAccess.create_temp("if-engine")
	FileAccess.open(_file(_Worker.REQUEST), FileAccess.WRITE).store_buffer(var_to_bytes([request, _JS.own_kinds()]))
	var arguments := PackedStringArray([
		"--headless", "--no-header", "--path", ProjectSettings.globalize_path("res://"), "--log-file", _file("log"),
		"--script", (_Worker as Script).resource_path, "--", _folder.get_current_dir(),
	])
	_pid = OS.create_process(OS.get_executable_path(), arguments)
	if _pid > 0:
		set_process(true)
	else:
		_pid = 0
		finished.emit({"failure": "A second Godot could not be started."})


## Asks it to finish with what it has so far.
func stop() -> void:
	if is_running():
		FileAccess.open(_file(_Worker.STOP), FileAccess.WRITE)


func cancel() -> void:
	if is_running() and OS.is_process_running(_pid):
		OS.kill(_pid)
	_pid = 0
	_folder = null
	_progress = ""
	set_process(false)


func _file(file_name: String) -> String:
	return _folder.get_current_dir().path_join(file_name)
