extends "screen.gd"
## The mod manager. Each change loads the game again, so the lists show what it did.

const _STATES := {
	"loaded": ["Loaded", &"IFGood"], "broken": ["Broken", &"IFBad"], "off": ["Off", &"IFSmall"],
	"unused": ["Not in this game", &"IFSmall"], "shadowed": ["Replaced by another copy", &"IFSmall"],
	"installed": ["Installed", &"IFGood"], "update-available": ["Update available", &"IFAccent"],
	"not-installed": ["Not installed", &"IFSmall"], "modified-locally": ["Modified locally", &"IFBad"],
	"Installed": ["installed", &"IFGood"], "Disabled": ["off", &"IFSmall"], "InCatalog": ["to install", &"IFAccent"],
	"VersionMismatch": ["wrong version", &"IFBad"], "Missing": ["missing", &"IFBad"],
}
const _MOST_CONFLICTS := 200

## The id of the button that would confirm what the player has asked for; empty if nothing waits for that.
var _asking := ""
var _is_working := false
## The ids of the mods that the last download brought.
var _arrived := []
## False when those came with a collection, which may be another game's.
var _came_alone := false
var _search := ""
var _progress: Label


func title() -> String:
	return tr("Mods")


func fill(body: VBoxContainer) -> void:
	match _tabs(body, ["Installed", "Conflicts", "Collections", "Catalog"]):
		_ when _is_working:
			_progress = IFUi.text(body, tr("Downloading…"), &"IFAside")
		"Installed":
			var statuses := _session.mods.manager.statuses(_session.runner.language)
			var order := statuses.filter(func(mod: Dictionary) -> bool: return mod.state == "loaded")
			for mod: Dictionary in statuses:
				_add_mod(body, mod, order)
		"Conflicts":
			_add_conflicts(body)
		"Collections":
			_add_arrivals(body)
			var statuses := _session.mods.manager.statuses()
			for collection: Dictionary in _session.mods.manager.collections(_session.runner.language):
				_add_collection(body, collection, statuses)
		"Catalog":
			_add_arrivals(body)
			_add_catalog(body)


## A download alone does not put a mod in the game, and an update stops its code, so the rest is offered on the spot.
func _add_arrivals(body: Control) -> void:
	for mod: Dictionary in _session.mods.manager.statuses(_session.runner.language):
		var waits: bool = _came_alone if mod.state == "unused" else mod.state == "loaded" and mod.asksTrust and not mod.trusted
		if waits and mod.id in _arrived:
			_add_mod(body, mod, [])


## A card with a name, a state and a description. Returns its row of buttons and its column.
func _card(body: Control, shown: Dictionary, state: String) -> Array[Control]:
	var lines := IFUi.column(IFUi.panel(body, &"IFCard"), 6)
	var halves := _row_or_column(lines, 6)
	var top := IFUi.flow(halves, 10)
	top.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	IFUi.word(top, shown.name.left(36), &"IFChoiceText")
	if state in _STATES:
		IFUi.chip(top, tr(_STATES[state][0]), _STATES[state][1])
	IFUi.word(top, ("%s  %s" % [shown.get("version", ""), shown.get("author", "")]).left(44), &"IFSmall")
	var buttons: Container = (IFUi.flow if room.x < _COMPACT else IFUi.row).call(halves, 10)
	IFUi.text(lines, shown.description, &"IFSmall")
	return [buttons, lines]


