extends Control
## The portraits, the box that types each line, and the choices: over the picture, or under it on an upright stage.

signal chosen(id: String)
## The line is whole, and the choices are showing.
signal typed

const _Session := preload("session.gd")
const _Look := preload("look.gd")
const _Layout := preload("layout.gd")
const _WIDTH := 690.0
const _GAP := 14
## The most room that a portrait takes, in fractions of the picture's width.
const _PORTRAIT := Vector2(0.25, 0.326)
const _UPRIGHT_PORTRAIT := Vector2(0.33, 0.43)
## The most of the dialogue's height that the words take before they scroll, and the same when they have it all.
const _SHARE := 0.42
const _SHARE_ALONE := 0.85

var choices := IFChoiceList.new()
## Holds the words.
var scroller := IFScroller.new()
## A picture that lies over the portraits and under the box.
var foreground: TextureRect
## Whether the script lets the box be seen. A line that waits for the player is shown whatever this says.
var is_allowed := true

var _session: _Session
var _portraits: Dictionary[String, TextureRect] = {}
var _stack: VBoxContainer
var _choices_scroller := IFScroller.new()
var _choices_margins: MarginContainer
var _box: PanelContainer
var _before: VBoxContainer
var _line: Label
var _onward: Label
var _letters := 0.0
var _letters_per_second := 0.0


func _init(session: _Session) -> void:
	_session = session
	for side: String in ["first", "second"]:
		_portraits[side] = _Look.sheet(self)
	foreground = _Look.sheet(_Layout.frame(self))
	_stack = IFUi.column(self, _GAP)
	_choices_margins = IFUi.margins(_stack, 0, 0)
	_scrolling(_choices_margins, _choices_scroller).add_child(choices)
	choices.numbered = true
	choices.chosen.connect(chosen.emit)
	_box = IFUi.panel(_stack, &"IFGlass")
	_box.custom_minimum_size.y = 128
	var lines := _scrolling(_box, scroller)
	_before = IFUi.column(lines, 8)
	_line = IFUi.text(lines, " ", &"IFProse")
	_line.text_direction = TEXT_DIRECTION_INHERITED
	_line.visible_characters_behavior = TextServer.VC_CHARS_AFTER_SHAPING
	_onward = IFUi.word(_box, "▼", &"IFAccent")
	_onward.size_flags_horizontal = SIZE_SHRINK_END
	_onward.size_flags_vertical = SIZE_SHRINK_END
	resized.connect(_arrange)
	clear()


func _process(delta: float) -> void:
	if is_typing():
		_letters += delta * _letters_per_second
		_line.visible_characters = int(_letters)
		if _letters >= _line.text.length():
			finish_typing()
	_onward.modulate.a = 0.0 if is_typing() else 0.65 + 0.35 * sin(Time.get_ticks_msec() / 250.0)


func clear() -> void:
	show_line({}, [], [], false)


## [param earlier] are the events that led up to the passage: texts, rolls and lines that did not wait.
func show_line(passage: Dictionary, earlier: Array, offered: Array, waits: bool, types := false) -> void:
	for side in _portraits:
		_portraits[side].texture = _session.picture(str(passage.get(side, "")), ["avatars", "characters"])
		_portraits[side].self_modulate = Color.BLACK if passage.get("hide_color") else Color.WHITE
	IFUi.clear(_before)
	for event: Dictionary in earlier:
		_add(event)
	if not offered.is_empty() and _session.view.get("fight") != null:
		var foe := IFFoeCard.new()
		_before.add_child(foe)
		foe.show_fight(_session.view.fight)
	_before.visible = _before.get_child_count() > 0
	_line.text = passage.get("text", "")
	IFUi.orient(_stack, _line.text)
	scroller.scroll_vertical = 0
	_choices_scroller.scroll_vertical = 0
	_line.visible = not _line.text.is_empty()
	_box.visible = (_line.visible or _before.visible) and (is_allowed or waits or not offered.is_empty())
	_onward.visible = waits
	choices.show_choices(offered)
	_arrange()
	_letters = 0.0
	_letters_per_second = _session.preference("letters_per_second") / _session.pace if types and _session.pace > 0 else 0.0
	_line.visible_characters = 0
	choices.hide()
	if _letters_per_second <= 0 or not _line.visible:
		finish_typing()


func is_typing() -> bool:
	return _line.visible_characters >= 0


func finish_typing() -> void:
	_line.visible_characters = -1
	choices.visible = choices.get_child_count() > 0
	if choices.visible:
		typed.emit()


func _add(event: Dictionary) -> void:
	match event.type:
		"roll":
			var card := IFRollCard.new()
			_before.add_child(card)
			card.show_roll(event.roll)
		"passage":
			IFUi.text(_before, event.passage.text, &"IFProse")
		_:
			IFUi.text(_before, event.get("text", event.get("name", "")), &"IFAside")


func _scrolling(parent: Control, holder: IFScroller) -> VBoxContainer:
	holder.mouse_filter = MOUSE_FILTER_PASS
	parent.add_child(holder)
	var lines := IFUi.column(holder, 8)
	lines.minimum_size_changed.connect(_share_height)
	return lines


func _arrange() -> void:
	var picture := _Layout.picture_in(size)
	var is_upright := _Layout.is_upright(size)
	# The choices come after the line, and must not move it: so they lie on the side that is free.
	_stack.move_child(_box, 0 if is_upright else 1)
	_stack.alignment = BoxContainer.ALIGNMENT_BEGIN if is_upright else BoxContainer.ALIGNMENT_END
	IFUi.set_margins(_choices_margins, 0 if is_upright else roundi(_room().size.x / 10), 0)
	_Layout.put(_stack, _room())
	_share_height()
	var most := picture.size.x * (_UPRIGHT_PORTRAIT if is_upright else _PORTRAIT)
	for side in _portraits:
		var texture := _portraits[side].texture
		var width := minf(most.x, most.y * texture.get_size().aspect()) if texture != null else 0.0
		var height := width / texture.get_size().aspect() if texture != null else 0.0
		var left := picture.position.x if side == "first" else picture.end.x - width
		_Layout.put(_portraits[side], Rect2(left, (picture.end.y if is_upright else size.y) - height, width, height))


func _room() -> Rect2:
	if _Layout.is_upright(size):
		return _Layout.column_in(size, _WIDTH, _Layout.picture_in(size).end.y + _Layout.MARGIN)
	return _Layout.column_in(size, minf(_WIDTH, size.x * 0.58), size.y / 10).grow_side(SIDE_BOTTOM, -10)


## The words take the height that they need up to their share, and the choices up to the rest. Then each scrolls.
func _share_height() -> void:
	var height := _room().size.y
	var share := _SHARE_ALONE if _Layout.is_upright(size) and choices.get_child_count() == 0 else _SHARE
	scroller.custom_minimum_size.y = minf(scroller.get_child(0).get_combined_minimum_size().y, height * share)
	var rest := height - (_box.get_combined_minimum_size().y + _GAP if _box.visible else 0.0)
	_choices_scroller.custom_minimum_size.y = clampf(rest, 0.0, choices.get_parent().get_combined_minimum_size().y)
