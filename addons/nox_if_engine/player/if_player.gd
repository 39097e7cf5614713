class_name IFPlayer
extends Control
## Plays a book: add the node, pick a book, and press Play.
##
## Its look comes from [member palette], and whatever its own [member Control.theme] defines wins over that. For a
## game's own conditions and effects, and for the story's signals, use [member runner].

const _Cover := preload("cover.gd")
const _Reading := preload("reading.gd")

## An imported book.
@export var book: IFBook
## A book's JSON file or folder. It counts when [member book] is empty.
@export_file_path("*.json", "*.ifbook") var book_path := ""
## The colours and fonts. Without one, the dark default is used.
@export var palette: IFPalette:
	set(value):
		palette = value
		_apply_theme()
## Whether to begin at the cover and its menu. Otherwise play starts at once, from the autosave if that is unfinished.
@export var show_cover := true
## Whether choices show their chance of success.
@export var show_odds := true
## How long dice tumble. With 0, nothing waits for them.
@export_range(0.0, 3.0, 0.05, "suffix:s") var dice_seconds := 0.7
## Gives every new game the same dice. Empty for new dice each time.
@export var fixed_seed := ""
## Whether each move is saved, so that the cover can offer to continue.
@export var autosave := true
## Each book's slots are in a folder of its own under this one.
@export var save_folder := "user://saves"

## The game. The book is opened after the scene's [method Node._ready] calls, so systems can be added in those.
var runner := IFRunner.new()

var _backdrop := PanelContainer.new()
var _cover := _Cover.new()
var _reading := _Reading.new()
var _dialog := IFDialog.new()
var _saves := IFSlotMenu.new(runner, _dialog, null)
var _about := {}
## The game's revision when it was last drawn, or -1 if the next view does not follow from that one by a move.
var _drawn_revision := -1
## The game's hash when the cover was drawn. While it stays the same, so does the cover.
var _covered_hash := ""
var _refused_path := ""
var _locale := ""


func _init() -> void:
	for layer: Control in [_backdrop, _cover, _reading, _dialog]:
		layer.set_anchors_and_offsets_preset(PRESET_FULL_RECT)
		add_child(layer)
	_backdrop.theme_type_variation = &"IFBackdrop"
	_cover.hide()
	_reading.hide()
	_cover.menu.chosen.connect(_on_menu)
	_reading.asked.connect(_obey)
	_reading.choices.chosen.connect(_on_choice)
	_reading.actions.chosen.connect(_on_action)
	_dialog.closed.connect(_on_dialog_closed)
	_saves.loaded.connect(_show_reading)
	_saves.erased.connect(_on_updated)
	runner.updated.connect(_on_updated)
	theme_changed.connect(_apply_theme)


func _ready() -> void:
	IFUi.fill_if_unsized(self)
	_locale = TranslationServer.get_locale()
	if runner.language.is_empty():
		runner.language = _locale
	_open_own_book.call_deferred()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready() and TranslationServer.get_locale() != _locale:
		_locale = TranslationServer.get_locale()
		runner.set_deferred(&"language", _locale)


func _input(event: InputEvent) -> void:
	var focused := get_viewport().gui_get_focus_owner()
	if not is_visible_in_tree() or (focused != null and not is_ancestor_of(focused)):
		return
	var intent := IFIntent.of(event)
	var clicked: bool = event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT
	if _reading.page.is_revealing() and not _dialog.visible and (clicked or intent == &"accept" or intent.is_valid_int()):
		_reading.page.skip()
	elif intent.is_empty() or not (_scroller().follow(intent) or _obey(intent)):
		return
	get_viewport().set_input_as_handled()


## Shows another book: a path, a Dictionary, an [IFBook] or an [IFContent]. If it is refused, the screen says why.
func open(another: Variant) -> Dictionary:
	_leave_game()
	var result := runner.open(another, _options())
	_meet_book()
	if not result.ok:
		_refused_path = another if another is String else ""
		_show_notice(tr("This book cannot be played"), result.message, [{"id": "retry", "text": tr("Read it again")}] if _refused_path else [])
		return result
	if show_cover or _has_unfinished_autosave():
		_show_cover()
	else:
		new_game()
	# The cover stays, with the cause, if the autosave is refused.
	if not show_cover and _has_unfinished_autosave():
		_continue()
	return result