func _add_mod(body: Control, mod: Dictionary, order: Array) -> void:
	var card := _card(body, mod, mod.state)
	for reason: String in mod.reasons:
		IFUi.text(card[1], reason, &"IFBad")
	if mod.state == "shadowed":
		return
	if mod.asksTrust:
		_Look.switch(card[0], "trust:" + mod.id, tr("Run its code"), mod.trusted, _on_trust.bind(mod.id))
		if mod.state == "loaded" and not mod.trusted and mod.id in _arrived:
			IFUi.text(card[1], tr("Its code does not run until you trust this version."), &"IFAside")
	if _asking == "allow:" + mod.id:
		var warning := tr("Its code will be able to do anything that this game can, such as read and change your files.")
		_add_question(card[1], _asking, warning, tr("I trust this mod"), _change.bind("set_trusted", [mod.id, true]))
	if not mod.shipped:
		_Look.button(card[0], "remove:" + mod.id, tr("Remove"), _ask.bind("delete:" + mod.id))
	if _asking == "delete:" + mod.id:
		_add_question(card[1], _asking, tr("Its files will be deleted."), tr("Delete them"), _change.bind("uninstall", [mod.id]))
	if mod.state == "unused":
		for game: Dictionary in _session.mods.games().filter(func(one: Dictionary) -> bool: return one.current and one.isCollection):
			_Look.button(card[0], "add:" + mod.id, tr("Add to this game"), _change.bind("edit_collection", [game.id, {"add": [mod.id]}]))
		return
	for step: int in [-1, 1] if mod in order else []:
		_add_mover(card[0], order, order.find(mod), step)
	var switch := func(on: bool) -> void: _change("set_enabled", [mod.id, on])
	_Look.switch(card[0], "enable:" + mod.id, tr("On"), mod.enabled, switch)


func _add_question(parent: Control, id: String, warning: String, answer: String, action: Callable) -> void:
	var line := _row_or_column(parent, 10)
	IFUi.text(line, warning, &"IFBad")
	_Look.button(line, id, answer, action)


func _add_mover(parent: Control, order: Array, index: int, step: int) -> void:
	var first := mini(index, index + step)
	var ids := order.map(func(mod: Dictionary) -> String: return mod.id)
	var can_move: bool = first >= 0 and first + 1 < ids.size() and not order[first + 1].depends.any(func(need: String) -> bool: return need.nocasecmp_to(ids[first]) == 0)
	if can_move:
		ids.insert(first, ids.pop_at(first + 1))
	var id := "%s:%s" % ["earlier" if step < 0 else "later", order[index].id]
	var button := _Look.button(parent, id, "↑" if step < 0 else "↓", _change.bind("reorder", [ids]), can_move)
	button.tooltip_text = tr("Load earlier") if step < 0 else tr("Load later, and win conflicts")


func _add_conflicts(body: Control) -> void:
	var conflicts := _session.mods.manager.conflicts()
	var others := _session.mods.diagnostics()
	if conflicts.is_empty() and others.is_empty():
		IFUi.text(body, tr("No mod replaces anything of another's, and none has a problem."), &"IFAside")
	for conflict: Dictionary in conflicts.slice(0, _MOST_CONFLICTS):
		var line := _row_or_column(IFUi.panel(body, &"IFCard"), 10)
		IFUi.text(line, tr("%s replaces \"%s\" of %s") % [conflict.winner, conflict.key, conflict.loser])
		var tags := IFUi.row(line, 6)
		IFUi.chip(tags, conflict.what)
		IFUi.chip(tags, tr("Meant") if conflict.linked else tr("By load order"), &"IFGood" if conflict.linked else &"IFBad")
	for found: Dictionary in others.slice(0, _MOST_CONFLICTS):
		IFUi.text(body, found.text, &"IFBad" if found.severity == "error" else &"IFSmall")
	var rest := maxi(conflicts.size() - _MOST_CONFLICTS, 0) + maxi(others.size() - _MOST_CONFLICTS, 0)
	IFUi.text(body, tr("And %d more.") % rest if rest > 0 else "", &"IFAside")


func _add_collection(body: Control, collection: Dictionary, statuses: Array) -> void:
	var card := _card(body, collection, "")
	IFUi.chip(card[0], tr(collection.kind))
	if not collection.install.is_empty() or collection.origin == "catalog":
		_Look.button(card[0], "complete:" + collection.id, tr("Install"), _download.bind("install_collection", [collection.id], collection.origin == "catalog"))
	for problem: String in collection.problems:
		IFUi.text(card[1], problem, &"IFBad")
	for index: int in range(collection.groups.size()) + [-1]:
		var nodes: Array = collection.nodes.filter(func(node: Dictionary) -> bool: return node.group == index)
		if index >= 0 or not nodes.is_empty():
			_add_group(card[1], collection, collection.groups[index] if index >= 0 else {"name": tr("Needed by those")}, nodes, statuses)


