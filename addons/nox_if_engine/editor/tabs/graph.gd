@tool
extends "../tab.gd"
## The story as a graph, beside the picked passage and its ways on.

const _Canvas := preload("../graph_canvas.gd")

var _canvas: _Canvas
var _text: RichTextLabel
var _buttons: Control
var _drawn: Array = []


func _build() -> void:
	var split := UI.fill(self, HSplitContainer.new())
	_canvas = UI.fill(split, _Canvas.new(), "Story graph", 2.6)
	var side := UI.fill(split, VBoxContainer.new())
	var find := UI.field(side, "Find a passage", "Find a passage by id or words")
	_text = UI.fill(side, RichTextLabel.new(), "Passage")
	_buttons = UI.add(side, HBoxContainer.new())
	UI.button(_buttons, "Play from here", book.play, &"Play")
	UI.button(_buttons, "Show text", _show_text, &"Edit")
	find.keep_editing_on_text_submit = true
	find.text_submitted.connect(_find)
	_canvas.picked.connect(book.pick)
	_canvas.activated.connect(_show_text)
	_text.meta_clicked.connect(book.pick)
	book.passage_picked.connect(_show_passage)


func _refresh() -> void:
	_canvas.show_graph(await book.ask(&"graph"))
	if _drawn != [book.path, book.summary.get("chapter")]:
		_drawn = [book.path, book.summary.get("chapter")]
		_canvas.rewind()
	_show_passage()


func _find(words: String) -> void:
	var found: Variant = await book.ask(&"find", words, book.passage)
	if found != null:
		book.pick(found)


func _show_text() -> void:
	book.show_passage(book.passage)


func _show_passage() -> void:
	var passage: Variant = await book.ask(&"passage", book.passage)
	_canvas.select(book.passage)
	_buttons.visible = passage != null
	_text.clear()
	if passage == null:
		_text.add_text("Click a passage. Drag to move about, and scroll to zoom.")
		return
	_text.push_bold()
	_text.add_text(passage.title + "\n")
	_text.pop()
	for link: Dictionary in passage.links:
		_text.add_text("%s → " % link.label)
		_text.push_meta(link.to)
		_text.add_text(link.to)
		_text.pop()
		_text.newline()
	_text.add_text("\n" + passage.text)