## Starts the open book from its beginning.
func new_game() -> void:
	_leave_game()
	if _applied(runner.restart(_options())) and _applied(runner.start()):
		_on_updated()
	elif not _about.is_empty():
		_show_cover()


## Inside a handler of the runner's signals, [signal IFPlay.updated] is still to come, and by then the game is another.
func _leave_game() -> void:
	if _reading.visible and runner.revision() != _drawn_revision:
		_on_updated()
	_dialog.close()
	_reading.hide()


func _open_own_book() -> void:
	if _cover.visible or _reading.visible:
		return
	if not _about.is_empty():
		_show_cover()
	elif book != null:
		open(book)
	elif not book_path.is_empty():
		open(ResourceUID.ensure_path(book_path))
	else:
		_show_notice(tr("No book yet"), tr("Choose a Book or a Book Path for this node in the Inspector."))


func _options() -> Dictionary:
	return {} if fixed_seed.is_empty() else {"seed": fixed_seed}


func _apply_theme() -> void:
	var built := (palette if palette != null else IFPalette.new()).build()
	if theme != null:
		built.merge_with(theme)
	for layer: Control in [_backdrop, _cover, _reading, _dialog]:
		layer.theme = built


func _orient(words: String) -> void:
	for layer: Control in [_cover, _reading, _dialog] if layout_direction == LAYOUT_DIRECTION_INHERITED else []:
		IFUi.orient(layer, words)


func _scroller() -> IFScroller:
	return _dialog.scroller if _dialog.visible else _reading.scroller if _reading.visible else _cover


## Does what a key or a button of the bar asks for, and says whether that meant anything here.
func _obey(intent: StringName) -> bool:
	if intent == &"accept":
		return IFUi.press_focused(get_viewport())
	if _dialog.visible:
		if intent not in [&"back", &"sheet"]:
			return false
		_dialog.close()
	elif not _reading.visible:
		return false
	elif intent.is_valid_int():
		_reading.choices.choose_number(intent.to_int())
	elif intent in [&"undo", &"redo", &"sheet", &"back", &"save", &"load"]:
		_on_menu(intent)
	else:
		return false
	return true


func _on_menu(item: String) -> void:
	match item:
		"undo", "redo":
			_travel(item)
		"sheet":
			var sheet := IFSheetPanel.new()
			_dialog.open(tr("Character")).add_child(sheet)
			sheet.show_sheet(runner.view().sheet)
		"back":
			var items := ["resume", "save", "load", "language", "new", "cover"]
			_dialog.ask(tr("Menu"), "", _menu(items), _on_menu)
		"resume":
			_dialog.close()
		"save":
			_saves.offer_saving()
		"load":
			_saves.offer_loading()
		"continue":
			_continue()
		"new":
			_offer_new_game()
		"retry":
			open(_refused_path)
		"restart":
			new_game()
		"language":
			_offer_languages()
		"cover":
			_dialog.close()
			_show_cover()
		"onward":
			_drawn_revision = -1
			_applied(runner.start())


## Those of the items that make sense now, as choices.
func _menu(items: Array) -> Array:
	var texts := {
		"resume": "Back to the story", "continue": "Continue", "new": "New game", "restart": "Start again", "save": "Save",
		"load": "Load", "language": "Language", "cover": "Back to the cover", "undo": "Take back the last move",
	}
	var absent := {
		"continue": not _is_under_way() and not _has_unfinished_autosave(),
		"language": _about.languages.is_empty(),
		"cover": not show_cover,
		"undo": not runner.can_undo(),
	}
	var present := items.filter(func(item: String) -> bool: return not absent.get(item, false))
	return present.map(func(item: String) -> Dictionary: return {"id": item, "text": tr(texts[item])})


## Effects that a script applies before the start count as revisions, but must not cost the player their autosave.
func _has_begun() -> bool:
	return runner.status() != "ready" and (runner.revision() > 0 or not runner.current_passage().is_empty())


func _is_under_way() -> bool:
	return _has_begun() and runner.status() != "ended"


func _has_unfinished_autosave() -> bool:
	var saved := _saves.slots.read(IFSlotMenu.AUTOSAVE) if autosave else null
	return saved != null and saved.preview.get("status") != "ended"


func _continue() -> void:
	if _is_under_way():
		_show_reading()
	else:
		_saves.load_slot(IFSlotMenu.AUTOSAVE)


