@tool
class_name IFPage
extends VBoxContainer
## What a command showed: passages, pictures, rolls, notes and endings. What follows a roll waits for its dice.

## All of the page is there.
signal revealed

const _WINS: Array[String] = ["victory", "success", "complete", "win", "cleared"]
const _LOSSES: Array[String] = ["death", "defeat", "failure", "fail"]
const _PAUSE_SHARE := 0.3

## The paths of the book's pictures, by slot.
var images := {}
## The greatest height of a picture.
var picture_height := 240.0:
	set(value):
		picture_height = value
		_fit_pictures()

var _pictures: Array[TextureRect] = []
var _reveal: Tween


func _init() -> void:
	add_theme_constant_override(&"separation", 20)
	mouse_filter = MOUSE_FILTER_IGNORE
	resized.connect(_fit_pictures)


## [param events] is a view's [code]page[/code]. Each roll tumbles for [param dice_seconds]. Every event becomes one child.
func show_events(events: Array, dice_seconds := 0.0) -> void:
	_stop()
	IFUi.clear(self)
	_pictures.clear()
	for event: Dictionary in events:
		var part := IFUi.column(self, 16)
		_fill(part, event)
		part.visible = part.get_child_count() > 0 and _reveal == null
		if _reveal != null and part.get_child_count() > 0:
			_reveal.tween_callback(part.show)
		if event.type == "roll" and dice_seconds > 0.0:
			_tumble(part.get_child(0), dice_seconds)
	_fit_pictures()
	if _reveal != null:
		_reveal.tween_callback(skip)
	else:
		revealed.emit()


func is_revealing() -> bool:
	return _reveal != null


## Stops the dice and shows the rest at once.
func skip() -> void:
	if _reveal == null:
		return
	_stop()
	for part: Control in get_children():
		part.visible = part.get_child_count() > 0
		if part.visible and part.get_child(0) is IFRollCard:
			part.get_child(0).tumble = 0.0
	revealed.emit()


func _stop() -> void:
	if _reveal != null:
		_reveal.kill()
	_reveal = null


func _tumble(card: IFRollCard, seconds: float) -> void:
	if _reveal == null:
		_reveal = create_tween()
	card.tumble = 1.0
	_reveal.tween_property(card, ^"tumble", 0.0, seconds)
	_reveal.tween_interval(seconds * _PAUSE_SHARE)


func _fill(part: Control, event: Dictionary) -> void:
	match event.type:
		"passage":
			_add_picture(part, event.passage)
			IFUi.text(part, event.passage.title, &"IFHeading")
			_add_prose(part, event.passage.text, &"IFProse")
		"text":
			_add_prose(part, event.text, &"IFProse")
		"note":
			var lines := IFUi.column(IFUi.panel(part, &"IFCard"), 2)
			IFUi.text(lines, tr("Noted"), &"IFCaption")
			_add_prose(lines, event.text, &"IFAside")
		"foe":
			_add_prose(part, tr("%s faces you.") % event.name, &"IFAside")
		"roll":
			var card := IFRollCard.new()
			part.add_child(card)
			card.show_roll(event.roll)
		"ending":
			_add_ending(part, event.ending)


func _add_prose(part: Control, words: String, variation: StringName) -> void:
	for paragraph in words.replace("\r", "").split("\n\n", false):
		var label := IFUi.text(part, paragraph.strip_edges(), variation)
		# Otherwise its first letter would decide, which may be that of a foreign name.
		label.text_direction = TEXT_DIRECTION_INHERITED
		IFUi.orient(label, paragraph)


func _add_ending(part: Control, ending: Dictionary) -> void:
	_add_picture(part, ending)
	var lines := IFUi.column(IFUi.margins(IFUi.panel(part, &"IFCard"), 0, 8), 4)
	var kind: String = ending.kind
	var labels: Array[Label] = [
		IFUi.text(lines, tr(kind.capitalize()), &"IFGood" if kind in _WINS else &"IFBad" if kind in _LOSSES else &"IFAccent"),
		IFUi.text(lines, ending.label if ending.get("label") else tr("The end"), &"IFHeading"),
		IFUi.text(lines, ending.cause if ending.get("cause") is String else "", &"IFAside"),
	]
	for label in labels:
		label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER


func _add_picture(part: Control, illustrated: Dictionary) -> void:
	var path: String = images.get(illustrated.get("illustration"), "")
	if path.is_empty():
		return
	var picture := IFUi.picture(part, path, Vector2.ZERO)
	if picture.texture == null or (not _pictures.is_empty() and _pictures[-1].texture == picture.texture):
		picture.hide()
	else:
		_pictures.append(picture)


## A wide picture fills the page's width and may lose a little above and below. A tall one is shown whole.
func _fit_pictures() -> void:
	for picture in _pictures:
		var whole := size.x / picture.texture.get_size().aspect()
		picture.custom_minimum_size.y = minf(whole, picture_height)
		var is_tall := whole > picture_height * 1.6
		picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED if is_tall else TextureRect.STRETCH_KEEP_ASPECT_COVERED
