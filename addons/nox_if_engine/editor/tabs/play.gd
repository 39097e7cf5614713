@tool
extends "../tab.gd"
## Test-plays from any passage, under any ruleset and seed. Saving the book keeps the place.

const _TINTS := {"roll": &"accent_color", "note": &"warning_color", "ending": &"success_color", "problem": &"error_color"}

var _passage: LineEdit
var _ruleset: LineEdit
var _seed: LineEdit
var _undo: Button
var _page: RichTextLabel
var _moves: VBoxContainer
var _state: Tree
var _moving := false


func _build() -> void:
	var bar := UI.add(self, HFlowContainer.new())
	UI.label(bar, "From")
	_passage = UI.field(bar, "Passage", "the start", 150)
	_ruleset = ruleset_field(bar)
	UI.label(bar, "Seed")
	_seed = UI.field(bar, "Seed", "0", 70)
	UI.button(bar, "Start", _start, &"Play")
	_undo = UI.button(bar, "Back", _move.bind({"type": "undo", "id": ""}), &"Back")
	_undo.disabled = true
	for field: LineEdit in [_passage, _ruleset, _seed]:
		field.text_submitted.connect(_start.unbind(1))
	var panes := UI.fill(self, HBoxContainer.new())
	_page = UI.fill(panes, RichTextLabel.new(), "Page", 2.0)
	_page.selection_enabled = true
	_moves = UI.scrolling(panes, 1.3)
	_state = UI.table(panes, "State", ["Name", "Value"], 60)
	_state.set_column_expand(0, true)
	_state.set_column_expand_ratio(0, 3)


func _refresh() -> void:
	_moving = false
	var view: Variant = await book.ask(&"reloadTrial")
	if view != null:
		_show(view)
	elif not _moving:
		start_at("")


## An empty id stands for the book's own start.
func start_at(id: String) -> void:
	_passage.text = id
	_start()


func _start() -> void:
	_moving = true
	_show(await book.ask(&"startTrial", {"passage": _passage.text, "ruleset": _ruleset.text, "seed": _seed.text}))


func _move(move: Dictionary) -> void:
	# A second click must not take a choice of a page that has not been shown yet.
	if not _moving:
		_moving = true
		_show(await book.ask(&"move", move.type, move.id))


func _show(view: Dictionary) -> void:
	_moving = false
	_undo.disabled = not view.canUndo
	_page.clear()
	for line: Dictionary in view.lines:
		_page.push_color(UI.colour(_TINTS.get(line.style, &"font_color")))
		if line.style == "title":
			_page.push_bold()
		_page.add_text(line.text + ("\n" if line.style == "title" else "\n\n"))
		_page.pop_all()
	UI.clear(_moves)
	for move: Dictionary in view.moves:
		var button := UI.button(_moves, move.text, _move.bind(move))
		button.disabled = not move.open
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		button.tooltip_text = move.id
	_state.clear()
	for row: Array in view.state:
		UI.add_row(_state, row)
	if view.passage:
		book.pick(view.passage)
