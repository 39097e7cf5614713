@tool
extends "../tab.gd"
## Forms for items, quests, attributes and the other names. The rules are in src/editing/catalog.ts.

const _Verdict := preload("../verdict.gd")

var _kinds: Dictionary = JS.call_editor(&"entryKinds")
var _kind: OptionButton
var _list: ItemList
var _grid: GridContainer
var _apply: Button
var _delete: Button
var _copy: Button
var _verdict: _Verdict
var _editor: RefCounted
var _entries: Array = []
var _inputs: Dictionary[String, Control] = {}
## The entry in the form; empty for a new one.
var _id := ""
var _shown := []


func _build() -> void:
	var split := UI.fill(self, HSplitContainer.new())
	var side := UI.fill(split, VBoxContainer.new())
	var bar := UI.add(side, HBoxContainer.new())
	_kind = UI.menu(bar, "Kind", _on_kind_picked)
	UI.set_items(_kind, _kinds.values())
	UI.button(bar, "New", _on_entry_picked.bind(-1), &"Add")
	_list = UI.fill(side, ItemList.new(), "Entries")
	_list.item_selected.connect(_on_entry_picked)
	var panes := UI.fill(split, HBoxContainer.new(), "", 3.0)
	var form := UI.scrolling(panes)
	_grid = UI.add(form, GridContainer.new())
	_grid.columns = 2
	var buttons := UI.add(form, HBoxContainer.new())
	_apply = UI.button(buttons, "Apply", _on_apply, &"ImportCheck")
	_delete = UI.button(buttons, "Delete", func() -> void: _commit(&"delete", _id), &"Remove")
	_copy = UI.button(buttons, "Copy the ruleset to edit it", _commit.bind(&"copyRuleset"), &"Duplicate")
	_verdict = UI.fill(panes, _Verdict.new(book))


func _refresh() -> void:
	var kind: String = _kinds.keys()[_kind.selected]
	_editor = book.ask(&"catalog", kind, book.others)
	_entries = _editor.invoke(&"entries") if _editor else []
	_copy.visible = _editor != null and kind == "attribute" and book.summary.builtinRuleset
	_apply.disabled = _editor == null or _copy.visible
	_verdict.say("" if _editor else book.summary.whyReadOnly, true)
	_list.clear()
	var index := -1
	for entry: Dictionary in _entries:
		var added := _list.add_item("%s   %s" % [entry.id, entry.values.name])
		index = added if entry.id == _id else index
	_show_entry(index)


func _show_entry(index: int) -> void:
	var entry: Dictionary = _entries[index] if index >= 0 else {"id": "", "values": {}}
	_id = entry.id
	_list.deselect_all()
	if index >= 0:
		_list.select(index)
		_list.ensure_current_is_visible()
	_delete.disabled = index < 0 or _apply.disabled
	# A change elsewhere in the book must not wipe what is being typed.
	var showing := [book.path, book.chapter, _kind.selected, _editor != null, entry]
	if showing == _shown:
		return
	_shown = showing
	UI.clear(_grid)
	_inputs.clear()
	for field: Dictionary in [{"key": "id", "label": "Id", "hint": "Fixed once it is made"}] + _editor.invoke(&"fields") if _editor else []:
		_add_input(field, entry.id if field.key == "id" else entry.values.get(field.key, ""))
	if _inputs:
		_inputs["id"].set(&"editable", index < 0)


func _add_input(field: Dictionary, text: String) -> void:
	UI.label(_grid, field.label)
	var input: Control
	if field.key == "description":
		input = UI.add(_grid, TextEdit.new(), field.label)
		input.set(&"wrap_mode", TextEdit.LINE_WRAPPING_BOUNDARY)
		input.set(&"tab_input_mode", false)
		input.custom_minimum_size.y = UI.px(56)
	else:
		input = UI.field(_grid, field.label, field.hint)
		input.connect(&"text_submitted", _on_apply.unbind(1))
	input.size_flags_horizontal = SIZE_EXPAND_FILL
	input.set(&"text", text)
	_inputs[field.key] = input


func _commit(method: StringName, ...args: Array) -> bool:
	var result := book.commit(_editor.callv(&"invoke", [method] + args))
	_verdict.show_result(result)
	return result.ok


func _on_apply() -> void:
	var typed := {}
	for key in _inputs:
		typed[key] = _inputs[key].get(&"text")
	if _id:
		_commit(&"update", _id, typed)
	elif _commit(&"create", typed.id, typed):
		_show_entry(_entries.size() - 1)


func _on_kind_picked() -> void:
	_id = ""
	invalidate()


func _on_entry_picked(index: int) -> void:
	_verdict.say("")
	_show_entry(index)
	if index < 0 and _inputs:
		_inputs["id"].grab_focus()
