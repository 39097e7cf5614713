class_name IFWorldPlayer
extends PanelContainer
## Plays a world on its map: travel, trade, talk and the journal. Give it a [member pack] or a [member pack_path].

const _Rows := preload("rows.gd")
const _KEPT_NEWS := 30
## Hours a second.
const _SPEEDS: Dictionary[String, float] = {"Pause": 0.0, "Play": 2.0, "Fast": 24.0}
const _JOURNEY_SPEED := 6.0

@export var pack: IFWorldPack
## A pack's file or folder, absolute or relative to this scene, for when there is no [member pack].
@export var pack_path := ""
## Empty for a new world each time.
@export var world_seed := ""
@export var palette := IFPalette.new()
@export var save_root := "user://worlds"

var world := IFWorld.new()

var _map := IFWorldMap.new()
var _status := Label.new()
var _side := _Rows.new()
var _below := _Rows.new()
var _amount := SpinBox.new()
var _speed := 0.0
var _news: Array[String] = []
var _stale := true
var _folder := ""


func _ready() -> void:
	if pack == null:
		var is_relative := pack_path.is_relative_path() and scene_file_path != ""
		pack = IFWorldPack.from_file(scene_file_path.get_base_dir().path_join(pack_path).simplify_path() if is_relative else pack_path)
	IFUi.fill_if_unsized(self)
	_build()
	world.language = TranslationServer.get_locale()
	var opened := world.open(pack, world_seed if world_seed else str(randi()))
	set_process(opened.ok)
	if not opened.ok:
		_below.show_rows([[{"text": opened.message}]])
		return
	_folder = save_root.path_join(pack.id.uri_encode().replace(".", "%2E"))
	world.updated.connect(_invalidate)
	world.fact_recorded.connect(_on_fact)
	_map.show_world(world)
	_pick(world.player().get("at", world.map().settlements[0].id))


func _process(delta: float) -> void:
	var was_travelling := _is_travelling()
	if world.process() and world.dialogue().is_empty():
		var hours := _map.hour_fraction + delta * (maxf(_speed, _JOURNEY_SPEED) if _is_travelling() else _speed)
		_map.hour_fraction = fmod(hours, 1.0)
		# An hour at a time, so that a journey stops where it ends.
		if hours >= 1.0:
			world.advance(1)
	if was_travelling and not _is_travelling():
		_pick(world.player().at)
	if _stale and world.clock().caughtUp:
		_refresh()


func _build() -> void:
	theme = palette.build()
	# Rows of many small buttons need the outline of a choice, and less room than a menu's.
	for look: StringName in [&"normal", &"hover", &"pressed", &"disabled"]:
		var box: StyleBox = theme.get_stylebox(look, &"IFChoice").duplicate()
		box.set_content_margin_all(5)
		box.content_margin_left = 10
		box.content_margin_right = 10
		theme.set_stylebox(look, &"Button", box)
	var backdrop := StyleBoxFlat.new()
	backdrop.bg_color = palette.paper
	add_theme_stylebox_override(&"panel", backdrop)
	var columns := IFUi.row(IFUi.margins(self, 10, 10), 14)
	var left := _add(columns, VBoxContainer.new(), 1.7)
	var bar := _add(left, HBoxContainer.new())
	_status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_add(bar, _status, 1.0)
	var speeds := ButtonGroup.new()
	for title in _SPEEDS:
		var button := IFUi.button(bar, tr(title), set.bind(&"_speed", _SPEEDS[title]))
		button.toggle_mode = true
		button.button_group = speeds
		button.button_pressed = _SPEEDS[title] == _speed
	IFUi.button(bar, tr("Save"), _save)
	IFUi.button(bar, tr("Load"), _load)
	_map.place_picked.connect(_pick)
	_add(left, _map, 2.4)
	_add(_scrolling(left), _below, 1.0)
	var right := _add(columns, VBoxContainer.new(), 1.0)
	_amount.min_value = 1
	_amount.max_value = 9999
	_amount.value = 10
	_amount.prefix = tr("Amount to trade:")
	_amount.accessibility_name = "Amount to trade"
	_add(right, _amount)
	_add(_scrolling(right), _side, 1.0)


static func _add(parent: Control, child: Control, share := 0.0) -> Control:
	if share > 0.0:
		child.size_flags_horizontal = SIZE_EXPAND_FILL
		child.size_flags_vertical = SIZE_EXPAND_FILL
		child.size_flags_stretch_ratio = share
	parent.add_child(child)
	return child


static func _scrolling(parent: Control) -> Control:
	var scroll: ScrollContainer = _add(parent, ScrollContainer.new(), 1.0)
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.follow_focus = true
	return scroll


func _is_travelling() -> bool:
	return world.player().get("trip") != null


func _invalidate() -> void:
	_stale = true


func _pick(id: String) -> void:
	_map.picked = id
	var here: String = world.player().get("at", "")
	world.on_screen = [id] if here in ["", id] else [id, here]
	_stale = true


