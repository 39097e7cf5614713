@tool
extends EditorDock
## The Story dock: a choice of book, and tabs that show it.

## By title, in order. Each extends tab.gd.
const TABS: Dictionary[String, Script] = {
	"Graph": preload("tabs/graph.gd"),
	"Problems": preload("tabs/problems.gd"),
	"Text": preload("tabs/text.gd"),
	"Play": preload("tabs/play.gd"),
	"Catalog": preload("tabs/catalog.gd"),
	"Expressions": preload("tabs/expressions.gd"),
	"Prove": preload("tabs/prove.gd"),
	"Odds": preload("tabs/odds.gd"),
	"World": preload("../world/editor/world_tab.gd"),
}

const _OpenBook := preload("open_book.gd")
const _OutputLinks := preload("output_links.gd")
const _ProjectFiles := preload("project_files.gd")
const _UI := preload("ui.gd")

var _book := _OpenBook.new()
var _links := _OutputLinks.new()
var _books: OptionButton
var _chapters: OptionButton
var _status: Label
var _working: Label
var _tabs: TabContainer


func _init() -> void:
	title = "Story"
	icon_name = &"TextFile"
	default_slot = DOCK_SLOT_BOTTOM
	available_layouts = DOCK_LAYOUT_HORIZONTAL | DOCK_LAYOUT_FLOATING
	# Authors' words must not be looked up among the editor's translations.
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	custom_minimum_size.y = _UI.px(380)
	var column := _UI.fill(self, VBoxContainer.new())
	var bar := _UI.add(column, HBoxContainer.new())
	_books = _UI.menu(bar, "Book", _on_book_picked, 320)
	_books.allow_reselect = true
	_books.get_popup().about_to_popup.connect(_list_books)
	_chapters = _UI.menu(bar, "Module", _on_chapter_picked, 180)
	_chapters.hide()
	_status = _UI.status(bar)
	_working = _UI.label(bar, "Working…")
	_tabs = _UI.fill(column, TabContainer.new(), "Tabs")
	_book.changed.connect(_on_book_changed)
	_book.failed.connect(_say.bind(false))
	_book.place_wanted.connect(_on_place_wanted)
	_book.play_wanted.connect(_on_play_wanted)
	_links.followed.connect(_on_link_followed)
	# Deferred, because the dock shows for a moment as the editor lays itself out, and just before a book is given to it.
	visibility_changed.connect(_on_visibility_changed, CONNECT_DEFERRED)
	for tab_title in TABS:
		var tab: Control = TABS[tab_title].new()
		tab.name = tab_title
		tab.set(&"book", _book)
		_tabs.add_child(tab)


func _process(_delta: float) -> void:
	_working.visible = _book.is_slow()
	var opening := _book.is_opening()
	if opening != (_tabs.modulate.a < 1):
		_set_usable(not opening)


## Opens a book, at its problems if it has errors.
func show_book(path: String) -> void:
	make_visible()
	await _open(path)
	if not _book.summary.ok:
		_tab("Problems").show()


func save_texts() -> void:
	_tab("Text").call(&"save_all")


func unsaved_status() -> String:
	return _tab("Text").call(&"unsaved_status")


func _tab(tab_title: String) -> Control:
	return _tabs.get_node(tab_title)


func _list_books(wanted := _book.path) -> void:
	var paths := _ProjectFiles.books()
	if wanted and wanted not in paths:
		paths.insert(0, wanted)
	_book.shelf = paths
	_UI.set_items(_books, Array(paths).map(_shortened), _shortened(wanted))


static func _shortened(path: String) -> String:
	return path.trim_prefix("res://")


func _open(path: String) -> Signal:
	_list_books(path)
	EditorInterface.get_editor_settings().set_project_metadata("if_engine", "book", path)
	if path != _book.path:
		_say("Reading the book…", true)
		_chapters.hide()
	return _book.open(path)


func _say(words: String, is_fine: bool) -> void:
	_status.text = words
	_status.add_theme_color_override(&"font_color", _UI.colour(&"font_color" if is_fine else &"error_color"))


func _set_usable(usable: bool) -> void:
	_tabs.modulate.a = 1.0 if usable else 0.4
	_tabs.mouse_behavior_recursive = MOUSE_BEHAVIOR_INHERITED if usable else MOUSE_BEHAVIOR_DISABLED
	_tabs.focus_behavior_recursive = FOCUS_BEHAVIOR_INHERITED if usable else FOCUS_BEHAVIOR_DISABLED


func _on_visibility_changed() -> void:
	_book.is_shown = is_visible_in_tree()
	if not is_visible_in_tree() or _book.path:
		return
	var paths := _ProjectFiles.books()
	var last: String = EditorInterface.get_editor_settings().get_project_metadata("if_engine", "book", "")
	if paths:
		_open(last if last in paths else paths[0])
	else:
		_status.text = "This project has no book yet. Save one as a .ifbook or .json file."


func _on_book_picked() -> void:
	_open("res://" + _UI.selected_text(_books))


func _on_chapter_picked() -> void:
	_book.show_chapter(_chapters.selected)


func _on_book_changed() -> void:
	_set_usable(true)
	_UI.set_items(_chapters, _book.summary.chapters)
	_chapters.select(_book.summary.chapter if _book.summary.chapters else -1)
	_chapters.visible = _chapters.item_count > 1
	_say(_book.summary.words, _book.summary.ok)


func _on_place_wanted(place: Dictionary) -> void:
	_tab("Text").call(&"go_to", place)


func _on_link_followed(path: String, place: Dictionary) -> void:
	if path.get_extension() == "ifbook":
		_open(path)
	make_visible()
	if _book.path:
		await _book.reload()
		_on_place_wanted(place)


func _on_play_wanted() -> void:
	_tab("Play").show()
	_tab("Play").call(&"start_at", _book.passage)
