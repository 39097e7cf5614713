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
var _fields: Array = []
var _entries: Array = []
var _inputs: Dictionary[String, Control] = {}
## The entry in the form; empty for a new one.
var _id := ""
var _shown := []
var _is_refused := false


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
	_delete = UI.button(buttons, "Delete", _commit.bind("delete"), &"Remove")
	_copy = UI.button(buttons, "Copy the ruleset to edit it", _commit.bind("copyRuleset"), &"Duplicate")
	_verdict = UI.fill(panes, _Verdict.new(book))


func _refresh() -> void:
	var form: Dictionary = await book.ask(&"catalog", _kind_key())
	_fields = form.fields
	_entries = form.entries
	_copy.visible = not form.refusal and _kind_key() == "attribute" and book.summary.builtinRuleset
	_apply.disabled = form.refusal or _copy.visible
	if form.refusal or _is_refused:
		_verdict.say(form.refusal, true)
	_is_refused = form.refusal != ""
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
	var showing := [book.path, book.summary.chapter, _kind.selected, _fields, entry]
	if showing == _shown:
		return
	_shown = showing
	UI.clear(_grid)
	_inputs.clear()
	for field: Dictionary in [{"key": "id", "label": "Id", "hint": "Fixed once it is made"}] + _fields if _fields else []:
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


func _kind_key() -> String:
	return _kinds.keys()[_kind.selected]


func _commit(action: String) -> void:
	var typed := {}
	for key in _inputs:
		typed[key] = _inputs[key].get(&"text")
	var result: Dictionary = await book.commit(&"planEntry", _kind_key(), action, typed.get("id", ""), typed)
	_verdict.show_result(result)
	if result.ok and action == "create":
		_id = typed.id.strip_edges()
		invalidate()


func _on_apply() -> void:
	if not _apply.disabled:
		_commit("update" if _id else "create")


func _on_kind_picked() -> void:
	_id = ""
	_verdict.say("")
	invalidate()


func _on_entry_picked(index: int) -> void:
	_verdict.say("")
	_show_entry(index)
	if index < 0 and _inputs:
		_inputs["id"].grab_focus()
