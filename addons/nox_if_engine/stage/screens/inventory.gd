extends "screen.gd"
## What the party carries, and what can be done with it now.

## The item that the player has asked to drop, until they confirm.
var _dropping := ""


func title() -> String:
	return tr("Inventory")


func fill(body: VBoxContainer) -> void:
	var items: Array = _session.system("inventory").get("items", []).duplicate()
	var defined := items.map(func(item: Dictionary) -> String: return item.id)
	for item: Dictionary in _session.view.sheet.items:
		if item.id not in defined:
			items.append(item.merged({"count": item.value, "uses": [], "canDrop": false}))
	IFUi.text(body, tr("You carry nothing.") if items.is_empty() else "", &"IFAside")
	_columns(body, 360, items, _add)


func _add(item: Dictionary, grid: Control) -> void:
	var buttons := IFUi.flow(_entry(grid, item, " ×%d" % item.count if item.count != 1 else ""), 6)
	for use: Dictionary in item.uses:
		_choice(buttons, use.id, use.text if use.target else tr("Use"))
	if item.canDrop:
		_Look.button(buttons, "drop:" + item.id, tr("Drop one for good?") if _dropping == item.id else tr("Drop"), _drop.bind(item.id))


func _drop(id: String) -> void:
	_dropping = id if _dropping != id else ""
	if _dropping.is_empty():
		_session.command("item.drop", {"id": id})
	changed.emit()