func _note(text: String) -> void:
	_news.push_front(text)
	_news.resize(mini(_news.size(), _KEPT_NEWS))
	_stale = true


func _on_fact(fact: Dictionary) -> void:
	_note(tr("Day %d: %s") % [fact.day, fact.text])


## Runs a command, and says why if it is refused.
func _try(command: Callable) -> void:
	await world.settled()
	var result: Dictionary = command.call()
	if not result.ok:
		_note(result.message)
	_refresh()
	if not world.dialogue().is_empty():
		_below.focus_first()


func _save() -> void:
	var result := world.save_to(_folder)
	_note(tr("Saved.") if result.ok else result.message)


func _load() -> void:
	var result := world.load_from(_folder)
	if result.ok:
		_news.clear()
		_map.show_world(world)
		_pick(world.player().get("at", "") if world.player().get("at", "") else _map.picked)
	_note(tr("Loaded.") if result.ok else tr("There is no saved game.") if result.code == "save-missing" else result.message)


func _refresh() -> void:
	_stale = false
	var clock := world.clock()
	var stock: Dictionary = world.player().get("stock", {})
	var carried: Array = world.map().goods.filter(func(good: Dictionary) -> bool: return stock.has(good.id))
	var words := carried.map(func(good: Dictionary) -> String: return "%d %s" % [stock[good.id], good.name])
	_status.text = " · ".join([tr("Day %d, %02d:00") % [clock.day, clock.hour]] + words)
	_map.refresh()
	_side.show_rows(_journal_rows() + _place_rows(world.place(_map.picked)))
	_below.show_rows(_dialogue_rows())


func _dialogue_rows() -> Array:
	var line := world.dialogue()
	if line.is_empty():
		var hint := [[{"text": tr("Talk to someone, or pick a place on the map to travel there."), "faint": true}]]
		return _news.map(func(text: String) -> Array: return [{"text": text}]) if _news else hint
	var rows := [[{"text": "%s: %s" % [line.name, line.text]}]]
	for option: Dictionary in line.options:
		rows.append([{"text": option.text, "press": _try.bind(world.reply.bind(option.id)), "locked": option.reason}])
	return rows


func _journal_rows() -> Array:
	var promises := {
		"active": tr("You promised help by day %d."),
		"resolved": tr("You kept your promise."),
		"superseded": tr("Events overtook your promise."),
		"released": tr("You took back your promise."),
		"failed": tr("You broke your promise."),
	}
	var rows := []
	for entry: Dictionary in world.journal():
		if entry.tracked or entry.status == "open":
			var promise: String = promises.get(entry.promise, "").replace("%d", str(entry.due))
			var toggle := {"text": tr("Untrack" if entry.tracked else "Track"), "press": _try.bind(world.track.bind(entry.id, not entry.tracked))}
			rows.append([{"text": "%s %s" % [entry.text, promise], "faint": entry.status != "open"}, toggle])
	return [[{"text": tr("Journal"), "heading": true}]] + rows if rows else []


func _place_rows(place: Dictionary) -> Array:
	var offers := world.offers()
	var goods: Array = world.map().goods
	var speaker: String = world.dialogue().get("speaker", "")
	var buttons := func(target: String, good := "") -> Array:
		var cells := []
		for offer: Dictionary in offers.filter(func(one: Dictionary) -> bool: return one.target == target):
			for way: Dictionary in offer.goods if offer.goods else [{"id": "", "reason": offer.reason}]:
				if way.id == good:
					cells.append({"text": offer.name, "press": _try.bind(_take.bind(offer, good)), "locked": way.reason})
		return cells
	var rows := [[{"text": place.name, "heading": true}] + buttons.call(place.id)]
	rows.append([{"text": tr("%s of %d people") % [place.typeName.capitalize(), place.people], "faint": true}])
	for ware: Dictionary in place.market:
		rows.append([{"text": tr("%d %s at %d") % [ware.stock, ware.name, ware.price]}] + buttons.call(place.id, ware.good))
	for one: Dictionary in place.present.people + place.present.sites + place.present.groups:
		if one.id != world.player().get("id"):
			var title: String = "%s, %s" % [one.name, one.typeName] if one.family == "people" else one.name
			rows.append([{"text": title.left(1).to_upper() + title.substr(1)}] + buttons.call(one.id))
			# Everyone would take a gift, so only the one who is being talked to is listed for it.
			for good: Dictionary in goods if one.family != "people" or one.id == speaker else []:
				var open: Array = buttons.call(one.id, good.id).filter(func(cell: Dictionary) -> bool: return cell.locked == "")
				if open:
					rows.append([{"text": "    " + good.name, "faint": true}] + open)
	return rows


func _take(offer: Dictionary, good: String) -> Dictionary:
	if offer.action == "talk":
		return world.talk(offer.target)
	return world.act({"action": offer.action, "target": offer.target, "good": good, "amount": int(_amount.value)})
