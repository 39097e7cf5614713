@tool
class_name IFMeter
extends VBoxContainer
## A named number, with a bar if it has a maximum.

const _GLIDE_SECONDS := 0.35
const _LOW := 0.25

## Whether the bar always has the colour of danger, and not only when it is low.
var hostile := false
## Whether to leave the maximum to the bar, and write only the value.
var compact := false

var _name: Label
var _number: Label
var _bar := ProgressBar.new()
var _glide: Tween


func _init() -> void:
	size_flags_horizontal = SIZE_EXPAND_FILL
	mouse_filter = MOUSE_FILTER_IGNORE
	add_theme_constant_override(&"separation", 3)
	var line := IFUi.row(self, 6)
	_name = IFUi.word(line, "", &"IFCaption")
	_name.size_flags_horizontal = SIZE_EXPAND_FILL
	_name.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_number = IFUi.word(line, "")
	_number.text_direction = TEXT_DIRECTION_LTR
	_bar.show_percentage = false
	_bar.step = 0.0
	_bar.custom_minimum_size.y = 5
	_bar.mouse_filter = MOUSE_FILTER_IGNORE
	add_child(_bar)


## Without [param most] there is no bar. The bar glides when only the value has changed.
func show_value(label: String, value: Variant, most: Variant = null) -> void:
	var glides: bool = is_inside_tree() and label == _name.text
	_name.text = label
	_number.text = str(value) if most == null or compact else "%s / %s" % [value, most]
	_bar.visible = most != null and most > 0
	if not _bar.visible:
		return
	_bar.max_value = most
	_bar.theme_type_variation = &"IFDanger" if hostile or value <= most * _LOW else &""
	if _glide != null:
		_glide.kill()
	if glides:
		_glide = create_tween()
		_glide.tween_property(_bar, ^"value", value, _GLIDE_SECONDS)
	else:
		_bar.value = value
