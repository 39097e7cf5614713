@tool
extends IFScroller
## The player's first screen: the book's cover and blurb above, or beside, its menu.

const _WIDE := 760.0
const _WIDTH := 860.0

var menu := IFChoiceList.new()
## Whether it shows a notice in place of a book.
var is_notice := false

var _margins: MarginContainer
var _halves := BoxContainer.new()
var _picture: TextureRect
var _words: VBoxContainer


func _init() -> void:
	super()
	_margins = IFUi.margins(self, 0, 0)
	_margins.size_flags_vertical = SIZE_EXPAND_FILL
	_margins.add_child(_halves)
	_halves.size_flags_vertical = SIZE_SHRINK_CENTER
	_halves.mouse_filter = MOUSE_FILTER_IGNORE
	_picture = IFUi.picture(_halves, "", Vector2.ZERO)
	_picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	var side := IFUi.column(_halves, 24)
	side.alignment = BoxContainer.ALIGNMENT_CENTER
	_words = IFUi.column(side, 10)
	side.add_child(menu)


func _ready() -> void:
	get_parent().resized.connect(_arrange)


## [param about] is as [method IFPlay.about] gives it.
func show_book(about: Dictionary, choices: Array) -> void:
	is_notice = false
	_picture.texture = IFUi.texture(about.cover)
	_picture.visible = _picture.texture != null
	IFUi.clear(_words)
	IFUi.text(_words, about.title, &"IFTitle")
	IFUi.text(_words, about.author, &"IFCaption")
	IFUi.text(_words, about.blurb, &"IFAside")
	menu.show_choices(choices)
	_arrange()
	if menu.first() != null and focus_behavior_recursive != FOCUS_BEHAVIOR_DISABLED:
		focus_quietly(menu.first())


## In place of a book: a title, and a card for each line of [param words].
func show_notice(title: String, words: String, choices: Array) -> void:
	show_book({"title": title, "cover": "", "author": "", "blurb": ""}, choices)
	is_notice = true
	for line in words.split("\n", false):
		IFUi.text(IFUi.panel(_words, &"IFCard"), line)


func _arrange() -> void:
	var room := get_parent_area_size()
	var is_wide := room.x >= _WIDE
	var width := _WIDTH if is_wide and _picture.visible else 520.0
	_halves.vertical = not is_wide
	_halves.add_theme_constant_override(&"separation", 56 if is_wide else 20)
	_picture.custom_minimum_size = Vector2(room.x * 0.42, room.y - 48).min(Vector2(390, 520)) if is_wide else Vector2(0, room.y * 0.36)
	IFUi.set_margins(_margins, maxi(20, floori((room.x - width) / 2) - 8), 24)
