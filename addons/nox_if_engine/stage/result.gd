extends CenterContainer
## The card that shows a victory's spoils, or how the story ended.

signal chosen(id: String)

const _Session := preload("session.gd")
const _Look := preload("look.gd")

var _session: _Session
var _lines: VBoxContainer


func _init(session: _Session) -> void:
	_session = session
	hide()
	var card := IFUi.panel(self, &"IFGlass")
	card.custom_minimum_size.x = 460
	_lines = IFUi.column(IFUi.margins(card, 14, 10), 12)


## [param report] is the data of the cue [code]battle_report[/code].
func show_victory(report: Dictionary) -> void:
	_begin(tr("The battle is over"), tr("Victory"))
	var spoils := _Look.grid(_lines, clampi(report.exp.size() + report.loot.size(), 1, 3))
	for gain: Dictionary in report.exp:
		_add_spoil(spoils, gain, tr("+%d experience") % gain.gained)
	for stack: Dictionary in report.loot:
		_add_spoil(spoils, stack, tr("Found ×%d") % stack.count)
	_offer({"onward": "Continue"})


func show_ending(view: Dictionary) -> void:
	var label: Variant = view.ending.get("label") if view.ending != null else tr("There is no way on from here.")
	_begin(tr("The end") if label and view.ending != null else "", label if label else tr("The end"))
	var answers := {"title": "Title screen", "load": "Load", "undo": "Take back the last move"}
	if not view.canUndo:
		answers.erase("undo")
	_offer(answers)


func first() -> Control:
	return _lines.get_child(-1).get_child(0)


func _begin(caption: String, heading: String) -> void:
	show()
	IFUi.clear(_lines)
	for label: Label in [IFUi.text(_lines, caption, &"IFCaption"), IFUi.text(_lines, heading, &"IFTitle")]:
		label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER


func _add_spoil(parent: Control, shown: Dictionary, words: String) -> void:
	var column := _Look.entry(parent, _session.picture(shown.image), shown.name, "", 48)
	column.custom_minimum_size.x = 120
	IFUi.text(column, words, &"IFGood")


func _offer(answers: Dictionary) -> void:
	var line := IFUi.row(_lines, 8)
	line.alignment = BoxContainer.ALIGNMENT_CENTER
	for id: String in answers:
		_Look.button(line, "result:" + id, tr(answers[id]), chosen.emit.bind(id))
