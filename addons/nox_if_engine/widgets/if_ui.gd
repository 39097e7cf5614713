@tool
class_name IFUi
extends RefCounted
## Makes the plain controls that the widgets are built from, each added to a parent.
##
## Text is shown as it is: never as BBCode, and never through Godot's translations, which would change an author's
## words. Pass the interface's own words through [method Object.tr].

const _RIGHT_TO_LEFT := r"[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}]"
## The side of a Control that the editor has just added.
const _UNSIZED := 40.0


## A label in one of [IFPalette]'s variations, which wraps and takes the width that there is.
static func text(parent: Node, words: String, variation := &"") -> Label:
	var made := word(parent, "", variation)
	# Before it has its text, or for a moment it would demand the width of one long line.
	made.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	made.text = words
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	made.visible = not words.is_empty()
	return made


## A label as wide as its text.
static func word(parent: Node, words: String, variation := &"") -> Label:
	var made := Label.new()
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	made.text = words
	made.theme_type_variation = variation
	made.uppercase = variation == &"IFCaption"
	parent.add_child(made)
	return made


## A few words on a pill. A long text loses its middle, so that it cannot widen the page and still ends in its figure.
static func chip(parent: Node, words: String, variation := &"IFAccent") -> Label:
	var pill := panel(parent, &"IFChip")
	pill.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	return word(pill, words if words.length() <= 32 else words.left(23) + "…" + words.right(8), variation)


static func button(parent: Node, words: String, action: Callable) -> Button:
	var made := Button.new()
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	made.text = words
	made.pressed.connect(action)
	parent.add_child(made)
	return made


static func panel(parent: Node, variation: StringName) -> PanelContainer:
	var made := PanelContainer.new()
	made.theme_type_variation = variation
	return _adopt(parent, made)


static func column(parent: Node, gap: int) -> VBoxContainer:
	var made := VBoxContainer.new()
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	made.add_theme_constant_override(&"separation", gap)
	return _adopt(parent, made)


static func row(parent: Node, gap: int) -> HBoxContainer:
	var made := HBoxContainer.new()
	made.add_theme_constant_override(&"separation", gap)
	return _adopt(parent, made)


## A row that wraps.
static func flow(parent: Node, gap: int) -> HFlowContainer:
	var made := HFlowContainer.new()
	made.add_theme_constant_override(&"h_separation", gap)
	made.add_theme_constant_override(&"v_separation", gap)
	return _adopt(parent, made)


static func margins(parent: Node, across: int, down: int) -> MarginContainer:
	var made := MarginContainer.new()
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	set_margins(made, across, down)
	return _adopt(parent, made)


static func set_margins(container: MarginContainer, across: int, down: int) -> void:
	var sides := {&"margin_left": across, &"margin_right": across, &"margin_top": down, &"margin_bottom": down}
	for side: StringName in sides:
		container.add_theme_constant_override(side, sides[side])


## A picture that fills [param least], cropped as need be. It is hidden if there is no image at [param path].
static func picture(parent: Node, path: String, least: Vector2) -> TextureRect:
	var made := TextureRect.new()
	made.texture = texture(path)
	made.visible = made.texture != null
	made.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	made.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_COVERED
	made.custom_minimum_size = least
	return _adopt(parent, made)


## An imported image, or a loose one such as a downloaded book has. Null if there is none.
static func texture(path: String) -> Texture2D:
	# A resource may hold a script, so only the game's own files are loaded as resources.
	if path.begins_with("res://") and ResourceLoader.exists(path):
		return load(path) as Texture2D
	var image := Image.load_from_file(path) if FileAccess.file_exists(path) else null
	return ImageTexture.create_from_image(image) if image != null else null


## Lays [param control] out the way that most of [param words] are read. Without any letters, it stays as it was.
## Godot's default goes by the system's language, which need not be the story's.
static func orient(control: Control, words: String) -> void:
	var letters := RegEx.create_from_string(r"\P{L}+").sub(words.left(400), "", true)
	if not letters.is_empty():
		var is_mirrored := RegEx.create_from_string(_RIGHT_TO_LEFT).sub(letters, "", true).length() * 2 < letters.length()
		control.layout_direction = Control.LAYOUT_DIRECTION_RTL if is_mirrored else Control.LAYOUT_DIRECTION_LTR


## Makes a screen that nobody has given a size fill its parent.
static func fill_if_unsized(control: Control) -> void:
	if control.size.x <= _UNSIZED and control.size.y <= _UNSIZED and control.get_parent() is not Container:
		# A Node2D has no rectangle to fill.
		control.top_level = control.get_parent() is Node2D
		control.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)


## Presses the button that has the focus, and says whether one has. A project's ui_accept may lack the gamepad's A.
static func press_focused(viewport: Viewport) -> bool:
	var focused := viewport.gui_get_focus_owner() as BaseButton
	if focused != null and not focused.disabled:
		focused.button_pressed = focused.toggle_mode and not focused.button_pressed
		focused.pressed.emit()
	return focused != null


static func clear(parent: Node) -> void:
	for child in parent.get_children():
		parent.remove_child(child)
		child.queue_free()


## Lets the mouse through, so that dragging anywhere scrolls and a button behind it can be pressed.
static func _adopt(parent: Node, made: Control) -> Control:
	made.mouse_filter = Control.MOUSE_FILTER_IGNORE
	parent.add_child(made)
	return made
