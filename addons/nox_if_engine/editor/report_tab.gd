@tool
extends "tab.gd"
## A tab that runs an analysis and lists what it found. A double click on a row leads to its passage.

const _Job := preload("job.gd")

## What the tab is for. It shows until there is a result.
var purpose := ""

var _job := _Job.new()
var _stop: Button
var _status: Label
var _table: Tree


func _refresh() -> void:
	_job.cancel()
	_on_finished({"words": purpose})


## Adds a line for progress, and the list below it.
func add_report(titles: Array[String]) -> void:
	var bar := UI.add(self, HBoxContainer.new())
	_status = UI.status(bar)
	_stop = UI.button(bar, "Stop", _job.stop, &"Stop")
	_stop.hide()
	_table = UI.table(self, "Results", titles)
	_table.item_activated.connect(_on_activated)
	_job.progressed.connect(_status.set_text)
	_job.finished.connect(_on_finished)


## Starts a [code]Request[/code] of src/godot/editor/tasks.ts on the open book.
func run(request: Dictionary) -> void:
	if not book.summary:
		return
	_table.clear()
	_status.text = "Reading the book…"
	_status.remove_theme_color_override(&"font_color")
	_stop.show()
	_job.start(request.merged({"path": book.path}))


func _on_finished(result: Dictionary) -> void:
	_stop.hide()
	_status.text = result.get("failure", result.get("words", ""))
	_status.add_theme_color_override(&"font_color", UI.colour(&"error_color" if result.has("failure") else &"font_color"))
	_table.clear()
	for row: Dictionary in result.get("rows", []):
		var item := UI.add_row(_table, row.cells)
		item.set_metadata(0, row.get("passage"))
		if row.get("isProblem", false):
			item.set_icon(0, UI.icon(&"StatusWarning"))


func _on_activated() -> void:
	var passage: Variant = _table.get_selected().get_metadata(0)
	if passage != null:
		book.show_passage(passage)
