extends MarginContainer
## One fighter's card.

signal pressed

const _Session := preload("session.gd")
const _Look := preload("look.gd")

var _session: _Session
var _fighter := {}
var _button: Button
var _picture: TextureRect
var _health := IFMeter.new()
var _tags: HFlowContainer


func _init(session: _Session, fighter: Dictionary, side: float) -> void:
	_session = session
	mouse_filter = MOUSE_FILTER_IGNORE
	size_flags_vertical = SIZE_SHRINK_END
	_button = _Look.button(self, "%s:%d" % [fighter.side, fighter.index], "", pressed.emit)
	_button.size_flags_vertical = SIZE_FILL
	_button.toggle_mode = true
	_button.accessibility_name = fighter.name
	_button.theme_type_variation = &"IFFighter"
	var lines := IFUi.column(IFUi.margins(self, 10, 8), 4)
	_picture = _Look.picture(lines, session.picture(fighter.image), Vector2(maxf(side, 150), side), fighter.name)
	_health.hostile = fighter.side != "party"
	lines.add_child(_health)
	_tags = IFUi.flow(lines, 4)
	_tags.custom_minimum_size.y = 24
	show_fighter(fighter)


## [param changes] are any of the keys of a fighter in the view.
func show_fighter(changes: Dictionary) -> void:
	_fighter.merge(changes, true)
	_health.show_value(_fighter.name, _fighter.health, _fighter.maxHealth)
	_picture.self_modulate = Color.WHITE if _fighter.health > 0 else Color(0.35, 0.35, 0.4, 0.45)
	IFUi.clear(_tags)
	if _fighter.health == 0:
		return
	if _fighter.side == "party":
		IFUi.chip(_tags, tr("AP %d/%d") % [_fighter.points, _fighter.maxPoints])
	if _fighter.shield > 0:
		IFUi.chip(_tags, tr("Shield %d") % _fighter.shield, &"IFGood")
	for status: Dictionary in _fighter.statuses:
		IFUi.chip(_tags, "%s %s" % [status.name, status.turns], &"IFGood" if status.type == "Buff" else &"IFBad")


func offer(can_be_picked: bool, is_marked: bool) -> void:
	_button.disabled = not can_be_picked
	_button.focus_mode = FOCUS_ALL if can_be_picked else FOCUS_NONE
	_button.mouse_default_cursor_shape = CURSOR_POINTING_HAND if can_be_picked else CURSOR_ARROW
	_button.set_pressed_no_signal(is_marked)


func focus() -> void:
	_button.grab_focus(true)


func lunge(seconds: float) -> void:
	_picture.pivot_offset = _picture.size / 2
	var motion := create_tween().set_trans(Tween.TRANS_QUAD)
	motion.tween_property(_picture, ^"scale", Vector2.ONE * 1.25, seconds * 0.4)
	motion.tween_property(_picture, ^"scale", Vector2.ONE, seconds * 0.6)


## Words that rise from the card, which flashes in their colour: one of the palette's.
func flash(words: String, color_name: StringName, seconds: float) -> void:
	var color := get_theme_color(color_name, &"IF")
	var figure := IFUi.word(_picture, words, &"IFFigure")
	figure.add_theme_color_override(&"font_color", color)
	figure.position = (_picture.size - figure.get_minimum_size()) / 2
	var motion := figure.create_tween().set_parallel()
	motion.tween_property(_picture, ^"modulate", Color.WHITE, seconds).from(color * 1.5)
	motion.tween_property(figure, ^"position:y", -50.0, seconds * 2).as_relative()
	motion.tween_property(figure, ^"modulate:a", 0.0, seconds).set_delay(seconds)
	motion.chain().tween_callback(figure.queue_free)
