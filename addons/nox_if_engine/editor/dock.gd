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
	_books.get_popup().about_to_popup.connect(_list_books)
	_chapters = _UI.menu(bar, "Module", _on_chapter_picked, 180)
	_chapters.hide()
	_status = _UI.status(bar)
	_tabs = _UI.fill(column, TabContainer.new(), "Tabs")
	_book.changed.connect(_on_book_changed)
	_book.place_wanted.connect(_on_place_wanted)
	_book.play_wanted.connect(_on_play_wanted)
	_links.followed.connect(_on_link_followed)
	visibility_changed.connect(_on_visibility_changed)
	for tab_title in TABS:
		var tab: Control = TABS[tab_title].new()
		tab.name = tab_title
		tab.set(&"book", _book)
		_tabs.add_child(tab)


## Opens a book, at its problems if it has errors.
func show_book(path: String) -> void:
	if path != _book.path:
		_open(path)
	make_visible()
	if not _book.summary.ok:
		_tab("Problems").show()


func save_texts() -> void:
	_tab("Text").call(&"save_all")


func unsaved_files() -> PackedStringArray:
	return PackedStringArray(_book.unsaved.keys())


func _tab(tab_title: String) -> Control:
	return _tabs.get_node(tab_title)


func _list_books(wanted := _book.path) -> void:
	var paths := _ProjectFiles.books()
	if wanted and wanted not in paths:
		paths.insert(0, wanted)
	_book.others = paths.duplicate()
	_book.others.erase(wanted)
	_UI.set_items(_books, Array(paths).map(_shortened), _shortened(wanted))


static func _shortened(path: String) -> String:
	return path.trim_prefix("res://")


func _open(path: String) -> void:
	_list_books(path)
	EditorInterface.get_editor_settings().set_project_metadata("if_engine", "book", path)
	_book.open(path)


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
	_book.chapter = _chapters.selected
	_book.passage = ""
	_book.changed.emit()


func _on_book_changed() -> void:
	_UI.set_items(_chapters, _book.summary.chapters)
	_chapters.select(_book.chapter if _book.has_story() else -1)
	_chapters.visible = _chapters.item_count > 1
	_status.text = _book.summary.words
	_status.add_theme_color_override(&"font_color", _UI.colour(&"font_color" if _book.summary.ok else &"error_color"))


func _on_place_wanted(place: Dictionary) -> void:
	_tab("Text").show()
	_tab("Text").call(&"go_to", place)


func _on_link_followed(path: String, place: Dictionary) -> void:
	if path.get_extension() == "ifbook":
		show_book(path)
	make_visible()
	if _book.path:
		_on_place_wanted(place)


func _on_play_wanted() -> void:
	_tab("Play").show()
	_tab("Play").call(&"start_at", _book.passage)
