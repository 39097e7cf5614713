@tool
extends VBoxContainer
## Says what became of an edit, and lists what stands in its way.

const _OpenBook := preload("open_book.gd")
const _Places := preload("places.gd")
const _UI := preload("ui.gd")

var _words: Label
var _places: _Places


func _init(book: _OpenBook) -> void:
	_words = _UI.label(self)
	_words.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_places = _UI.fill(self, _Places.new(book), "References")
	_places.custom_minimum_size.y = _UI.px(70)
	say("")


func say(text: String, is_problem := false) -> void:
	_words.text = text
	_words.visible = not text.is_empty()
	_words.add_theme_color_override(&"font_color", _UI.colour(&"error_color" if is_problem else &"success_color"))
	_places.hide()


func show_result(plan: Dictionary) -> void:
	if plan.ok:
		say("Saved." if plan.patches else "Nothing to change.")
		return
	say(plan.message, true)
	_places.show_places(plan.obstacles)
	_places.visible = not plan.obstacles.is_empty()
