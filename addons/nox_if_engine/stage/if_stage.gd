class_name IFStage
extends Control
## Plays a game of mods from its title screen to its ending. It shows what the engine tells it, and decides nothing.
##
## A mod's trusted scene finds it as the one node in the group [code]if_stage[/code].

## All that the last command did has been shown, and the game waits for the player.
signal settled

const _Session := preload("session.gd")
const _Look := preload("look.gd")
const _Window := preload("window.gd")
const _Audio := preload("audio.gd")
const _Notices := preload("notices.gd")
const _Title := preload("title.gd")
const _Playing := preload("playing.gd")
const _Frame := preload("screens/frame.gd")
const _Saves := preload("screens/saves.gd")
const _SCREENS: Dictionary[String, GDScript] = {
	"map": preload("screens/map.gd"), "journal": preload("screens/journal.gd"),
	"inventory": preload("screens/inventory.gd"), "party": preload("screens/party.gd"),
	"crafting": preload("screens/crafting.gd"), "sheet": preload("screens/sheet.gd"),
	"settings": preload("screens/settings.gd"), "games": preload("screens/games.gd"), "mods": preload("screens/mods.gd"),
}
const _KEYS := {KEY_M: "map", KEY_J: "journal", KEY_I: "inventory", KEY_P: "party", KEY_K: "crafting"}
const _MENU := {"resume": "Back to the game", "save": "Save", "load": "Load", "settings": "Settings", "title": "Title screen"}

## The folder that holds [code]mods/[/code] and [code]collections/[/code], a folder of mods, or one mod.
@export_dir var game_folder := "res://"
## The player's mods, choices and saves.
@export var user_folder := "user://"
## The colours and fonts, as for [IFPlayer].
@export var palette: IFPalette
## Multiplies every wait and animation. With 0 there are none.
@export_range(0.0, 2.0, 0.05) var pace := 1.0:
	set(value):
		pace = value
		_session.pace = value
## Gives every new game the same dice. Empty for new dice each time.
@export var fixed_seed := ""
## Whether play is saved as it goes, so that the title screen can offer to continue.
@export var autosave := true
## Whether the stage scales its text with the window, and obeys the display settings.
@export var owns_window := true

## The launch flags. Set them before the stage enters the tree.
var args := OS.get_cmdline_user_args()
var runner: IFRunner:
	get:
		return _session.runner
var mods: IFMods:
	get:
		return _session.mods

var _session := _Session.new()
var _root := PanelContainer.new()
var _pages := Control.new()
var _audio := _Audio.new(_session)
var _notices := _Notices.new()
var _frame := _Frame.new()
var _dialog := IFDialog.new()
var _title: _Title
var _playing: _Playing
var _saves: _Saves
## Why the game cannot be played; empty if it can.
var _problem := ""
var _display := {}
var _usual_language := TranslationServer.get_locale()
var _has_entered := false
var _is_loading := false
var _idle_minutes := 0.0


func _init() -> void:
	add_to_group(&"if_stage")
	add_child(_audio)
	_root.theme_type_variation = &"IFBackdrop"
	_Look.place(self, _root)
	# A dialog stills its siblings, so each lies beside all that it covers.
	var layers := _Look.place(_root, Control.new())
	_Look.place(layers, _pages)
	_Look.place(_pages, _frame).mouse_filter = MOUSE_FILTER_STOP
	_Look.place(layers, _dialog).mouse_filter = MOUSE_FILTER_STOP
	_Look.place(_root, _notices)
	_session.commanded.connect(perform)
	_session.refused.connect(func(message: String) -> void: _dialog.tell(tr("That cannot be done"), message))
	_session.reload_asked.connect(_reload, CONNECT_DEFERRED)
	_session.config_changed.connect(_apply_config)
	_frame.closed.connect(_on_uncovered)
	_dialog.closed.connect(_on_uncovered)
	runner.passage_entered.connect(func(_passage: Dictionary) -> void: _has_entered = true)


func _ready() -> void:
	IFUi.fill_if_unsized(self)
	_root.theme = _Look.theme_of(palette if palette != null else IFPalette.new())
	if theme != null:
		_root.theme.merge_with(theme)
	if owns_window:
		_Window.fit(get_window())
	_session.user_folder = user_folder
	_session.owns_window = owns_window
	# Deferred, so that the scene around can add its systems to the mods first.
	_launch.call_deferred()


func _process(delta: float) -> void:
	var is_idle: bool = _is_playing() and _session.system("scene").get("waiting") == "idle" and not _session.system("battle")
	if is_idle and _playing.can_process() and not _playing.is_busy and runner.status() == "playing":
		_idle_minutes += delta / 60 * _session.system("clock").get("speed", 0)
		if _idle_minutes >= 1:
			perform(runner.command.bind("time.advance", {"minutes": int(_idle_minutes)}))
			_idle_minutes = fmod(_idle_minutes, 1.0)


func _unhandled_input(event: InputEvent) -> void:
	if is_visible_in_tree() and _title != null and _obey(event):
		get_viewport().set_input_as_handled()


