@tool
extends EditorPlugin
## Tells the window test where the dock's controls are and what they show. All input comes through the X server.
## The test writes [code][method, …arguments][/code] to a file, and this answers in another.

const Import := preload("res://addons/nox_if_engine/editor/book_import.gd")
const Files := preload("res://addons/nox_if_engine/if_files.gd")
const JS := preload("res://addons/nox_if_engine/editor/js.gd")
const BOOK := "res://cellar.ifbook"
const QUESTION := "res://.godot/question.json"
const ANSWER := "res://.godot/answer.json"


func _ready() -> void:
	# Drawing the 3D view in software would take most of the test's time.
	await EditorInterface.get_resource_filesystem().sources_changed
	EditorInterface.set_main_screen_editor.call_deferred("2D")


func _process(_delta: float) -> void:
	if not FileAccess.file_exists(QUESTION) or _is_busy():
		return
	var question: Array = JSON.parse_string(FileAccess.get_file_as_string(QUESTION))
	DirAccess.remove_absolute(QUESTION)
	FileAccess.open(ANSWER + ".new", FileAccess.WRITE).store_string(JSON.stringify(callv(question[0], question.slice(1))))
	DirAccess.rename_absolute(ANSWER + ".new", ANSWER)


## Where to click: on the control with this accessible name, or on its item that has this text. Null if there is none.
func point(named: String, item := "") -> Variant:
	var control := _find(named)
	if control == null:
		return null
	var local: Variant = _item_point(control, item) if item else control.size / 2
	if local == null:
		return null
	var global: Vector2 = control.get_global_transform() * local
	return [roundi(global.x), roundi(global.y)]


## Where a tab with this title is, in the dock or around it.
func tab_point(title: String) -> Variant:
	for bar: TabBar in get_tree().root.find_children("*", "TabBar", true, false):
		for index in bar.tab_count if bar.is_visible_in_tree() else 0:
			if bar.get_tab_title(index) == title:
				var global := bar.global_position + bar.get_tab_rect(index).get_center()
				return [roundi(global.x), roundi(global.y)]
	return null


## Where the line of the Output panel that has this text is.
func output_point(text: String) -> Variant:
	var panel := get_tree().root.find_children("*", "EditorLog", true, false)[0]
	var output: RichTextLabel = panel.find_children("*", "RichTextLabel", true, false)[0]
	var index := output.get_parsed_text().find(text)
	if index < 0 or not output.is_visible_in_tree():
		return null
	var top := output.get_line_offset(output.get_character_line(index)) - output.get_v_scroll_bar().value
	return [roundi(output.global_position.x + 60), roundi(output.global_position.y + top + 14)]


## How often to press Down in an open menu to come to an item, in a list of one. Null while the menu is shut.
func steps_to(named: String, item: String) -> Variant:
	var popup := (_find(named) as OptionButton).get_popup()
	var index := range(popup.item_count).map(popup.get_item_text).find(item)
	if popup.visible and index >= 0:
		return [posmod(index - popup.get_focused_item(), popup.item_count + int(popup.get_focused_item() < 0))]
	return null


## All the words that the dock shows.
func words() -> String:
	var found := PackedStringArray()
	for control: Control in _dock().find_children("*", "Control", true, false):
		if not control.is_visible_in_tree():
			continue
		if control is Tree:
			found.append_array(_rows(control).map(_row_text))
		elif control is ItemList:
			found.append_array(range(control.item_count).map(control.get_item_text))
		elif control is CodeEdit:
			found.append("caret %d:%d" % [control.get_caret_line() + 1, control.get_caret_column() + 1])
		elif control is RichTextLabel:
			found.append(control.get_parsed_text())
		elif "text" in control:
			found.append(control.text)
	return "\n".join(found)


func frames() -> int:
	return Engine.get_process_frames()


func photograph(path: String) -> int:
	return get_viewport().get_texture().get_image().get_region(_dock().get_global_rect().grow(4)).save_png(path)


