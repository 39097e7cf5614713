@tool
extends RefCounted
## Runs an analysis in a worker of its own, so that the dock stays usable however long it takes.

signal progressed(words: String)
## With the result, or with [code]{failure}[/code].
signal finished(result: Dictionary)

const _Worker := preload("worker.gd")

var _worker: _Worker


## Starts a [code]Request[/code] of src/godot/editor/tasks.ts, in place of any that is under way.
func start(request: Dictionary) -> void:
	cancel()
	_worker = _Worker.new(&"task", request)
	_worker.failed.connect(_on_failed)
	# With a second question waiting, the worker does not idle until the editor's next frame.
	_advance()
	_advance()


## Asks it to finish with what it has so far.
func stop() -> void:
	if _worker != null:
		_worker.ask(&"stop")


func cancel() -> void:
	if _worker != null:
		_worker.close()
	_worker = null


func _advance() -> void:
	_worker.ask(&"advance").connect(_on_advanced)


func _on_advanced(result: Dictionary) -> void:
	if result.has("progress"):
		_advance()
		progressed.emit(result.progress)
	else:
		cancel()
		finished.emit(result)


func _on_failed(words: String) -> void:
	finished.emit({"failure": words})
