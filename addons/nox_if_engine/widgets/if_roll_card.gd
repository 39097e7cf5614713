@tool
class_name IFRollCard
extends PanelContainer
## A roll: its dice, the sum worked out, and the band that it came to.

## How much of the dice's tumble is still to come, from 1 down to 0. Until then the result is hidden.
var tumble := 0.0:
	set(value):
		tumble = value
		for die in _dice:
			die.tumble = value
		for result in _results:
			result.modulate.a = 1.0 if value == 0.0 else 0.0

var _dice: Array[IFDie] = []
var _results: Array[Control] = []


func _init() -> void:
	theme_type_variation = &"IFCard"
	mouse_filter = MOUSE_FILTER_IGNORE


## [param roll] is as in [member IFState.roll_log].
func show_roll(roll: Dictionary) -> void:
	IFUi.clear(self)
	_dice.clear()
	var lines := IFUi.column(self, 8)
	IFUi.text(lines, roll.label, &"IFCaption")
	var table := IFUi.flow(lines, 6)
	_add_dice(table, roll.faces, roll.dice, &"ink")
	if roll.has("target_faces"):
		IFUi.word(table, tr("vs"), &"IFSmall")
		_add_dice(table, roll.target_faces, roll.dice, &"bad")
	var band: String = roll.band_label + ("" if roll.crit.is_empty() else "!")
	var verdict := IFUi.text(table, band, &"IFSuccess" if roll.success else &"IFFailure")
	verdict.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	verdict.custom_minimum_size.x = 96
	var working := IFPlay.explain_roll(roll.merged({"label": ""}, true)).trim_suffix(" → " + band)
	_results = [verdict, IFUi.text(lines, working, &"IFSmall")]


## A record does not say which face came from which die, so all are drawn as the largest.
func _add_dice(parent: Control, faces: Array, notation: String, tint: StringName) -> void:
	var sides: int = faces.max() if not faces.is_empty() else 0
	for term in notation.split("d").slice(1):
		sides = maxi(sides, int(term.to_float()))
	for face: int in faces:
		var die := IFDie.new()
		die.face = face
		die.sides = sides
		die.tint = tint
		parent.add_child(die)
		_dice.append(die)
