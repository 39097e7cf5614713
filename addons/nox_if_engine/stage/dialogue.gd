extends Control
## The portraits, the box that types each line, and the choices above it.

signal chosen(id: String)
## The line is whole, and the choices are showing.
signal typed

const _Session := preload("session.gd")
const _Look := preload("look.gd")
const _SIDES: Dictionary[String, Rect2] = {"first": Rect2(0, 0.42, 0.25, 0.58), "second": Rect2(0.75, 0.42, 0.25, 0.58)}
## The most of the stage's height that the words take, and that the choices take, before they scroll.
const _SHARE := 0.4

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
var _box: PanelContainer
var _before: VBoxContainer
var _line: Label
var _onward: Label
var _letters := 0.0
var _letters_per_second := 0.0


func _init(session: _Session) -> void:
	_session = session
	for side in _SIDES:
		_portraits[side] = _Look.place(self, _Look.sheet(self), _SIDES[side])
		_portraits[side].stretch_mode = TextureRect.STRETCH_KEEP_ASPECT
	foreground = _Look.sheet(self)
	_stack = _Look.place(self, IFUi.column(self, 14), Rect2(0.23, 0.1, 0.54, 0.87))
	_stack.alignment = BoxContainer.ALIGNMENT_END
	_scrolling(IFUi.margins(_stack, 70, 0), _choices_scroller).add_child(choices)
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
	resized.connect(_seat_portraits)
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
	_seat_portraits()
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


## A column that takes the height it needs, and scrolls once that is too much.
func _scrolling(parent: Control, holder: IFScroller) -> VBoxContainer:
	holder.mouse_filter = MOUSE_FILTER_PASS
	parent.add_child(holder)
	var lines := IFUi.column(holder, 8)
	var fit := func() -> void: holder.custom_minimum_size.y = minf(lines.get_combined_minimum_size().y, size.y * _SHARE)
	lines.minimum_size_changed.connect(fit)
	resized.connect(fit)
	return lines


## Each stands on the lower edge, whatever its proportions.
func _seat_portraits() -> void:
	for side in _portraits:
		var room := _SIDES[side].size * size
		var texture := _portraits[side].texture
		_portraits[side].offset_top = maxf(room.y - room.x / texture.get_size().aspect(), 0.0) if texture != null else 0.0
