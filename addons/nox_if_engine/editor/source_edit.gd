@tool
extends CodeEdit
## One file of a book, or a part of a long one, with its problems marked.

const _Excerpt := preload("excerpt.gd")
const _FileChanges := preload("file_changes.gd")
const _UI := preload("ui.gd")

var file: String
var part: _Excerpt
## Whether the file was found to have been saved by another program, under what is being typed.
var clashes := false

var _digest := ""
var _diagnostics := []
var _messages: Dictionary[int, String] = {}


func _init(path: String) -> void:
	file = path
	clip_contents = true
	highlight_current_line = true
	indent_automatic = true
	indent_size = 2
	wrap_mode = LINE_WRAPPING_BOUNDARY
	# Godot's own line numbers always begin at 1.
	add_gutter(0)
	set_gutter_type(0, GUTTER_TYPE_CUSTOM)
	set_gutter_custom_draw(0, _draw_line_number)
	set_gutter_width(0, int(_UI.px(64)))
	if file.get_extension() not in ["properties", "scenario"]:
		syntax_highlighter = _highlighter()


## Shows the part that has this place. Call it once in the tree, as entering that lays each line out several times.
func open(line: int, column: int) -> void:
	_digest = FileAccess.get_md5(file)
	var first := _Excerpt.new(FileAccess.get_file_as_bytes(file), 0)
	_show(first.around(first.offset_of(line, column)))
	clear_undo_history()
	tag_saved_version()


func is_dirty() -> bool:
	return get_version() != get_saved_version()


## Shows the file as it is now, unless that would lose what was typed.
func follow_file() -> void:
	clashes = FileAccess.get_md5(file) != _digest
	if clashes and not is_dirty():
		revert()


func revert() -> void:
	var line := get_caret_line()
	var scroll := scroll_vertical
	clashes = false
	_digest = FileAccess.get_md5(file)
	_show(_Excerpt.new(FileAccess.get_file_as_bytes(file), part.start))
	set_caret_line(line)
	scroll_vertical = scroll


## Why the file could not be saved, or an empty string if it was.
func save() -> String:
	var bytes := part.file_with(text)
	var problem := _FileChanges.write(file, bytes)
	if problem.is_empty():
		part.take(bytes)
		clashes = false
		_digest = FileAccess.get_md5(file)
		tag_saved_version()
	return problem


func mark(diagnostics: Array) -> void:
	_diagnostics = diagnostics
	_messages.clear()
	for line in get_line_count():
		set_line_background_color(line, Color.TRANSPARENT)
	for found: Dictionary in diagnostics:
		var line: int = found.line - 1 - part.lines_before
		if found.file == file and line >= 0 and line < get_line_count():
			_messages[line] = found.message
			set_line_background_color(line, Color(_UI.colour(found.severity + "_color"), 0.2))


func message_at_caret() -> String:
	return _messages.get(get_caret_line(), "")


## Shows the part around an offset of the file, unless that would lose what was typed.
func turn_to(offset: int) -> bool:
	if is_dirty():
		return false
	_show(part.around(offset))
	return true


## Both are counted from 1. False if the place is in another part, and this one has changes.
func go_to(line: int, column: int) -> bool:
	follow_file()
	var offset := part.offset_of(line, column)
	if (offset < part.start or (offset >= part.end and not part.is_last())) and not turn_to(offset):
		return false
	deselect()
	set_caret_line(line - 1 - part.lines_before)
	set_caret_column(column - 1 - (part.columns_before if get_caret_line() == 0 else 0))
	grab_focus()
	# It has no height to centre in until its container has laid it out.
	get_tree().process_frame.connect(func() -> void: center_viewport_to_caret(), CONNECT_ONE_SHOT)
	return true


func _show(shown: _Excerpt) -> void:
	var is_whole := shown.is_first() and shown.is_last() and (part == null or (part.is_first() and part.is_last()))
	part = shown
	text = part.text
	editable = part.is_sound
	indent_use_spaces = "\n\t" not in part.text
	# Undo would bring another part's text into this one.
	if not is_whole:
		clear_undo_history()
	tag_saved_version()
	mark(_diagnostics)
	text_changed.emit()


func _draw_line_number(line: int, _gutter: int, area: Rect2) -> void:
	var font := get_theme_font(&"font")
	var font_size := get_theme_font_size(&"font_size")
	var baseline := area.position + Vector2(0, (get_line_height() - font.get_height(font_size)) / 2 + font.get_ascent(font_size))
	var number := str(part.lines_before + line + 1)
	var width := area.size.x - _UI.px(8)
	draw_string(font, baseline, number, HORIZONTAL_ALIGNMENT_RIGHT, width, font_size, get_theme_color(&"line_number_color"))


static func _highlighter() -> CodeHighlighter:
	var tint := func(token: String) -> Color:
		return EditorInterface.get_editor_settings().get_setting("text_editor/theme/highlighting/%s_color" % token)
	var made := CodeHighlighter.new()
	made.number_color = tint.call("number")
	made.symbol_color = tint.call("symbol")
	made.add_color_region("\"", "\"", tint.call("string"))
	made.add_color_region("//", "", tint.call("comment"), true)
	made.add_color_region("/*", "*/", tint.call("comment"))
	return made
