extends CenterContainer
## The card that shows a victory's spoils, or how the story ended.

signal chosen(id: String)

const _Session := preload("session.gd")
const _Look := preload("look.gd")
const _Layout := preload("layout.gd")
const _WIDTH := 460.0
const _SPOIL_WIDTH := 210.0
## The card's width around the spoils, and its height around them.
const _CHROME := Vector2(80, 220)

var _session: _Session
var _card: PanelContainer
var _caption: Label
var _heading: Label
var _scroller := IFScroller.new()
var _spoils: GridContainer
var _answers: HFlowContainer


func _init(session: _Session) -> void:
	_session = session
	hide()
	_card = IFUi.panel(self, &"IFGlass")
	var lines := IFUi.column(IFUi.margins(_card, 14, 10), 12)
	_caption = IFUi.text(lines, "", &"IFCaption")
	_heading = IFUi.text(lines, " ", &"IFTitle")
	for label: Label in [_caption, _heading]:
		label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	lines.add_child(_scroller)
	_spoils = _Look.grid(_scroller, 1)
	_spoils.size_flags_horizontal = SIZE_EXPAND_FILL
	_spoils.minimum_size_changed.connect(_arrange)
	_answers = IFUi.flow(lines, 8)
	_answers.alignment = FlowContainer.ALIGNMENT_CENTER


func _ready() -> void:
	# Its own size cannot shrink below the card's.
	get_parent().resized.connect(_arrange)


## [param report] is the data of the cue [code]battle_report[/code].
func show_victory(report: Dictionary) -> void:
	_begin(tr("The battle is over"), tr("Victory"))
	for gain: Dictionary in report.exp:
		_add_spoil(gain, tr("+%d experience") % gain.gained)
	for stack: Dictionary in report.loot:
		_add_spoil(stack, tr("Found ×%d") % stack.count)
	_offer({"onward": "Continue"})


func show_ending(view: Dictionary) -> void:
	var label: Variant = view.ending.get("label") if view.ending != null else tr("There is no way on from here.")
	_begin(tr("The end") if label and view.ending != null else "", label if label else tr("The end"))
	var answers := {"title": "Title screen", "load": "Load", "undo": "Take back the last move"}
	if not view.canUndo:
		answers.erase("undo")
	_offer(answers)


func first() -> Control:
	return _answers.get_child(0)


func _begin(caption: String, heading: String) -> void:
	show()
	IFUi.clear(_spoils)
	_caption.text = caption
	_caption.visible = not caption.is_empty()
	_heading.text = heading


func _add_spoil(shown: Dictionary, words: String) -> void:
	IFUi.text(_Look.entry(_spoils, _session.picture(shown.image), shown.name, "", 48), words, &"IFGood")


func _offer(answers: Dictionary) -> void:
	IFUi.clear(_answers)
	for id: String in answers:
		_Look.button(_answers, "result:" + id, tr(answers[id]), chosen.emit.bind(id))
	_arrange()


func _arrange() -> void:
	var room := get_parent_area_size() - Vector2.ONE * 2 * _Layout.MARGIN
	_spoils.columns = clampi(mini(_spoils.get_child_count(), floori((room.x - _CHROME.x) / _SPOIL_WIDTH)), 1, 3)
	_card.custom_minimum_size.x = minf(maxf(_WIDTH, _spoils.columns * _SPOIL_WIDTH + _CHROME.x), room.x)
	_scroller.visible = _spoils.get_child_count() > 0
	_scroller.custom_minimum_size.y = minf(_spoils.get_combined_minimum_size().y, room.y - _CHROME.y)