## What the editor is asking in a dialog; null if nothing.
func prompt() -> Variant:
	for dialog: AcceptDialog in get_tree().root.find_children("*", "AcceptDialog", true, false):
		if dialog.visible:
			return dialog.dialog_text
	return null


func imported_title() -> String:
	return (ResourceLoader.load(BOOK, "", ResourceLoader.CACHE_MODE_IGNORE) as IFBook).title


## Has a worker import the book, and saves this text once the worker has answered but before the editor has heard it.
func save_during_import(text: String) -> void:
	var imports: RefCounted = get_parent().get_children().map(_imports_of).filter(is_instance_valid)[0]
	imports.call(&"_compile", BOOK, "")
	var worker: RefCounted = imports.get(&"_worker")
	while worker.get(&"_peer") == null:
		OS.delay_msec(5)
		worker.call(&"_accept")
	var peer: StreamPeerTCP = worker.get(&"_peer")
	worker.call(&"_hear", peer.get_var())
	# The answer to "compile" is the next.
	while peer.get_available_bytes() == 0:
		OS.delay_msec(5)
	FileAccess.open(BOOK, FileAccess.WRITE).store_string(text)


## The same for an import in the editor itself, where the text is saved as soon as the book has been read.
func save_during_own_import(text: String) -> void:
	var read_then_save := func(path: String) -> String:
		var read := FileAccess.get_file_as_string(path)
		FileAccess.open(BOOK, FileAccess.WRITE).store_string(text)
		return read
	JS.call_editor(&"attach", Files.services().merged({"read": read_then_save}, true), {})
	Import.store(BOOK, Import._compile(BOOK))
	JS.call_editor(&"attach", Files.services(), {})


## Presses the buttons of these names within one frame, so that no answer comes between them.
func press_at_once(names: Array) -> void:
	for named: String in names:
		(_find(named) as Button).pressed.emit()


func quit() -> void:
	get_parent().notification.call_deferred(NOTIFICATION_WM_CLOSE_REQUEST)


## The dock is waiting for an answer, or an import is coming or under way, whose dialog would swallow a click.
func _is_busy() -> bool:
	var worker: RefCounted = _dock().get(&"_book").get(&"_worker")
	if worker != null and worker.get(&"busy_since") != 0:
		return true
	var dialog: Control = get_tree().root.find_children("*", "ProgressDialog", true, false)[0]
	if dialog.visible or EditorInterface.get_resource_filesystem().is_scanning() or not ResourceLoader.exists(BOOK):
		return true
	var book: IFBook = ResourceLoader.load(BOOK, "", ResourceLoader.CACHE_MODE_IGNORE)
	return book.fingerprint != Import.fingerprint(book.sources)


func _dock() -> EditorDock:
	var docks := get_tree().root.find_children("*", "EditorDock", true, false)
	return docks.filter(func(dock: EditorDock) -> bool: return dock.title == "Story")[0]


func _find(named: String) -> Control:
	for control: Control in _dock().find_children("*", "Control", true, false):
		if control.accessibility_name == named and control.is_visible_in_tree():
			return control
	return null


func _item_point(control: Control, item: String) -> Variant:
	if control is Tree:
		for row: TreeItem in _rows(control):
			if item in _row_text(row):
				return control.get_item_area_rect(row).get_center()
	elif control is ItemList:
		for index: int in control.item_count:
			if item in control.get_item_text(index):
				return control.get_item_rect(index).get_center() - Vector2(0, control.get_v_scroll_bar().value)
	elif control.get(&"_indices").has(item):
		return control.call(&"_view") * control.call(&"_centre", control.get(&"_indices")[item])
	return null


static func _imports_of(plugin: Node) -> Variant:
	return plugin.get(&"_imports")


static func _rows(tree: Tree) -> Array:
	return tree.get_root().get_children() if tree.get_root() else []


static func _row_text(row: TreeItem) -> String:
	return " | ".join(PackedStringArray(range(row.get_tree().columns).map(row.get_text)))
