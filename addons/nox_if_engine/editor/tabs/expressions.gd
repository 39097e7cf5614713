@tool
extends "../tab.gd"
## A passage's conditions, effects and checks, in forms. The rules are in src/editing/builder.ts.

const _Inputs := preload("../form_inputs.gd")
const _Verdict := preload("../verdict.gd")

var _ops: Dictionary = JS.call_editor(&"operations")
var _passage: LineEdit
var _sites: ItemList
var _note: Label
var _form: Control
var _title: Label
var _remove: Button
var _text: LineEdit
var _rows: VBoxContainer
var _inputs: _Inputs
var _verdict: _Verdict
var _references := []
var _site := ""


func _build() -> void:
	_rows = VBoxContainer.new()
	_inputs = _Inputs.new(_rows)
	var split := UI.fill(self, HSplitContainer.new())
	var side := UI.fill(split, VBoxContainer.new())
	var passage_row := UI.add(side, HBoxContainer.new())
	UI.label(passage_row, "Passage")
	_passage = UI.combo(passage_row, "Passage", _inputs.passages, 150)
	_passage.placeholder_text = "triggers and items"
	_passage.text_changed.connect(_on_passage_typed)
	_sites = UI.fill(side, ItemList.new(), "Expressions")
	_sites.item_selected.connect(func(index: int) -> void: _pick_site(_sites.get_item_text(index)))
	var pane := UI.fill(split, VBoxContainer.new(), "", 2.8)
	_note = UI.status(pane)
	_form = UI.fill(pane, VBoxContainer.new())
	_form.hide()
	var bar := UI.add(_form, HBoxContainer.new())
	_title = UI.status(bar)
	_text = UI.field(bar, "Expression")
	_text.size_flags_horizontal = SIZE_EXPAND_FILL
	_text.text_changed.connect(_on_text_typed)
	UI.on_submitted(_text, _commit.bind("plan"))
	UI.button(bar, "Apply", _commit.bind("plan"), &"ImportCheck")
	_remove = UI.button(bar, "Remove", _commit.bind("planRemoval"), &"Remove")
	UI.add(UI.scrolling(_form), _inputs)
	_inputs.filled.connect(_on_filled)
	_inputs.submitted.connect(_commit.bind("plan"))
	_verdict = UI.add(_form, _Verdict.new(book))
	book.passage_picked.connect(invalidate)


func _refresh() -> void:
	if _passage.text != book.passage:
		_passage.text = book.passage
		_verdict.say("")
	_open_site(_site)
	_inputs.passages.assign(await book.ask(&"passageIds"))


func _pick_site(label: String) -> void:
	_verdict.say("")
	_open_site(label)


func _open_site(label: String) -> void:
	# A check that was just added takes the place of the offer to add one, and the other way round.
	var stem := label.trim_suffix("check").trim_suffix("new ")
	var opened: Dictionary = await book.ask(&"openSite", book.passage, [label, stem + "check", stem + "new check"])
	_site = opened.label
	_sites.clear()
	for known: String in opened.labels:
		_sites.add_item(known)
	_form.visible = not opened.labels.is_empty()
	_note.visible = not _form.visible
	_note.text = opened.note
	if not _form.visible:
		return
	_sites.select(opened.labels.find(_site))
	_sites.ensure_current_is_visible()
	_title.text = _site
	_remove.visible = not opened.isNew
	_references.assign(opened.references)
	_inputs.show_inputs(opened.form.inputs, not opened.isKept)
	# A change elsewhere in the book must not disturb what is being typed.
	if not opened.isKept:
		_show_text(opened.form)
		_show_rows(opened.form)
	if opened.form.problems:
		_show_problems(opened.form)


func _show_text(form: Dictionary) -> void:
	_text.visible = form.has("text")
	_title.visible = not _text.visible
	_text.text = form.get("text", "")


func _show_problems(form: Dictionary) -> void:
	_verdict.say("\n".join(PackedStringArray(form.problems)), true)


func _show_rows(form: Dictionary) -> void:
	UI.clear(_rows)
	for row: Dictionary in form.get("rows", []):
		var line := UI.add(_rows, HBoxContainer.new())
		var place := str(row.path)
		UI.add(line, Control.new()).custom_minimum_size.x = UI.px(20) * row.path.size()
		var op: OptionButton = UI.add(line, OptionButton.new(), "Kind " + place)
		UI.set_items(op, _ops.values(), _ops[row.op])
		op.item_selected.connect(func(index: int) -> void: _reshape("setOp", row.path, _ops.keys()[index]))
		if row.has("value"):
			var value := UI.combo(line, "Value " + place, {"ref": _references, "bool": ["true", "false"]}.get(row.op), 150)
			value.text = row.value
			value.text_changed.connect(_on_value_typed.bind(row.path))
		if row.canGrow:
			UI.button(line, "More", _reshape.bind("grow", row.path), &"Add")
		if row.canRemove:
			UI.button(line, "", _reshape.bind("remove", row.path), &"Remove").accessibility_name = "Remove " + place


func _reshape(method: String, ...args: Array) -> void:
	var form: Dictionary = await book.ask(&"reshape", method, args)
	_show_problems(form)
	_show_text(form)
	_show_rows(form)


func _commit(action: String) -> void:
	_verdict.show_result(await book.commit(&"planSite", action))


func _on_value_typed(text: String, path: Array) -> void:
	var form: Dictionary = await book.ask(&"reshape", "setValue", [path, text])
	_show_problems(form)
	_show_text(form)


func _on_text_typed(text: String) -> void:
	var form: Dictionary = await book.ask(&"reshape", "setText", [text])
	_show_problems(form)
	_show_rows(form)


func _on_filled(key: String, text: String) -> void:
	var form: Dictionary = await book.ask(&"fill", key, text)
	_show_problems(form)
	_inputs.show_inputs(form.inputs, false)
	if form.has("text") != _text.visible:
		_show_text(form)
		_show_rows(form)


func _on_passage_typed(id: String) -> void:
	book.passage = id
	_pick_site(_site)
