extends Control
## A battle. The player picks a fighter, one of their moves and, if there is more than one, its target.

signal sounded(id: String)

const _Session := preload("session.gd")
const _Look := preload("look.gd")
const _Layout := preload("layout.gd")
const _Fighter := preload("fighter.gd")
const _SPEEDS: Array[int] = [1, 4, 8]
const _BEAT := 0.4
const _LOG_LINES := 6
const _WIDTH := 900.0
const _LOG_WIDTH := 228.0
const _UPRIGHT_LOG_HEIGHT := 60.0
const _GAP := 10
## Narrower, a card would cut off the number that tells two of a name apart. The row scrolls instead.
const _LEAST_CARD_WIDTH := 144.0
## The most that a card is wide, and that its picture is high.
const _CARDS: Dictionary[String, Vector2] = {"enemies": Vector2(190, 170), "party": Vector2(170, 100)}

var _session: _Session
var _rows: Dictionary[String, HBoxContainer] = {}
var _field: VBoxContainer
var _moves_box: PanelContainer
var _prompt: Label
var _moves: HFlowContainer
var _notes := BoxContainer.new()
var _aside: PanelContainer
## Shows the end of the log.
var _log_window := Control.new()
var _log: VBoxContainer
var _top := 0.0
var _offered := []
var _actor := -1
## The moves that differ only in their target, while the player picks that.
var _aiming := []


func _init(session: _Session) -> void:
	_session = session
	hide()
	var shade: ColorRect = _Look.place(self, ColorRect.new())
	shade.color = Color(0, 0, 0, 0.35)
	_field = IFUi.column(self, _GAP)
	_field.grow_vertical = GROW_DIRECTION_BEGIN
	for side in _CARDS:
		var scroller := ScrollContainer.new()
		scroller.vertical_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
		scroller.follow_focus = true
		scroller.mouse_filter = MOUSE_FILTER_PASS
		scroller.size_flags_vertical = SIZE_EXPAND_FILL if side == "enemies" else SIZE_FILL
		_field.add_child(scroller)
		_rows[side] = IFUi.row(scroller, _GAP)
		_rows[side].size_flags_horizontal = SIZE_EXPAND_FILL
		_rows[side].alignment = BoxContainer.ALIGNMENT_CENTER
	_moves_box = IFUi.panel(_field, &"IFSlim")
	var hand := IFUi.column(IFUi.margins(_moves_box, 8, 4), 6)
	_prompt = IFUi.text(hand, " ", &"IFCaption")
	hand.add_child(IFScroller.new())
	hand.get_child(-1).mouse_filter = MOUSE_FILTER_PASS
	_moves = IFUi.flow(IFUi.margins(hand.get_child(-1), 0, 0), 8)
	_build_aside()
	resized.connect(_arrange)


## Leaves the stage above [param top] to the toolbar.
func keep_below(top: float) -> void:
	_top = top + _GAP
	_arrange()


## From the cue that opens a battle, or from the view.
func show_battle(battle: Dictionary) -> void:
	var is_new := not visible
	show()
	for side in _rows:
		if is_new or _rows[side].get_child_count() != battle[side].size():
			IFUi.clear(_rows[side])
			for fighter: Dictionary in battle[side]:
				var card := _Fighter.new(_session, fighter)
				card.pressed.connect(_on_card.bind(side, fighter.index))
				_rows[side].add_child(card)
			_arrange()
		for fighter: Dictionary in battle[side]:
			_card(fighter).show_fighter(fighter)
	if is_new:
		IFUi.clear(_log)
	offer(battle.moves)


func offer(moves: Array) -> void:
	_offered = moves
	_aiming = []
	var actors := moves.map(func(move: Dictionary) -> int: return move.actor).filter(func(actor: int) -> bool: return actor >= 0)
	if _actor not in actors and not moves.is_empty():
		_actor = actors[0] if not actors.is_empty() else -1
	_show_moves()


## The button of the first move; null if none is on offer.
func first() -> Control:
	return _moves.get_child(0) if _moves.get_child_count() > 0 else null


func note(words: String) -> void:
	if _log.get_child_count() == _LOG_LINES:
		_log.get_child(0).free()
	IFUi.text(_log, words, &"IFSmall")


## Acts out one of the battle's cues, and says how many seconds that takes.
func play(id: String, data: Dictionary) -> float:
	var card := _card(data)
	var beat: float = _BEAT * _session.pace / maxi(_session.preference("battle_speed"), 1)
	if card == null:
		return 0.0
	match id:
		"battle_action":
			card.lunge(beat)
		"battle_damage":
			card.show_fighter({"health": data.health, "shield": data.shield})
			card.flash("−%d" % data.amount if data.amount > 0 else tr("Blocked"), &"bad" if data.amount > 0 else &"ink", beat)
			sounded.emit("battle/hit" if data.amount > 0 else "battle/block")
		"battle_heal":
			card.show_fighter({"health": data.health})
			card.flash("+%d" % data.amount, &"good", beat)
			sounded.emit("battle/heal")
		"battle_shield":
			card.show_fighter({"shield": data.shield})
			card.flash("%+d" % data.amount, &"accent", beat)
			sounded.emit("battle/block")
		"battle_skip":
			card.flash(tr("Stunned"), &"accent", beat)
			sounded.emit("battle/stun")
		"battle_fall":
			sounded.emit("battle/death")
		_:
			return 0.0
	return beat


## Gives up picking a target, and says whether the player was.
func cancel() -> bool:
	var was_aiming := not _aiming.is_empty()
	offer(_offered)
	return was_aiming


