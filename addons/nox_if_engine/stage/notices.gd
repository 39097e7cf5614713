extends Control
## Banners that come and go by themselves.

const _Look := preload("look.gd")
const _SECONDS := 3.5
const _MOST := 4

var _stack: VBoxContainer


func _init() -> void:
	_stack = IFUi.column(self, 6)


## With [param is_low] they keep to the lower edge, clear of an open screen's heading.
func tell(words: String, is_low: bool) -> void:
	_Look.place(self, _stack, Rect2(0.33, 0.98 if is_low else 0.1, 0.34, 0))
	_stack.grow_vertical = GROW_DIRECTION_BEGIN if is_low else GROW_DIRECTION_END
	if _stack.get_child_count() == _MOST:
		_stack.get_child(0).free()
	var banner := IFUi.panel(_stack, &"IFSlim")
	IFUi.text(IFUi.margins(banner, 10, 4), words, &"IFChoiceText").horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	var life := banner.create_tween()
	life.tween_property(banner, ^"modulate:a", 1.0, 0.2).from(0.0)
	life.tween_interval(_SECONDS)
	life.tween_property(banner, ^"modulate:a", 0.0, 0.5)
	life.tween_callback(banner.queue_free)


func clear() -> void:
	IFUi.clear(_stack)
