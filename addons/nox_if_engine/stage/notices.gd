extends Control
## Banners that come and go by themselves.

const _Layout := preload("layout.gd")
const _SECONDS := 3.5
const _MOST := 4
const _WIDTH := 435.0

var _stack: VBoxContainer
var _is_low := false


func _init() -> void:
	_stack = IFUi.column(self, 6)
	resized.connect(_arrange)


## With [param is_low] they keep to the lower edge, clear of an open screen's heading.
func tell(words: String, is_low: bool) -> void:
	_is_low = is_low
	_arrange()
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


func _arrange() -> void:
	# Below the toolbar, which has two rows on an upright stage.
	var column := _Layout.column_in(size, _WIDTH, 104 if _Layout.is_upright(size) else 72)
	_Layout.put(_stack, Rect2(column.position.x, column.end.y if _is_low else column.position.y, column.size.x, 0))
	_stack.grow_vertical = GROW_DIRECTION_BEGIN if _is_low else GROW_DIRECTION_END
