extends "screen.gd"
## The quests, each with its entries up to the present one, and the sheet's notes.


func title() -> String:
	return tr("Journal")


func fill(body: VBoxContainer) -> void:
	var quests: Array = _session.system("quests", [])
	for is_over: bool in [false, true]:
		for quest: Dictionary in quests:
			if (quest.status == "End") == is_over:
				_add(body, quest, is_over)
	for note: String in _session.view.sheet.notes:
		IFUi.text(IFUi.panel(body, &"IFCard"), note, &"IFAside")


func _add(body: Control, quest: Dictionary, is_over: bool) -> void:
	var lines := IFUi.column(IFUi.panel(body, &"IFCard"), 10)
	var top := IFUi.row(lines, 8)
	IFUi.text(top, quest.name, &"IFHeading")
	if quest.failed:
		IFUi.chip(top, tr("Failed"), &"IFBad")
	else:
		IFUi.chip(top, tr("Done") if is_over else tr("Under way"), &"IFGood" if is_over else &"IFAccent")
	for entry: Dictionary in quest.entries:
		IFUi.text(lines, entry.text, &"IFProse" if entry == quest.entries[-1] else &"IFAside")
	var tags := IFUi.flow(lines, 6)
	# A tag without a name of its own is the script's business.
	for tag: Dictionary in quest.tags.filter(func(one: Dictionary) -> bool: return one.name != one.id):
		IFUi.chip(tags, tag.name)
