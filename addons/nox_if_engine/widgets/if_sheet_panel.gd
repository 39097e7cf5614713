@tool
class_name IFSheetPanel
extends VBoxContainer
## The character sheet: stats, inventory, quests, codewords and notes.

var _stats := IFStatGrid.new()
var _lists: VBoxContainer
var _listed := {}


func _init() -> void:
	size_flags_horizontal = SIZE_EXPAND_FILL
	mouse_filter = MOUSE_FILTER_IGNORE
	add_theme_constant_override(&"separation", 14)
	add_child(_stats)
	_lists = IFUi.column(self, 8)


## [param sheet] is as in [method IFPlay.view].
func show_sheet(sheet: Dictionary) -> void:
	var named := func(entry: Dictionary) -> Dictionary: return {"label": entry.name, "value": entry.value}
	_stats.show_stats(sheet.stats + sheet.variables.map(named))
	_stats.visible = _stats.get_child_count() > 0
	var lists := sheet.merged({"stats": [], "variables": []}, true)
	if lists == _listed:
		return
	_listed = lists
	IFUi.clear(_lists)
	_add_heading(tr("Inventory"))
	if sheet.items.is_empty():
		IFUi.text(_lists, tr("You carry nothing."), &"IFSmall")
	for item: Dictionary in sheet.items:
		_add_entry(item, "" if item.value == 1 else "× %s" % item.value)
	if not sheet.quests.is_empty():
		_add_heading(tr("Quests"))
	for quest: Dictionary in sheet.quests:
		_add_entry(quest, tr(str(quest.value).capitalize()))
	if not sheet.codewords.is_empty():
		_add_heading(tr("Codewords"))
	for codeword: Dictionary in sheet.codewords:
		_add_entry(codeword, "")
	if not sheet.notes.is_empty():
		_add_heading(tr("Notes"))
	for note: String in sheet.notes:
		IFUi.text(_lists, note, &"IFSmall")


func _add_heading(words: String) -> void:
	_lists.add_child(HSeparator.new())
	IFUi.text(_lists, words, &"IFCaption")


func _add_entry(entry: Dictionary, figure: String) -> void:
	var lines := IFUi.column(_lists, 0)
	var line := IFUi.row(lines, 8)
	IFUi.text(line, entry.name)
	IFUi.word(line, figure.left(20), &"IFAccent")
	IFUi.text(lines, entry.description, &"IFSmall")
