@tool
extends "../report_tab.gd"
## The exact odds of a rule, or of any dice.

var _rules: Array = []
var _rule: LineEdit
var _values: LineEdit
var _ruleset: LineEdit


func _build() -> void:
	purpose = "Pick a rule, or type dice such as 4d6kh3. A stat that is not given is averaged over how it is rolled."
	var bar := UI.add(self, HFlowContainer.new())
	UI.label(bar, "Rule or dice")
	_rule = UI.combo(bar, "Rule or dice", _rules, 110)
	_values = UI.field(bar, "Values", "attr=LUCK, LUCK=9", 170)
	_ruleset = ruleset_field(bar)
	UI.button(bar, "Work out", _start, &"RandomNumberGenerator")
	for field: LineEdit in [_rule, _values, _ruleset]:
		field.text_submitted.connect(_start.unbind(1))
	add_report(["Result", "Chance", "In detail"])


func _refresh() -> void:
	_rules.assign(book.summary.rules)
	super()


func _start() -> void:
	run({"type": "odds", "rule": _rule.text, "values": _values.text, "ruleset": _ruleset.text})