func _offer_new_game() -> void:
	if _menu(["continue"]).is_empty():
		new_game()
		return
	var answers := [{"id": "resume", "text": tr("Keep it")}] + _menu(["restart"])
	_dialog.ask(tr("New game"), tr("A game is under way. Unless it is saved in a slot, it will be lost."), answers, _on_menu)


func _offer_languages() -> void:
	var choices := [{"id": "", "text": tr("As written")}]
	for language: String in _about.languages:
		choices.append({"id": language, "text": TranslationServer.get_locale_name(language)})
	_dialog.ask(tr("Language"), "", choices, _on_language)


func _on_language(language: String) -> void:
	_dialog.close()
	runner.language = language


func _travel(way: String) -> void:
	var before := _drawn_revision
	_drawn_revision = -1
	if not runner.call(way).ok:
		_drawn_revision = before


func _on_choice(id: String) -> void:
	if runner.status() == "playing":
		_applied(runner.choose(id))
	else:
		_on_menu(id)


func _on_action(id: String) -> void:
	_applied(runner.act(id))


func _applied(result: Dictionary) -> bool:
	if not result.ok:
		_dialog.tell(tr("That cannot be done"), result.message)
	return result.ok


func _on_dialog_closed() -> void:
	if get_viewport().gui_get_focus_owner() != null:
		return
	if _reading.visible:
		_reading.focus_choice()
	elif _cover.menu.first() != null:
		_cover.focus_quietly(_cover.menu.first())


## A script may have opened another book with the runner, whose saves must not replace this one's.
func _meet_book() -> void:
	_about = runner.about()
	_saves.slots = IFSaveSlots.for_book(_about.get("id", ""), save_folder)


## Goes by the game as it is now, since a handler's commands may have run between the change and its signal.
func _on_updated() -> void:
	_meet_book()
	if _reading.visible:
		var has_changed := runner.revision() != _drawn_revision
		_draw_view(_drawn_revision >= 0 and runner.revision() > _drawn_revision and not _dialog.visible)
		if autosave and has_changed and _has_begun():
			_saves.write_autosave()
		return
	var is_same_game := _cover.visible and runner.content_hash() == _covered_hash
	if _has_begun() and not is_same_game:
		_show_reading()
	elif _cover.visible and not (is_same_game and _cover.is_notice):
		_show_cover()


func _show_cover() -> void:
	_covered_hash = runner.content_hash()
	_reading.hide()
	_cover.show()
	_orient("%s %s" % [_about.title, _about.blurb])
	_cover.show_book(_about, _menu(["continue", "new", "load", "language"]))


func _show_notice(title: String, words: String, choices := []) -> void:
	_covered_hash = runner.content_hash()
	_cover.show()
	_orient(title)
	_cover.show_notice(title, words, choices)


func _show_reading() -> void:
	_cover.hide()
	_reading.show()
	_draw_view(false)


func _draw_view(is_move: bool) -> void:
	var view := runner.view()
	_drawn_revision = runner.revision()
	_orient(view.passage.text if view.passage != null else "")
	view.choices = view.choices.map(_presented.bind(show_odds))
	view.actions = view.actions.map(_presented.bind(false))
	if view.ending != null and not view.page.any(func(event: Dictionary) -> bool: return event.type == "ending"):
		view.page.append({"type": "ending", "ending": view.ending})
	match view.status:
		"between", "ready":
			var next: String = _about.modules.get(_about.module, _about.title)
			view.choices = [{"id": "onward", "text": tr("Go on: %s") % next}] + _menu(["undo"])
		"stuck":
			view.page.append({"type": "text", "text": tr("There is no way on from here.")})
			view.choices += _menu(["undo", "load", "restart"])
		"ended":
			view.choices = _menu(["restart", "undo", "load", "cover"])
	_reading.show_view(view, _about, is_move, dice_seconds)


## Only the keys that the engine gives: an author's own might mean something else to the list.
func _presented(choice: Dictionary, with_odds: bool) -> Dictionary:
	var shown := {"id": choice.id, "text": choice.text, "available": choice.available, "reason": choice.reason}
	shown.cost = choice.get("cost", [])
	shown.odds = runner.odds(choice.id) if with_odds and choice.available else {}
	return shown
