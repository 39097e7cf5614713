extends RefCounted
## The player's theme with what the stage adds to it, and the controls that its screens are made of.


static func theme_of(palette: IFPalette) -> Theme:
	var theme := palette.build()
	theme.set_color(&"backdrop", &"IF", palette.backdrop)
	var labels := {&"IFBanner": 3.0, &"IFFigure": 1.7}
	for variation: StringName in labels:
		theme.set_type_variation(variation, &"IFTitle")
		theme.set_font_size(&"font_size", variation, roundi(palette.text_size * labels[variation]))
		theme.set_color(&"font_outline_color", variation, Color(palette.backdrop, 0.55))
		theme.set_constant(&"outline_size", variation, 8)
	var glass: StyleBoxFlat = theme.get_stylebox(&"panel", &"IFDialog").duplicate()
	glass.bg_color.a = 0.9
	glass.shadow_color = Color(0, 0, 0, 0.3)
	glass.shadow_size = 12
	var slim: StyleBoxFlat = glass.duplicate()
	slim.set_content_margin_all(6)
	slim.shadow_size = 5
	var panels := {&"IFGlass": glass, &"IFSlim": slim}
	for variation: StringName in panels:
		theme.set_type_variation(variation, &"PanelContainer")
		theme.set_stylebox(&"panel", variation, panels[variation])
	_add_buttons(theme, palette)
	_add_fields(theme, palette)
	return theme


## A button that can be found again by [param id] after its screen is redrawn.
static func button(parent: Node, id: String, words: String, action: Callable, enabled := true) -> Button:
	var made := IFUi.button(parent, words, action)
	made.set_meta(&"id", id)
	made.theme_type_variation = &"IFAction"
	made.disabled = not enabled
	made.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	made.mouse_default_cursor_shape = Control.CURSOR_POINTING_HAND if enabled else Control.CURSOR_ARROW
	return made


## A button as large as what is put in the row that this returns.
static func tile(parent: Node, id: String, name: String, action: Callable, enabled := true) -> HBoxContainer:
	var frame := IFUi.margins(parent, 0, 0)
	var made := button(frame, id, "", action, enabled)
	made.size_flags_vertical = Control.SIZE_FILL
	made.accessibility_name = name
	return IFUi.row(IFUi.margins(frame, 10, 8), 12)


static func switch(parent: Node, id: String, words: String, on: bool, action: Callable) -> CheckButton:
	var made := CheckButton.new()
	made.set_meta(&"id", id)
	made.text = words
	made.button_pressed = on
	made.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	made.toggled.connect(action)
	parent.add_child(made)
	return made


## [param options] are pairs of a value and its name. [param action] gets the value.
static func picker(parent: Node, id: String, options: Array, value: Variant, action: Callable) -> OptionButton:
	var made := OptionButton.new()
	made.set_meta(&"id", id)
	made.theme_type_variation = &"IFAction"
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	made.text_direction = Control.TEXT_DIRECTION_LTR
	made.fit_to_longest_item = false
	made.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	made.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	for option: Array in options:
		made.add_item(option[1])
	made.selected = options.find_custom(func(option: Array) -> bool: return str(option[0]) == str(value))
	made.item_selected.connect(func(index: int) -> void: action.call(options[index][0]))
	parent.add_child(made)
	return made


## A picture that fits in [param least]. Without a texture, the first letter of [param name] stands in.
static func picture(parent: Node, texture: Texture2D, least: Vector2, name := "") -> TextureRect:
	var made := TextureRect.new()
	made.texture = texture
	made.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	made.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	made.custom_minimum_size = least
	made.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	made.mouse_filter = Control.MOUSE_FILTER_IGNORE
	parent.add_child(made)
	if texture == null:
		var initial := IFUi.word(made, name.left(1), &"IFHeading")
		initial.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
		initial.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
		initial.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	return made


## A card with a picture, a name and a description. Returns the column of words, to add to.
static func entry(parent: Node, texture: Texture2D, name: String, description: String, side := 64.0) -> VBoxContainer:
	var card := IFUi.panel(parent, &"IFCard")
	card.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	var line := IFUi.row(card, 14)
	if side > 0:
		picture(line, texture, Vector2(side, side), name).size_flags_vertical = Control.SIZE_SHRINK_BEGIN
	var words := IFUi.column(line, 5)
	IFUi.text(words, name, &"IFChoiceText")
	IFUi.text(words, description, &"IFSmall")
	return words


static func grid(parent: Node, columns: int) -> GridContainer:
	var made := GridContainer.new()
	made.columns = columns
	made.add_theme_constant_override(&"h_separation", 12)
	made.add_theme_constant_override(&"v_separation", 12)
	parent.add_child(made)
	return made


## Adds [param control] at a part of its parent, given in fractions. The mouse goes through it.
static func place(parent: Node, control: Control, part := Rect2(0, 0, 1, 1)) -> Control:
	if control.get_parent() == null:
		parent.add_child(control)
	control.mouse_filter = Control.MOUSE_FILTER_IGNORE
	anchor(control, part)
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		control.set_offset(side, 0)
	return control


