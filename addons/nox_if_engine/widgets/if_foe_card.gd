@tool
class_name IFFoeCard
extends PanelContainer
## The enemy in a fight.

var _portrait: TextureRect
var _caption: Label
var _name: Label
var _figures: Control
var _health := IFMeter.new()


func _init() -> void:
	theme_type_variation = &"IFCard"
	mouse_filter = MOUSE_FILTER_IGNORE
	var line := IFUi.row(self, 14)
	_portrait = IFUi.picture(line, "", Vector2(84, 84))
	var words := IFUi.column(line, 4)
	var top := IFUi.row(words, 8)
	var titles := IFUi.column(top, 0)
	_caption = IFUi.text(titles, " ", &"IFCaption")
	_name = IFUi.text(titles, " ", &"IFProse")
	_figures = IFUi.column(top, 4)
	_figures.size_flags_horizontal = SIZE_SHRINK_END
	_health.hostile = true
	words.add_child(_health)


## [param fight] is as in [method IFPlay.view]; null hides the card. [param images] has paths by slot.
func show_fight(fight: Variant, images := {}) -> void:
	visible = fight != null
	if fight == null:
		return
	_portrait.texture = IFUi.texture(images.get(fight.get("portrait", ""), ""))
	_portrait.visible = _portrait.texture != null
	_caption.text = tr("Enemy") if fight.count == 1 else tr("Enemy %d of %d") % [fight.index + 1, fight.count]
	_name.text = fight.name
	_health.show_value(fight.healthLabel, fight.health, fight.maxHealth)
	IFUi.clear(_figures)
	for figure: Dictionary in fight.figures:
		IFUi.chip(_figures, "%s %s" % [figure.label, figure.value])
