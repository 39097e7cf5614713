extends MarginContainer
## One fighter's card.

signal pressed

const _Session := preload("session.gd")
const _Look := preload("look.gd")
const _PADDING := 10
## The height of all but the picture, with one row of tags.
const CHROME := 80.0

var _fighter := {}
var _button: Button
var _picture: TextureRect
var _health := IFMeter.new()
var _tags: HFlowContainer


func _init(session: _Session, fighter: Dictionary) -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	size_flags_vertical = SIZE_SHRINK_END
	_button = _Look.button(self, "%s:%d" % [fighter.side, fighter.index], "", pressed.emit)
	_button.size_flags_vertical = SIZE_FILL
	_button.toggle_mode = true
	_button.accessibility_name = fighter.name
	_button.theme_type_variation = &"IFFighter"
	var lines := IFUi.column(IFUi.margins(self, _PADDING, 8), 4)
	_picture = _Look.picture(lines, session.picture(fighter.image), Vector2.ZERO, fighter.name)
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
		# One that lasts for the whole battle has no turns to count.
		var words: String = "%s %d" % [status.name, status.turns] if status.turns > 0 else status.name
		IFUi.chip(_tags, words, &"IFGood" if status.type == "Buff" else &"IFBad")


func fit(width: float, picture_height: float) -> void:
	_picture.custom_minimum_size = Vector2(width - 2 * _PADDING, picture_height)
	_health.compact = width < 160
	show_fighter({})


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
