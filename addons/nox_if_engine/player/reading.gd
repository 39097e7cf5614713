extends VBoxContainer
## The player's main screen: a bar, the page with its choices, and the sheet beside it where there is room.

## One of the bar's buttons was pressed. It is named like an [IFIntent].
signal asked(intent: StringName)

const _WIDE := 900.0
const _TITLED := 560.0
const _PAGE_WIDTH := 740.0
const _SHEET_WIDTH := 280.0
const _GAP := 16
const _STRIP_STATS := 3

var scroller := IFScroller.new()
var page := IFPage.new()
var choices := IFChoiceList.new()
var actions := IFChoiceList.new()
var buttons: Dictionary[StringName, Button] = {}

var _title: Label
var _bar: MarginContainer
var _strip := IFStatGrid.new()
var _strip_margins: MarginContainer
var _spread: MarginContainer
var _text_margins: MarginContainer
var _side: PanelContainer
var _sheet := IFSheetPanel.new()
var _foe := IFFoeCard.new()
var _changes: HFlowContainer
var _offer: VBoxContainer
var _actions_caption: Label
var _view := {}
var _changed_from := {}
var _last_taken := ""
var _anchor: Control
var _anchored_frames := 0


func _init() -> void:
	add_theme_constant_override(&"separation", 0)
	_build_bar()
	_strip_margins = IFUi.margins(self, 16, 0)
	_strip_margins.add_theme_constant_override(&"margin_bottom", 10)
	_strip_margins.add_child(_strip)
	_strip.columns = _STRIP_STATS
	_strip.compact = true
	_spread = IFUi.margins(self, 0, 0)
	_spread.size_flags_vertical = SIZE_EXPAND_FILL
	var halves := IFUi.row(_spread, _GAP)
	_build_page(IFUi.panel(halves, &"IFPaper"))
	_side = IFUi.panel(halves, &"IFPaper")
	_side.custom_minimum_size.x = _SHEET_WIDTH
	var side_scroller := ScrollContainer.new()
	side_scroller.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_side.add_child(side_scroller)
	IFUi.margins(side_scroller, 20, 20).add_child(_sheet)


func _ready() -> void:
	get_parent().resized.connect(_arrange)
	_arrange()


## Wrapped text takes a few frames to find its height, and until then the place to scroll to keeps moving.
func _process(_delta: float) -> void:
	if _anchored_frames > 0:
		_anchored_frames -= 1
		scroller.scroll_vertical = roundi(_anchor.global_position.y - page.global_position.y) if is_instance_valid(_anchor) else 0


## [param view] is as [method IFPlay.view] gives it, with its choices' odds. If it follows from the player's last
## move, its dice tumble for [param dice_seconds] and what it changed is pointed out.
func show_view(view: Dictionary, about: Dictionary, is_move: bool, dice_seconds: float) -> void:
	var stayed: bool = is_move and _leads_with(view, _view.get("passage"))
	_changed_from = _view.get("sheet", {}) if is_move else {}
	_view = view
	_title.text = about.title
	_last_taken = _last_taken if stayed else ""
	for way: StringName in [&"undo", &"redo"]:
		buttons[way].visible = about.undo
		buttons[way].disabled = not view["can" + way.capitalize()]
	# In a fight the enemy and the choices keep their room, so that the page does not jump between rounds.
	var is_round: bool = stayed and _foe.visible
	_offer.visible = is_round
	_offer.modulate.a = 0.0
	_foe.visible = is_round
	IFUi.clear(_changes)
	page.images = about.images
	page.show_events(view.page, dice_seconds if is_move else 0.0)
	_scroll_to((page.get_child(1) if page.get_child_count() > 1 else _offer) if stayed else null)


## Puts the focus on the choice that was taken last, if it is there again, or else on the first.
func focus_choice() -> void:
	var again := choices.button_of(_last_taken)
	scroller.focus_quietly(again if again != null else choices.first() if choices.first() != null else buttons[&"back"])


