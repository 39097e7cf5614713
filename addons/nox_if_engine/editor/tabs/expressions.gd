@tool
extends "../tab.gd"
## The expression builder: a passage's conditions, effects and checks, as text or row by row.
## The rules are in src/editing/builder.ts.

const _Verdict := preload("../verdict.gd")

var _ops: Dictionary = JS.call_editor(&"operations")
var _passage_row: Control
var _sites: ItemList
var _form: Control
var _text: LineEdit
var _rows: VBoxContainer
var _details: Control
var _verdict: _Verdict
var _builder: RefCounted
var _inputs: Dictionary[String, LineEdit] = {}
var _site := ""


func _build() -> void:
	var split := UI.fill(self, HSplitContainer.new())
	var side := UI.fill(split, VBoxContainer.new())
	_passage_row = UI.add(side, HBoxContainer.new())
	_sites = UI.fill(side, ItemList.new(), "Expressions")
	_sites.item_selected.connect(_open_site)
	_form = UI.fill(split, VBoxContainer.new(), "", 2.4)
	var bar := UI.add(_form, HBoxContainer.new())
	_text = UI.field(bar, "Expression")
	_text.size_flags_horizontal = SIZE_EXPAND_FILL
	_text.text_changed.connect(_on_text_typed)
	_text.text_submitted.connect(_on_apply.unbind(1))
	UI.button(bar, "Apply", _on_apply, &"ImportCheck")
	_rows = UI.scrolling(_form)
	_details = UI.add(_form, HFlowContainer.new())
	_verdict = UI.add(_form, _Verdict.new(book))
	book.passage_picked.connect(invalidate)


func _refresh() -> void:
	UI.clear(_passage_row)
	UI.label(_passage_row, "Passage")
	var ids: Array = book.ask(&"passageIds")
	var field := UI.combo(_passage_row, "Passage", ids, 150)
	field.text = book.passage
	field.placeholder_text = "triggers and items"
	field.text_changed.connect(func(id: String) -> void:
		book.passage = id
		_list_sites()
	)
	_list_sites()


func _list_sites() -> void:
	var labels: Array = book.ask(&"sites", book.passage)
	_sites.clear()
	for label: String in labels:
		_sites.add_item(label)
	# A check that was just added takes the place of the offer to add one.
	var index := labels.find(_site) if _site in labels else labels.find(_site.replace("new check", "check"))
	_form.hide()
	_builder = null
	if labels:
		_sites.select(maxi(0, index))
		_open_site(maxi(0, index))


func _open_site(index: int) -> void:
	_site = _sites.get_item_text(index)
	_builder = book.ask(&"builder", book.passage, index)
	_form.show()
	UI.clear(_details)
	_inputs.clear()
	for detail: Dictionary in _builder.invoke(&"details"):
		var pair := UI.add(_details, HBoxContainer.new())
		UI.label(pair, detail.label)
		_inputs[detail.key] = UI.combo(pair, detail.label, detail.get("options"), 130 if detail.has("options") else 60)
		_inputs[detail.key].text = detail.value
	_show_text()
	_show_rows()


func _show_text() -> void:
	_text.text = _builder.invoke(&"text")
	_show_problems()


func _show_problems() -> void:
	_verdict.say("\n".join(PackedStringArray(_builder.invoke(&"problems"))), true)


func _show_rows() -> void:
	UI.clear(_rows)
	var references: Array = _builder.invoke(&"references")
	for row: Dictionary in _builder.invoke(&"rows"):
		var line := UI.add(_rows, HBoxContainer.new())
		var place := str(row.path)
		UI.add(line, Control.new()).custom_minimum_size.x = UI.px(20) * row.path.size()
		var op := UI.menu(line, "Kind " + place, _show_problems, 120)
		UI.set_items(op, _ops.values(), _ops[row.op])
		op.item_selected.connect(func(index: int) -> void: _reshape(&"setOp", row.path, _ops.keys()[index]), CONNECT_DEFERRED)
		if row.has("value"):
			var value := UI.combo(line, "Value " + place, {"ref": references, "bool": ["true", "false"]}.get(row.op), 150)
			value.text = row.value
			value.text_changed.connect(_on_value_typed.bind(row.path))
		if row.canGrow:
			UI.button(line, "More", _reshape.bind(&"grow", row.path), &"Add")
		if row.canRemove:
			UI.button(line, "", _reshape.bind(&"remove", row.path), &"Remove").accessibility_name = "Remove " + place


func _reshape(method: StringName, ...args: Array) -> void:
	_builder.callv(&"invoke", [method] + args)
	_show_text()
	_show_rows()


func _on_value_typed(text: String, path: Array) -> void:
	_builder.invoke(&"setValue", path, text)
	_show_text()


func _on_text_typed(text: String) -> void:
	_builder.invoke(&"setText", text)
	_show_problems()
	_show_rows()


func _on_apply() -> void:
	var typed := {}
	for key in _inputs:
		typed[key] = _inputs[key].text
	_verdict.show_result(book.commit(_builder.invoke(&"plan", typed, book.others)))
