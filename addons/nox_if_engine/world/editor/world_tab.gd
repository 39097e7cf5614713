@tool
extends "../../editor/tab.gd"
## Runs a world for some days, and shows why each situation, fact, deed and line of dialogue is as it is.

const _ProjectFiles := preload("../../editor/project_files.gd")
const _PACK_KEY := "\"settlements\"\\s*:"
const _MOST_FACTS := 200

var _world := IFWorld.new()
var _pack: IFWorldPack
var _watcher: IFWatcher
var _paths: OptionButton
var _seed: LineEdit
var _days: SpinBox
var _status: Label
var _subjects: Tree
var _trace: Tree
var _picked := []


func _build() -> void:
	var bar := UI.add(self, HBoxContainer.new())
	_paths = UI.menu(bar, "World", _load, 300)
	_paths.get_popup().about_to_popup.connect(_list_worlds)
	UI.label(bar, "Seed")
	_seed = UI.field(bar, "Seed", "0", 70)
	_seed.text_submitted.connect(_run.unbind(1))
	UI.label(bar, "Days")
	_days = UI.add(bar, SpinBox.new(), "Days")
	_days.max_value = 3650
	_days.value_changed.connect(_run.unbind(1))
	_status = UI.status(bar)
	var split := UI.fill(self, HSplitContainer.new())
	_subjects = UI.fill(split, Tree.new(), "What to explain")
	_subjects.hide_root = true
	_subjects.item_selected.connect(_on_selected)
	_trace = UI.fill(split, Tree.new(), "Reasons", 1.6)
	# A world needs no book, so this tab does not wait for one.
	visibility_changed.connect(_on_visibility_changed)
	set_process(false)


func _process(_delta: float) -> void:
	if _world.process():
		set_process(false)
		_list_subjects()
	else:
		_status.text = "Living day %d…" % _world.clock().day


func _on_visibility_changed() -> void:
	if is_visible_in_tree() and _pack == null:
		_list_worlds()
		_load()


func _list_worlds() -> void:
	var pattern := RegEx.create_from_string(_PACK_KEY)
	var paths := Array(_ProjectFiles.with_suffix(["ifworld", "json"])).filter(
		func(path: String) -> bool: return path.ends_with(".ifworld") or pattern.search(FileAccess.get_file_as_string(path)) != null
	)
	paths.sort_custom(func(a: String, b: String) -> bool: return [a.begins_with("res://addons/"), a] < [b.begins_with("res://addons/"), b])
	UI.set_items(_paths, paths)


func _load() -> void:
	var path := UI.selected_text(_paths)
	if path.is_empty():
		_status.text = "This project has no world yet. Save one as a .ifworld or .json file."
		return
	_pack = IFWorldPack.compile(path)
	_watcher = IFWatcher.new(_pack.sources)
	_watcher.saved.connect(_load, CONNECT_DEFERRED)
	_run()


func _run() -> void:
	if _pack == null:
		return
	_subjects.clear()
	_trace.clear()
	var opened := _world.open(_pack, _seed.text if _seed.text else "0")
	set_process(opened.ok)
	if opened.ok:
		_world.frame_budget_ms = 20.0
		_world.advance(int(_days.value) * 24)
		return
	_status.text = "The packs have errors." if _pack.validate() else "It cannot be run here: " + opened.message
	var errors := _pack.validate().map(func(text: String) -> Dictionary: return {"text": text, "holds": false, "because": []})
	_show_reason(null, {"text": UI.selected_text(_paths), "because": errors})


func _list_subjects() -> void:
	var totals := _world.totals()
	_status.text = "Day %d: %d people, %d facts, hash %s" % [_world.clock().day, totals.people, totals.facts, _world.content_hash().left(12)]
	var root := _subjects.create_item()
	var open := _heading(root, "Open situations")
	for situation: Dictionary in _world.situations():
		_subject(open, situation.text, [&"explain", situation.id])
	var places := _heading(root, "Places and people")
	var settlements: Array = _world.map().settlements
	_world.on_screen = settlements.map(func(place: Dictionary) -> String: return place.id)
	for settlement: Dictionary in settlements:
		_list_place(places, _world.place(settlement.id))
	_world.on_screen = []
	var facts := _heading(root, "Latest facts")
	var latest := _world.facts().slice(-_MOST_FACTS)
	latest.reverse()
	for fact: Dictionary in latest:
		_subject(facts, "Day %d: %s" % [fact.day, fact.text], [&"explain", fact.id])
	if _subjects.get_selected() == null:
		(open if open.get_child_count() > 0 else places).get_first_child().select(0)


func _list_place(parent: TreeItem, place: Dictionary) -> void:
	var row := _subject(parent, "%s (%s)" % [place.name, place.id], [&"explain", place.id])
	row.collapsed = true
	var player := _world.player()
	for one: Dictionary in place.present.people + place.present.sites + place.present.groups:
		_subject(row, "%s (%s)" % [one.name, one.id], [&"explain", one.id])
		if one.family == "people" and not player.is_empty() and one.id != player.id:
			_subject(row, "What %s would say" % one.name, [&"explain_talk", one.id])


func _heading(root: TreeItem, text: String) -> TreeItem:
	var row := root.create_child()
	row.set_text(0, text)
	return row


## [param question] is a method of the world and its argument.
func _subject(parent: TreeItem, text: String, question: Array) -> TreeItem:
	var row := parent.create_child()
	row.set_text(0, text)
	row.set_metadata(0, question)
	if question == _picked:
		row.uncollapse_tree()
		row.select(0)
	return row


func _on_selected() -> void:
	var question: Variant = _subjects.get_selected().get_metadata(0)
	if question == null:
		return
	_picked = question
	_trace.clear()
	_show_reason(null, _world.call(_picked[0], _picked[1]))


func _show_reason(parent: TreeItem, reason: Dictionary) -> void:
	var row := _trace.create_item(parent)
	row.set_text(0, reason.text)
	row.set_autowrap_mode(0, TextServer.AUTOWRAP_WORD_SMART)
	if reason.has("holds"):
		row.set_icon(0, UI.icon(&"StatusSuccess" if reason.holds else &"StatusError"))
		row.set_description(0, "passed" if reason.holds else "failed")
		# What passed needs no closer look, unless it is asked for.
		row.collapsed = reason.holds
	for inner: Dictionary in reason.because:
		_show_reason(row, inner)