func _build_bar() -> void:
	_bar = IFUi.margins(self, 0, 0)
	var line := IFUi.row(_bar, 2)
	_title = IFUi.word(IFUi.margins(line, 8, 0), "", &"IFAside")
	_title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var names := {&"undo": "Undo", &"redo": "Redo", &"sheet": "Sheet", &"back": "Menu"}
	for intent: StringName in names:
		buttons[intent] = IFUi.button(line, names[intent], asked.emit.bind(intent))
		buttons[intent].auto_translate_mode = AUTO_TRANSLATE_MODE_ALWAYS


func _build_page(paper: PanelContainer) -> void:
	paper.size_flags_horizontal = SIZE_EXPAND_FILL
	paper.add_child(scroller)
	_text_margins = IFUi.margins(scroller, 0, 0)
	var lines := IFUi.column(_text_margins, 20)
	lines.add_child(page)
	_changes = IFUi.flow(lines, 6)
	lines.add_child(_foe)
	_offer = IFUi.column(lines, 10)
	_offer.add_child(choices)
	_actions_caption = IFUi.word(_offer, "", &"IFCaption")
	_offer.add_child(actions)
	choices.numbered = true
	choices.chosen.connect(func(id: String) -> void: _last_taken = id)
	page.revealed.connect(_on_revealed)


## The sheet and the enemy would give the dice away, so they wait for them too.
func _on_revealed() -> void:
	var sheet: Dictionary = _view.sheet
	_sheet.show_sheet(sheet)
	var tracked: Array = sheet.stats.filter(func(stat: Dictionary) -> bool: return stat.has("max"))
	_strip.show_stats((sheet.stats if tracked.is_empty() else tracked).slice(0, _STRIP_STATS))
	_foe.show_fight(_view.fight, page.images)
	if not _changed_from.is_empty():
		_point_out(_changed_from.stats, sheet.stats, "key", "label")
		_point_out(_changed_from.variables, sheet.variables, "id", "name")
		_point_out(_changed_from.items, sheet.items, "id", "name")
	_changes.visible = _changes.get_child_count() > 0
	choices.show_choices(_view.choices)
	actions.show_choices(_view.actions)
	_actions_caption.text = tr("You may also")
	_actions_caption.visible = actions.visible
	_offer.show()
	_offer.modulate.a = 1.0
	if _anchor != null:
		_scroll_to(_anchor)
	if is_visible_in_tree() and focus_behavior_recursive != FOCUS_BEHAVIOR_DISABLED:
		focus_choice()


func _point_out(before: Array, after: Array, id_key: String, name_key: String) -> void:
	var differences := {}
	var names := {}
	for side: Array in [[before, -1], [after, 1]]:
		for entry: Dictionary in side[0]:
			differences[entry[id_key]] = differences.get(entry[id_key], 0) + side[1] * entry.value
			names[entry[id_key]] = entry[name_key]
	for id: String in differences:
		var by: Variant = differences[id]
		if by != 0:
			IFUi.chip(_changes, "%s%s %s" % ["+" if by > 0 else "−", abs(by), names[id]], &"IFAccent")


func _scroll_to(part: Control) -> void:
	_anchor = part
	_anchored_frames = 4


## Whether the page begins with a passage that has been read already, as it does in a fight or a shop.
static func _leads_with(view: Dictionary, passage: Variant) -> bool:
	return passage != null and not view.page.is_empty() and view.page[0].get("passage") == passage


func _arrange() -> void:
	var room := get_parent_area_size()
	var is_wide := room.x >= _WIDE
	var width := _PAGE_WIDTH + (_GAP + _SHEET_WIDTH if is_wide else 0.0)
	var outer := maxi(_GAP if is_wide else 0, floori((room.x - width) / 2))
	_side.visible = is_wide
	_strip_margins.visible = not is_wide
	_title.visible = room.x >= _TITLED
	buttons[&"sheet"].visible = not is_wide
	IFUi.set_margins(_bar, maxi(outer, 8), 4)
	IFUi.set_margins(_spread, outer, 0)
	_spread.add_theme_constant_override(&"margin_bottom", _GAP if is_wide else 0)
	IFUi.set_margins(_text_margins, 40 if room.x >= _PAGE_WIDTH else 18, 28 if is_wide else 18)
	page.picture_height = room.y * 0.3