## Starts the game from its beginning.
func new_game() -> void:
	if _session.accepts(runner.open(mods.content(), {"seed": fixed_seed} if fixed_seed else {})):
		_show_game()
		perform(runner.start)


## Gives a command, such as [code]runner.choose.bind("left")[/code], and acts out what it did. A refusal is shown.
func perform(command: Callable) -> void:
	_has_entered = false
	if not _is_playing() or _playing.is_busy or not _session.accepts(command.call()):
		return
	_session.view = runner.view()
	if not _playing.is_quiet():
		_frame.close()
	_frame.refresh()
	_playing.perform(_has_entered, _frame.visible)


## What a click does: cuts a wait short, finishes the line being typed, or goes on to the next.
func advance() -> void:
	if _is_playing():
		_playing.advance()


## Whether a command is still being acted out. Until then [method perform] does nothing.
func is_busy() -> bool:
	return _is_playing() and _playing.is_busy


## Opens [code]map[/code], [code]journal[/code], [code]inventory[/code], [code]party[/code], [code]crafting[/code],
## [code]sheet[/code], [code]menu[/code], [code]save[/code], [code]load[/code], [code]settings[/code],
## [code]games[/code], [code]mods[/code] or [code]title[/code].
func open_screen(id: String) -> void:
	if _is_playing() and not _dialog.visible and not _frame.visible:
		_saves.photograph(self)
	_notices.clear()
	_dialog.close()
	if id in _SCREENS:
		_frame.show_screen(_SCREENS[id].new(_session))
	elif id == "menu":
		var items := _MENU.keys().map(func(item: String) -> Dictionary: return {"id": item, "text": tr(_MENU[item])})
		_dialog.ask(tr("Menu"), "", items, _on_asked)
	elif id == "save" and not _may_save():
		_dialog.tell(tr("Save"), tr("The game cannot be saved here."))
	elif id == "save":
		_saves.offer_saving()
	elif id == "load" and _saves != null:
		_saves.offer_loading()
	elif id == "title":
		_show_title()


## The button with an id, such as a choice's or [code]click:ID[/code]; null if none is showing. For tests and guides.
func find_button(id: String) -> Control:
	return _Look.find(_dialog if _dialog.visible else _frame if _frame.visible else _pages, id)


func _flag(key: String) -> String:
	for index in args.size():
		if args[index].begins_with("--%s=" % key):
			return args[index].trim_prefix("--%s=" % key)
		if args[index] == "--" + key and index + 1 < args.size():
			return args[index + 1]
	return ""


func _launch() -> void:
	var remembered: String = _session.preference("game")
	_load(_flag("game") if _flag("game") else remembered)
	if not _problem.is_empty() and not remembered.is_empty() and _flag("game").is_empty():
		_load("")
	if not _problem.is_empty():
		_dialog.tell(tr("This game cannot be played"), _problem)
	elif "--new" in args or not _flag("scene").is_empty():
		new_game()


func _load(game: String) -> void:
	var options := {"user": user_folder, "args": args, "with": _flag("with-mods").replace(" ", "").split(",", false)}
	for flag: Array in [["game", game], ["scene", _flag("scene")]]:
		if not flag[1].is_empty():
			options[flag[0]] = flag[1]
	var result := mods.open(game_folder, options)
	if result.ok:
		result = runner.open(mods.content())
	_problem = result.message
	if mods.assets == null:
		return
	for found: Dictionary in mods.diagnostics() if OS.is_debug_build() else []:
		print(found.text)
	_session.view = runner.view()
	_session.idle_tick = -1 if mods.handle.invoke(&"hasClock") else _session.system("clock").get("tick", -1)
	_session.config = mods.config()
	_session.config_changed.emit()
	_saves = _Saves.new(_session, _dialog, _frame) if result.ok else null
	if _saves != null:
		_saves.loaded.connect(_on_loaded)
	_drop(_title)
	_title = _add_page(_Title.new(_session))
	_title.asked.connect(_on_asked)
	_show_title(false)


## An empty [param game] keeps the present one, and leaves the screen that asked open.
func _reload(game: String) -> void:
	# A download may end after the player has gone on to play.
	if _is_playing():
		return
	if not game.is_empty():
		_session.prefer(game, "game")
		_frame.close()
	var present: Array = mods.games().filter(func(one: Dictionary) -> bool: return one.current and one.isCollection)
	_load(game if game else present[0].id if present else "")
	_frame.refresh()


func _apply_config() -> void:
	var language: String = _session.config.language if _session.config.language else _usual_language
	for game: Dictionary in mods.games(language).filter(func(one: Dictionary) -> bool: return one.current):
		IFUi.orient(_root, game.name + game.description)
	if owns_window:
		_Window.configure(get_window(), _session.config.display, _display)
		_display = _session.config.display.duplicate()
	if language != runner.language:
		runner.language = language
		if _is_playing():
			_session.translate_scenes()
			_redraw()
		TranslationServer.set_locale(language)


