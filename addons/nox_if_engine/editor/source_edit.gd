@tool
extends CodeEdit
## One file of a book, with its problems marked. Saving keeps the file's line ends.

const _FileChanges := preload("file_changes.gd")
const _UI := preload("ui.gd")

var file: String

var _on_disk := ""
var _digest := ""
var _messages: Dictionary[int, String] = {}


func _init(path: String) -> void:
	file = path
	gutters_draw_line_numbers = true
	highlight_current_line = true
	indent_automatic = true
	wrap_mode = LINE_WRAPPING_BOUNDARY
	if file.get_extension() not in ["properties", "scenario"]:
		syntax_highlighter = _highlighter()
	revert()
	clear_undo_history()
	tag_saved_version()


func is_dirty() -> bool:
	return get_version() != get_saved_version()


func is_changed_elsewhere() -> bool:
	return FileAccess.get_md5(file) != _digest


## Shows the file as it is now, unless that would lose what was typed.
func follow_file() -> void:
	if not is_dirty() and is_changed_elsewhere():
		revert()


func revert() -> void:
	var line := get_caret_line()
	var scroll := scroll_vertical
	_digest = FileAccess.get_md5(file)
	_on_disk = FileAccess.get_file_as_string(file)
	text = _on_disk
	# Saving text that was not UTF-8 would replace its letters for good.
	editable = "\ufffd" not in _on_disk
	indent_use_spaces = "\n\t" not in _on_disk
	indent_size = 2
	tag_saved_version()
	set_caret_line(line)
	scroll_vertical = scroll
	text_changed.emit()


## Why the file could not be saved, or an empty string if it was.
func save() -> String:
	var after := text.replace("\n", "\r\n") if "\r\n" in _on_disk else text
	var change := {"file": file, "before": _FileChanges.read(file), "after": after}
	var problem := _FileChanges.new([change]).apply()
	if problem.is_empty():
		_on_disk = after
		_digest = FileAccess.get_md5(file)
		tag_saved_version()
	return problem


func mark(diagnostics: Array) -> void:
	_messages.clear()
	for line in get_line_count():
		set_line_background_color(line, Color.TRANSPARENT)
	for found: Dictionary in diagnostics:
		if found.file == file and found.line >= 1 and found.line <= get_line_count():
			_messages[found.line - 1] = found.message
			set_line_background_color(found.line - 1, Color(_UI.colour(found.severity + "_color"), 0.2))


func message_at_caret() -> String:
	return _messages.get(get_caret_line(), "")


## Both are counted from 1.
func go_to(line: int, column: int) -> void:
	deselect()
	set_caret_line(line - 1)
	set_caret_column(column - 1)
	grab_focus()
	# It has no height to centre in until its container has laid it out.
	await get_tree().process_frame
	center_viewport_to_caret()


static func _highlighter() -> CodeHighlighter:
	var tint := func(part: String) -> Color:
		return EditorInterface.get_editor_settings().get_setting("text_editor/theme/highlighting/%s_color" % part)
	var made := CodeHighlighter.new()
	made.number_color = tint.call("number")
	made.symbol_color = tint.call("symbol")
	made.add_color_region("\"", "\"", tint.call("string"))
	made.add_color_region("//", "", tint.call("comment"), true)
	made.add_color_region("/*", "*/", tint.call("comment"))
	return made