## Its offsets stay as they are.
static func anchor(control: Control, part: Rect2) -> void:
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		control.set_anchor(side, (part.position if side < SIDE_RIGHT else part.end)[side % 2], true)


## A picture that covers its parent.
static func sheet(parent: Node, texture: Texture2D = null) -> TextureRect:
	var made := TextureRect.new()
	made.texture = texture
	made.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	made.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_COVERED
	return place(parent, made)


## A few soft patches of the colours of [param texture], to lie behind it. Null for null.
static func blurred(texture: Texture2D) -> Texture2D:
	var image := texture.get_image() if texture != null else null
	if image == null or image.is_compressed():
		return null
	var patches := Vector2i((texture.get_size().normalized() * 14).ceil())
	image.resize(patches.x, patches.y, Image.INTERPOLATE_TRILINEAR)
	image.resize(patches.x * 16, patches.y * 16, Image.INTERPOLATE_CUBIC)
	return ImageTexture.create_from_image(image)


## The visible control that was given [param id], or null.
static func find(under: Node, id: String) -> Control:
	for control: Control in under.find_children("*", "Control", true, false):
		if str(control.get_meta(&"id", "")) == id and control.is_visible_in_tree():
			return control
	return null


static func _add_buttons(theme: Theme, palette: IFPalette) -> void:
	for variation: StringName in [&"IFAction", &"IFMenuItem", &"IFTool", &"IFFighter"]:
		theme.set_type_variation(variation, &"Button")
	for state: StringName in [&"normal", &"hover", &"pressed", &"disabled"]:
		var box: StyleBoxFlat = theme.get_stylebox(state, &"IFChoice").duplicate()
		box.set_content_margin_all(12)
		box.content_margin_top = 6
		box.content_margin_bottom = 6
		if state == &"pressed":
			box.border_color = palette.accent
		theme.set_stylebox(state, &"IFAction", box)
		var bare: StyleBoxFlat = box.duplicate()
		bare.draw_center = state in [&"hover", &"pressed"]
		bare.set_border_width_all(0)
		theme.set_stylebox(state, &"IFTool", bare)
		var card: StyleBoxFlat = box.duplicate()
		card.bg_color.a = 0.82
		card.set_border_width_all(3 if state == &"pressed" else 1)
		theme.set_stylebox(state, &"IFFighter", card)
	for variation: StringName in [&"IFAction", &"IFFighter"]:
		theme.set_stylebox(&"hover_pressed", variation, theme.get_stylebox(&"pressed", variation))
	theme.set_font(&"font", &"IFMenuItem", theme.get_font(&"font", &"IFProse"))
	theme.set_font_size(&"font_size", &"IFMenuItem", roundi(palette.text_size * 1.1))
	for state: StringName in [&"font_hover_color", &"font_focus_color"]:
		theme.set_color(state, &"IFMenuItem", palette.accent)


static func _add_fields(theme: Theme, palette: IFPalette) -> void:
	var field := theme.get_stylebox(&"normal", &"IFAction")
	theme.set_stylebox(&"normal", &"LineEdit", field)
	theme.set_stylebox(&"focus", &"LineEdit", theme.get_stylebox(&"focus", &"Button"))
	theme.set_stylebox(&"panel", &"PopupMenu", theme.get_stylebox(&"panel", &"IFCard"))
	for type: StringName in [&"LineEdit", &"PopupMenu", &"CheckButton"]:
		theme.set_color(&"font_color", type, palette.ink)
	theme.set_icon(&"checked", &"CheckButton", _switch_icon(palette.accent, palette.paper, 28))
	theme.set_icon(&"unchecked", &"CheckButton", _switch_icon(palette.paper.lerp(palette.ink, 0.25), palette.ink, 10))
	theme.set_constant(&"h_separation", &"CheckButton", 8)
	for state: StringName in [&"normal", &"hover", &"pressed", &"hover_pressed", &"disabled"]:
		theme.set_stylebox(state, &"CheckButton", StyleBoxEmpty.new())
	for part: StringName in [&"slider", &"grabber_area", &"grabber_area_highlight"]:
		var bar: StyleBoxFlat = theme.get_stylebox(&"background" if part == &"slider" else &"fill", &"ProgressBar").duplicate()
		bar.set_content_margin_all(3)
		theme.set_stylebox(part, &"HSlider", bar)


static func _switch_icon(track: Color, knob: Color, x: int) -> Texture2D:
	var shapes := "<rect width='38' height='20' rx='10' fill='#%s'/><circle cx='%d' cy='10' r='7' fill='#%s'/>"
	return DPITexture.create_from_string("<svg width='38' height='20'>%s</svg>" % (shapes % [track.to_html(false), x, knob.to_html(false)]))
