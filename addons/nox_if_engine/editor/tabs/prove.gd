@tool
extends "../report_tab.gd"
## Solves the book, or plays it many times at random.

var _runs: LineEdit
var _ruleset: LineEdit
var _sheet: LineEdit


func _build() -> void:
	purpose = "Solve gives each ending's exact chance and finds where a player can be trapped. Simulate plays at random."
	var bar := UI.add(self, HFlowContainer.new())
	UI.button(bar, "Solve", _start.bind("solve"), &"Search")
	UI.button(bar, "Simulate", _start.bind("simulate"), &"RandomNumberGenerator")
	_runs = UI.field(bar, "Runs", "1000 runs", 90)
	_ruleset = ruleset_field(bar)
	_sheet = UI.field(bar, "Sheet", "Sheet, as in SKILL=9", 170)
	add_report(["What", "Where", "At random", "Best play", "How"])


func _start(type: String) -> void:
	run({"type": type, "ruleset": _ruleset.text, "runs": _runs.text, "values": _sheet.text})
