@tool
extends EditorPlugin
## Works the Story dock in a headless editor, and prints how long each step takes and its longest frame, in ms.

const _Import := preload("res://addons/nox_if_engine/editor/book_import.gd")
const _BOOK := "res://book.ifbook"

var _results := {}
var _began := 0
var _last_frame := 0
var _longest := 0


func _ready() -> void:
	await EditorInterface.get_resource_filesystem().sources_changed
	await get_tree().create_timer(1).timeout
	var docks := get_tree().root.find_children("*", "EditorDock", true, false)
	var dock: EditorDock = docks.filter(func(one: EditorDock) -> bool: return one.title == "Story")[0]
	var book: RefCounted = dock.get(&"_book")

	_begin()
	dock.show_book(_BOOK)
	await book.changed
	# Answers come in order, so the graph has been drawn by the time of this one.
	await book.ask(&"passageIds")
	await _end("open")

	dock.find_child("Expressions", true, false).show()
	await book.ask(&"passageIds")
	await book.ask(&"openSite", "p199", ["check"])
	await book.ask(&"fill", "label", "A caption, which makes the import longer")
	var settings := ConfigFile.new()
	settings.load(_BOOK + ".import")
	var stored: String = settings.get_value("remap", "path")
	var size_before := FileAccess.get_size(stored)
	_begin()
	var plan: Dictionary = await book.commit(&"planSite", "plan")
	assert(plan.patches.size() == 1)
	await _end("edit")
	while FileAccess.get_size(stored) == size_before:
		await get_tree().process_frame
	await _end("import")
	var imported: IFBook = ResourceLoader.load(_BOOK, "", ResourceLoader.CACHE_MODE_IGNORE)
	assert(imported.fingerprint == _Import.fingerprint(imported.sources))

	_begin()
	book.show_passage("p199")
	await book.place_wanted
	await _end("text")
	print("RESULT ", JSON.stringify(_results))
	get_tree().quit()


func _process(_delta: float) -> void:
	var now := Time.get_ticks_msec()
	_longest = maxi(_longest, now - _last_frame)
	_last_frame = now


func _begin() -> void:
	_began = Time.get_ticks_msec()
	_last_frame = _began
	_longest = 0


func _end(step: String) -> void:
	await get_tree().process_frame
	await get_tree().process_frame
	_results[step] = {"took": Time.get_ticks_msec() - _began, "frame": _longest}
	_longest = 0
