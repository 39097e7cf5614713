extends VBoxContainer
## A column of text and buttons that is described as data, and changes only the controls that differ. A button thus
## keeps its focus, and survives a click, while time runs.

var _rows := []


## Each row is a list of cells: [code]{text}[/code], with [code]heading[/code] or [code]faint[/code] for a label, or
## with [code]press[/code] (a Callable) and [code]locked[/code] (the reason) for a button.
func show_rows(rows: Array) -> void:
	for index in rows.size():
		if index >= _rows.size() or _layout(_rows[index]) != _layout(rows[index]):
			_replace(index, rows[index])
		for column: int in rows[index].size():
			_fill(get_child(index).get_child(column), rows[index][column], rows[index].size() == 1)
	while get_child_count() > rows.size():
		_remove(rows.size())
	_rows = rows


## Gives the first open button the focus.
func focus_first() -> void:
	for button: Button in find_children("", "Button", true, false):
		if not button.disabled:
			button.grab_focus()
			return


static func _layout(cells: Array) -> Array:
	return cells.map(func(cell: Dictionary) -> bool: return cell.has("press"))


func _remove(index: int) -> void:
	var row := get_child(index)
	remove_child(row)
	row.queue_free()


func _replace(index: int, cells: Array) -> void:
	if index < get_child_count():
		_remove(index)
	var row := HBoxContainer.new()
	row.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for column in cells.size():
		var control: Control
		if cells[column].has("press"):
			control = Button.new()
			control.pressed.connect(_on_pressed.bind(index, column))
		else:
			control = Label.new()
		if column == 0:
			control.size_flags_horizontal = SIZE_EXPAND_FILL
			control.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		row.add_child(control)
	add_child(row)
	move_child(row, index)


func _fill(control: Control, cell: Dictionary, alone: bool) -> void:
	control.text = cell.text
	if control is Button:
		control.disabled = cell.get("locked", "") != ""
		control.tooltip_text = cell.get("locked", "")
		control.alignment = HORIZONTAL_ALIGNMENT_LEFT if alone else HORIZONTAL_ALIGNMENT_CENTER
	else:
		control.theme_type_variation = &"IFHeading" if cell.get("heading", false) else &""
		control.self_modulate.a = 0.7 if cell.get("faint", false) else 1.0


func _on_pressed(index: int, column: int) -> void:
	_rows[index][column].press.call()