func _add_page(page: Control) -> Control:
	_Look.place(_pages, page).mouse_filter = MOUSE_FILTER_STOP
	_pages.move_child(page, 0)
	if _frame.visible:
		page.focus_behavior_recursive = FOCUS_BEHAVIOR_DISABLED
		page.process_mode = PROCESS_MODE_DISABLED
	return page


func _drop(page: Control) -> void:
	if page != null:
		_pages.remove_child(page)
		page.queue_free()


func _is_playing() -> bool:
	return _playing != null


func _show_title(closes := true) -> void:
	if closes:
		_frame.close()
	_drop(_playing)
	_playing = null
	_notices.clear()
	_title.show()
	_refresh_title()
	_audio.pause_music(false)
	_audio.play_ambience("")
	_audio.play_music("mainmenu")


func _refresh_title() -> void:
	if _title != null and _title.visible:
		var absent := ["continue", "new", "load"] if _saves == null else [] if _saves.latest() else ["continue"]
		_title.refresh(_problem, absent + (["quit"] if OS.has_feature("web") else []))


func _show_game() -> void:
	_dialog.close()
	_frame.close()
	_title.hide()
	_drop(_playing)
	_playing = _add_page(_Playing.new(_session, _audio))
	_playing.asked.connect(_on_asked)
	_playing.notified.connect(func(words: String) -> void: _notices.tell(words, _frame.visible))
	_playing.settled.connect(_on_settled)
	mods.handle.invoke(&"shellReady", str(_playing.get_child(0).get_path()))


func _redraw() -> void:
	_session.view = runner.view()
	_playing.redraw()


func _may_save() -> bool:
	return _is_playing() and runner.status() == "playing" and _session.system("scene").get("saveAllowed", true)


func _is_autosaving() -> bool:
	# Not in a battle, or Continue might lead only to the same defeat.
	return autosave and _may_save() and not _session.system("battle")


func _on_uncovered() -> void:
	if _is_playing() and not _frame.visible:
		_playing.refocus()
	_refresh_title()


func _on_loaded() -> void:
	_show_game()
	# The autosave stays until the next move, in case the wrong slot was picked.
	_is_loading = true
	_redraw()
	_is_loading = false


func _on_settled() -> void:
	if _session.view.ending != null and _session.view.ending.id.to_lower() in ["menu", "mainmenu"]:
		_show_title.call_deferred()
	elif _is_autosaving() and not _is_loading:
		_saves.autosave(self)
	settled.emit()


func _on_asked(what: String) -> void:
	_audio.play_sound("ui/click")
	match what:
		"new" when _saves.slots.read(IFSlotMenu.AUTOSAVE) != null and autosave:
			var answers := [{"id": "resume", "text": tr("Keep it")}, {"id": "restart", "text": tr("Start again")}]
			_dialog.ask(tr("New game"), tr("A new game replaces the autosave. The numbered slots stay."), answers, _on_asked)
		"new", "restart":
			new_game()
		"title" when runner.status() == "playing" and not _is_autosaving():
			var answers := [{"id": "resume", "text": tr("Stay")}, {"id": "leave", "text": tr("Leave")}]
			_dialog.ask(tr("Title screen"), tr("All since the game was last saved will be lost."), answers, _on_asked)
		"leave":
			open_screen("title")
		"continue":
			_saves.load_slot(_saves.latest())
		"resume":
			_dialog.close()
		"undo":
			if runner.undo().ok:
				_redraw()
		"quit":
			get_tree().quit()
		_:
			open_screen(what)


## Does what a key or a gamepad's button asks for, and says whether it meant anything here.
func _obey(event: InputEvent) -> bool:
	var intent := IFIntent.of(event)
	var screen: String = _KEYS.get(event.keycode, "") if event is InputEventKey and event.is_pressed() and not event.is_echo() else ""
	if intent == &"accept" and IFUi.press_focused(get_viewport()):
		return true
	if _dialog.visible or _frame.visible:
		var top: IFDialog = _dialog if _dialog.visible else _frame
		if not top.scroller.follow(intent) and (intent == &"back" or (top == _frame and (screen or intent == &"sheet"))):
			top.close()
		return not intent.is_empty()
	if not _is_playing():
		return intent == &"back" and _title.back()
	if intent == &"accept":
		return _playing.advance()
	if intent.is_valid_int() and _playing.dialogue.choices.visible:
		_playing.dialogue.choices.choose_number(intent.to_int())
	elif intent == &"back" and not (_playing.battle.visible and not is_busy() and _playing.battle.cancel()):
		open_screen("menu")
	elif intent in [&"page_up", &"page_down"]:
		_playing.dialogue.scroller.follow(intent)
	elif intent in [&"save", &"load", &"undo"]:
		_on_asked(intent)
	elif _playing.toolbar.screens().has(screen if screen else str(intent)):
		open_screen(screen if screen else str(intent))
	elif intent in [&"up", &"down"] and _playing.toolbar.visible and get_viewport().gui_get_focus_owner() == null:
		_Look.find(_playing, "menu").grab_focus()
	return not (intent.is_empty() and screen.is_empty())
