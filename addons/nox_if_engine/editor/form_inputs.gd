@tool
extends VBoxContainer
## Shows the inputs of src/editing/form.ts: a row of fields, and below it a table of those that belong to one.

signal filled(key: String, text: String)
signal submitted

const _UI := preload("ui.gd")

## The ids that a field for a passage offers.
var passages := []

var _shape := []
var _fields: HFlowContainer
var _table: GridContainer


## [param between] stands below the fields and above the table.
func _init(between: Control) -> void:
	_fields = _UI.add(self, HFlowContainer.new())
	add_child(between)
	_table = _UI.add(self, GridContainer.new())


## While only texts differ, the controls stay, and so does the caret. [param afresh] makes them anew regardless.
func show_inputs(inputs: Array, afresh: bool) -> void:
	var shape := inputs.map(func(input: Dictionary) -> Array:
		return [input.key, input.type, input.get("options"), input.value if input.type == "menu" else ""]
	)
	if shape == _shape and not afresh:
		return
	_shape = shape
	var focused := get_viewport().gui_get_focus_owner()
	var has_focus_within := focused != null and (_fields.is_ancestor_of(focused) or _table.is_ancestor_of(focused))
	_UI.clear(_fields)
	_UI.clear(_table)
	var cells := inputs.filter(func(input: Dictionary) -> bool: return input.has("row"))
	for input: Dictionary in inputs:
		if not input.has("row"):
			var pair := _UI.add(_fields, HBoxContainer.new())
			_UI.label(pair, input.label)
			_add_input(pair, input, input.label)
	if cells:
		_add_table(cells)
	if has_focus_within:
		_take_over(focused, afresh)


## Gives the focus to the control that took the place of [param old], and with it what is being typed.
func _take_over(old: Control, afresh: bool) -> void:
	for control: Control in find_children("*", old.get_class(), true, false):
		if control.accessibility_name == old.accessibility_name:
			control.grab_focus()
			if control is LineEdit:
				control.text = control.text if afresh else old.text
				control.caret_column = old.caret_column


func _add_table(cells: Array) -> void:
	var first := cells.filter(func(cell: Dictionary) -> bool: return cell.row == cells[0].row)
	_table.columns = first.size() + 1
	_UI.label(_table, "On")
	for cell: Dictionary in first:
		_UI.label(_table, cell.label)
	for index in cells.size():
		var cell: Dictionary = cells[index]
		if index % first.size() == 0:
			_UI.label(_table, cell.row)
		var control := _add_input(_table, cell, "%s: %s" % [cell.row, cell.label])
		if cell.type in ["text", "fixed"]:
			control.get_parent_control().size_flags_horizontal = SIZE_EXPAND_FILL
			control.size_flags_horizontal = SIZE_EXPAND_FILL


func _add_input(parent: Node, input: Dictionary, named: String) -> Control:
	var fill := func(text: String) -> void: filled.emit(input.key, text)
	if input.type == "switch":
		var box: CheckBox = _UI.add(parent, CheckBox.new(), named)
		box.button_pressed = input.value != ""
		box.toggled.connect(func(on: bool) -> void: fill.call("yes" if on else ""))
		return box
	if input.type == "menu":
		var menu: OptionButton = _UI.add(parent, OptionButton.new(), named)
		var blank: String = "(%s)" % input.hint if input.hint else ""
		for option: String in input.options:
			menu.add_item(option if option else blank)
		menu.select(input.options.find(input.value))
		menu.item_selected.connect(func(index: int) -> void: fill.call(input.options[index]))
		return menu
	var options: Variant = passages if input.type == "passage" else input.get("options")
	var field := _UI.combo(parent, named, options, {"passage": 90, "text": 150 if options else 64}.get(input.type, 64))
	field.text = input.value
	field.placeholder_text = input.hint
	field.editable = input.type != "fixed"
	field.text_changed.connect(fill)
	_UI.on_submitted(field, submitted.emit)
	return field