## The log lies beside the fighters, or above them on an upright stage. The cards shrink to what is left.
func _arrange() -> void:
	var is_upright := _Layout.is_upright(size)
	var log_width := minf(_LOG_WIDTH, size.x * 0.21)
	var field := _Layout.column_in(size, _WIDTH, _top)
	_notes.vertical = not is_upright
	_fit_log()
	_aside.grow_vertical = GROW_DIRECTION_END if is_upright else GROW_DIRECTION_BEGIN
	if is_upright:
		_Layout.put(_aside, Rect2(field.position, Vector2(field.size.x, 0)))
		field = field.grow_side(SIDE_TOP, -_UPRIGHT_LOG_HEIGHT - 3 * _GAP)
	else:
		field = field.grow_side(SIDE_LEFT, minf(field.position.x - log_width - _GAP - _Layout.MARGIN, 0.0))
		if size.x >= _Layout.PICTURE.x:
			field.size.x = size.x - 2 * field.position.x
		_Layout.put(_aside, Rect2(field.position.x - _GAP - log_width, field.end.y, log_width, 0))
	_Layout.put(_field, field)
	_moves_box.custom_minimum_size.y = minf(size.y * 0.235, 204) if is_upright else 148.0
	var for_pictures := field.size.y - _moves_box.custom_minimum_size.y - 2 * (_Fighter.CHROME + _GAP)
	var scaled := clampf(for_pictures / (_CARDS.enemies.y + _CARDS.party.y + 40), 0.3, 1.0)
	for side in _rows:
		var share := (field.size.x + _GAP) / maxi(_rows[side].get_child_count(), 1) - _GAP
		for card: _Fighter in _rows[side].get_children():
			card.fit(clampf(floorf(share), _LEAST_CARD_WIDTH, _CARDS[side].x), _CARDS[side].y * scaled)


func _fit_log() -> void:
	_log_window.custom_minimum_size.y = _UPRIGHT_LOG_HEIGHT if _Layout.is_upright(size) else _log.get_combined_minimum_size().y


func _card(at: Dictionary) -> _Fighter:
	var row: HBoxContainer = _rows.get(at.get("side", ""))
	return row.get_child(at.index) if row != null and at.get("index", INF) < row.get_child_count() else null


func _show_moves() -> void:
	IFUi.clear(_moves)
	var groups := {}
	for move: Dictionary in _offered:
		if move.actor in [_actor, -1]:
			groups.get_or_add("%s:%s" % [move.kind, move.uses if move.kind != "custom" else move.id], []).append(move)
	for key: String in groups:
		_add_move(key, groups[key])
	for side in _rows:
		for index in _rows[side].get_child_count():
			var is_target := _aiming.any(func(move: Dictionary) -> bool: return move.targetSide == side and move.target == index)
			var can_act := side == "party" and _offered.any(func(move: Dictionary) -> bool: return move.actor == index)
			var is_marked := is_target if not _aiming.is_empty() else can_act and index == _actor
			_rows[side].get_child(index).offer(is_target or (can_act and _aiming.is_empty()), is_marked)
	_prompt.text = " " if _offered.is_empty() else tr("Choose a move") if _aiming.is_empty() else tr("Choose a target")
	if not _aiming.is_empty():
		_card({"side": _aiming[0].targetSide, "index": _aiming[0].target}).focus()
	elif first() != null and is_visible_in_tree() and can_process():
		first().grab_focus(true)


func _add_move(key: String, moves: Array) -> void:
	var move: Dictionary = moves[0]
	var words: String = move.name
	for item: Dictionary in _session.system("inventory").get("items", []):
		if move.kind == "item" and item.id == move.uses:
			words += " ×%d" % item.count
	var button := _Look.button(_moves, key, words + (tr("  ·  %d AP") % move.cost if move.cost > 0 else ""), _on_move.bind(moves))
	button.icon = _session.picture(move.image)
	button.add_theme_constant_override(&"icon_max_width", 36)
	button.custom_minimum_size.y = 48
	button.tooltip_text = move.description
	button.toggle_mode = true
	button.button_pressed = moves == _aiming


func _on_move(moves: Array) -> void:
	if moves.size() == 1:
		_session.choose(moves[0].id)
		return
	_aiming = moves if moves != _aiming else []
	_show_moves()


func _on_card(side: String, index: int) -> void:
	for move: Dictionary in _aiming:
		if move.targetSide == side and move.target == index:
			_session.choose(move.id)
			return
	_actor = index
	_show_moves()


func _build_aside() -> void:
	_aside = IFUi.panel(self, &"IFSlim")
	IFUi.margins(_aside, 6, 4).add_child(_notes)
	_notes.mouse_filter = MOUSE_FILTER_IGNORE
	_notes.add_theme_constant_override(&"separation", 8)
	_Look.place(_notes, _log_window).clip_contents = true
	_log_window.size_flags_horizontal = SIZE_EXPAND_FILL
	_log = _Look.place(_log_window, IFUi.column(_log_window, 2), Rect2(0, 1, 1, 0))
	_log.grow_vertical = GROW_DIRECTION_BEGIN
	_log.minimum_size_changed.connect(_fit_log)
	var speeds := IFUi.row(_notes, 4)
	var group := ButtonGroup.new()
	for speed in _SPEEDS:
		var button := _Look.button(speeds, "speed:%d" % speed, "×%d" % speed, _session.prefer.bind(speed, "battle_speed"))
		button.toggle_mode = true
		button.button_group = group
		button.button_pressed = speed == _session.preference("battle_speed")
		button.size_flags_horizontal = SIZE_EXPAND_FILL