func _add_group(lines: Control, collection: Dictionary, group: Dictionary, nodes: Array, statuses: Array) -> void:
	lines.add_child(HSeparator.new())
	var line := _row_or_column(lines, 10)
	var name := IFUi.text(line, tr("Added") if group.name == "added" else group.name)
	name.size_flags_stretch_ratio = 0.3
	var chips := IFUi.flow(line, 6)
	chips.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	for node: Dictionary in nodes:
		IFUi.chip(chips, node.id if node.state == "Installed" else "%s: %s" % [node.id, tr(_STATES[node.state][0])], _STATES[node.state][1])
		if group.get("kind") == "mechanic" and statuses.any(func(mod: Dictionary) -> bool: return mod.id == node.id and not mod.shipped):
			_Look.button(chips, "drop:" + node.id, tr("Take out"), _change.bind("edit_collection", [collection.id, {"drop": [node.id]}]))
	var last := IFUi.row(line, 0)
	last.custom_minimum_size.x = 80
	if group.get("optional"):
		var select := func(on: bool) -> void: _change("edit_collection", [collection.id, {"select": [[group.id, on]]}])
		_Look.switch(last, "part:" + group.id, tr("On"), group.selected, select)


func _add_catalog(body: Control) -> void:
	if _session.mods.manager.catalog_urls().is_empty():
		IFUi.text(body, tr("This game names no catalog of mods."), &"IFAside")
		return
	var top := IFUi.row(body, 10)
	var field := LineEdit.new()
	field.placeholder_text = tr("Search")
	field.text = _search
	field.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	top.add_child(field)
	_Look.button(top, "refresh", tr("Refresh"), _download.bind("refresh_catalog", []))
	var list := IFUi.column(body, 12)
	var entries := _session.mods.manager.catalog(_session.runner.language)
	field.text_changed.connect(_show_entries.bind(list, entries))
	_show_entries(_search, list, entries)


func _show_entries(search: String, list: Control, entries: Array) -> void:
	_search = search
	IFUi.clear(list)
	IFUi.text(list, tr("Refresh to fetch the catalog.") if entries.is_empty() else "", &"IFAside")
	for entry: Dictionary in entries:
		if not search.is_empty() and not str([entry.name, entry.description, entry.tags, entry.category]).containsn(search):
			continue
		var card := _card(list, entry, entry.state)
		if entry.status != "stable":
			IFUi.chip(card[0], tr(entry.status))
		IFUi.text(card[1], tr("Catalogs differ about what this version holds.") if entry.disputed else "", &"IFBad")
		if entry.state in ["not-installed", "update-available"]:
			var words := tr("Install") if entry.state == "not-installed" else tr("Update")
			_Look.button(card[0], "install:" + entry.id, words, _download.bind("install", [[entry.id]]))


func _ask(id: String) -> void:
	_asking = id if id != _asking else ""
	changed.emit()


func _on_trust(on: bool, id: String) -> void:
	if on:
		_ask("allow:" + id)
	else:
		_change("set_trusted", [id, false])


func _change(method: String, args: Array) -> void:
	_asking = ""
	_session.accepts(_session.mods.manager.callv(method, args))
	_session.reload()


func _download(method: String, args: Array, adopts := false) -> void:
	var manager := _session.mods.manager
	_is_working = true
	# An await keeps its variables alive and not its object, and the player may close this screen meanwhile.
	var _kept := self
	changed.emit()
	manager.progressed.connect(_on_progress)
	var result: Dictionary = await manager.callv(method, args)
	manager.progressed.disconnect(_on_progress)
	_is_working = false
	if result.has("installed"):
		_arrived = result.installed
		_came_alone = method == "install"
	# One from a catalog becomes the player's own, so that the game picker offers it.
	if _session.accepts(result) and adopts:
		_session.accepts(manager.edit_collection(args[0], {}))
	_session.reload()


func _on_progress(_url: String, bytes: int, total: int) -> void:
	if is_instance_valid(_progress):
		_progress.text = tr("Downloading… %s") % (String.humanize_size(bytes) + (" / " + String.humanize_size(total) if total > 0 else ""))
