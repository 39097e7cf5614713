extends "screen.gd"
## The character sheet of a game that has a ruleset.


func title() -> String:
	return tr("Character")


func is_narrow() -> bool:
	return true


func fill(body: VBoxContainer) -> void:
	var panel := IFSheetPanel.new()
	body.add_child(panel)
	panel.show_sheet(_session.view.sheet)
