@tool
extends "../tab.gd"
## Errors at once, and then the warnings that take a look at the whole story.

const _Job := preload("../job.gd")
const _Places := preload("../places.gd")

var _job := _Job.new()
var _status: Label
var _places: _Places


func _build() -> void:
	_status = UI.status(self)
	_places = UI.fill(self, _Places.new(book), "Problems")
	_job.finished.connect(_on_linted)


func _refresh() -> void:
	_places.show_places(book.summary.diagnostics)
	if book.summary.ok:
		_status.text = "No errors. Looking for warnings…"
		_job.start({"type": "lint", "path": book.path})
	else:
		_status.text = "Click a problem to go there."
		_job.cancel()


func _on_linted(result: Dictionary) -> void:
	_status.text = result.get("failure", result.get("words", ""))
	_places.show_places(result.get("diagnostics", book.summary.diagnostics))
