@tool
extends RefCounted
## Makes the dock's controls. Each function adds its control to [param parent] and returns it.

## A menu of every passage of a long book would take seconds to open.
const _MOST_OPTIONS := 100


## A length in the editor's pixels.
static func px(length: float) -> float:
	return length * EditorInterface.get_editor_scale()


static func colour(name: StringName) -> Color:
	return EditorInterface.get_editor_theme().get_color(name, &"Editor")


static func icon(name: StringName) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(name, &"EditorIcons")


## Adds a control that takes the room that is left. [param name] is what a screen reader calls it.
static func fill(parent: Node, control: Control, name := "", ratio := 1.0) -> Control:
	control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	control.size_flags_vertical = Control.SIZE_EXPAND_FILL
	control.size_flags_stretch_ratio = ratio
	return add(parent, control, name)


static func add(parent: Node, control: Control, name := "") -> Control:
	control.accessibility_name = name
	parent.add_child(control)
	return control


## A column that scrolls.
static func scrolling(parent: Node, ratio := 1.0) -> VBoxContainer:
	var scroll: ScrollContainer = fill(parent, ScrollContainer.new(), "", ratio)
	scroll.follow_focus = true
	return fill(scroll, VBoxContainer.new())


static func label(parent: Node, text := "") -> Label:
	var made: Label = add(parent, Label.new())
	made.text = text
	return made


## A line of words that takes the room that is left, and never widens the dock. Its tooltip has them all.
static func status(parent: Node) -> Label:
	var made := label(parent)
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	made.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	made.mouse_filter = Control.MOUSE_FILTER_PASS
	made.mouse_entered.connect(func() -> void: made.tooltip_text = made.text)
	return made


static func button(parent: Node, text: String, pressed: Callable, icon_name := &"") -> Button:
	var made: Button = add(parent, Button.new(), text)
	made.text = text
	made.icon = icon(icon_name) if icon_name else null
	made.pressed.connect(pressed)
	return made


static func field(parent: Node, name: String, hint := "", width := 120.0) -> LineEdit:
	var made: LineEdit = add(parent, LineEdit.new(), name)
	made.placeholder_text = hint
	made.custom_minimum_size.x = px(width)
	return made


## Calls [param then] on Enter, once the field has told of the last keys, which it does only as the frame ends.
static func on_submitted(line: LineEdit, then: Callable) -> void:
	line.keep_editing_on_text_submit = true
	line.text_submitted.connect(then.unbind(1), CONNECT_DEFERRED)


## A field, with a menu of what is usually typed there: an Array that may change later, or null for no menu.
static func combo(parent: Node, name: String, options: Variant, width := 180.0) -> LineEdit:
	var row := add(parent, HBoxContainer.new())
	row.add_theme_constant_override(&"separation", 0)
	var made := field(row, name, "", width)
	if options != null:
		var opener: MenuButton = add(row, MenuButton.new(), name + " options")
		var popup := opener.get_popup()
		opener.icon = icon(&"GuiOptionArrow")
		opener.about_to_popup.connect(func() -> void:
			popup.clear()
			for option: String in _likely(options, made.text):
				popup.add_item(option)
			if options.size() > _MOST_OPTIONS:
				popup.add_separator("Type a part of it to see others")
		)
		popup.index_pressed.connect(func(index: int) -> void:
			made.text = popup.get_item_text(index)
			made.text_changed.emit(made.text)
		)
	return made


static func _likely(options: Array, typed: String) -> Array:
	if options.size() <= _MOST_OPTIONS:
		return options
	var place := options.find(typed)
	if place >= 0 or typed.is_empty():
		return options.slice(maxi(0, place - 10)).slice(0, _MOST_OPTIONS)
	return options.filter(func(option: String) -> bool: return option.containsn(typed)).slice(0, _MOST_OPTIONS)


static func menu(parent: Node, name: String, selected: Callable, width := 140.0) -> OptionButton:
	var made: OptionButton = add(parent, OptionButton.new(), name)
	made.fit_to_longest_item = false
	made.clip_text = true
	made.custom_minimum_size.x = px(width)
	made.item_selected.connect(selected.unbind(1))
	return made


## Replaces a menu's items. It keeps the one that was selected, if that is still there.
static func set_items(options: OptionButton, texts: Array, wanted := "") -> void:
	var kept := wanted if wanted else selected_text(options)
	options.clear()
	for text: String in texts:
		options.add_item(text)
	options.select(maxi(0, texts.find(kept)) if texts else -1)


static func selected_text(options: OptionButton) -> String:
	return options.get_item_text(options.selected) if options.selected >= 0 else ""


## A list with titled columns, the last of which is the wide one.
static func table(parent: Node, name: String, titles: Array[String], width := 130.0) -> Tree:
	var made: Tree = fill(parent, Tree.new(), name)
	made.columns = titles.size()
	made.column_titles_visible = true
	made.hide_root = true
	made.hide_folding = true
	made.select_mode = Tree.SELECT_ROW
	made.allow_reselect = true
	for column in titles.size():
		made.set_column_title(column, titles[column])
		made.set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		made.set_column_clip_content(column, true)
		made.set_column_expand(column, column == titles.size() - 1)
		made.set_column_custom_minimum_width(column, int(px(width)))
	return made


static func add_row(tree: Tree, cells: Array) -> TreeItem:
	var row := tree.create_item(tree.get_root() if tree.get_root() else tree.create_item())
	for column in cells.size():
		row.set_text(column, str(cells[column]))
	return row


static func clear(parent: Node) -> void:
	for child in parent.get_children():
		parent.remove_child(child)
		child.queue_free()
