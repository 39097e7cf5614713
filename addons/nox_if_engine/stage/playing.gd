extends Control
## The game on the screen: it acts out what a command did, and then draws the view.

## The player wants a screen, or one of the ending's choices.
signal asked(what: String)
signal notified(words: String)
## All that the last command did has been shown.
signal settled
signal _ticked(seconds: float)

const _Session := preload("session.gd")
const _Look := preload("look.gd")
const _Layout := preload("layout.gd")
const _Audio := preload("audio.gd")
const _Scenery := preload("scenery.gd")
const _Hotspots := preload("hotspots.gd")
const _Dialogue := preload("dialogue.gd")
const _Battle := preload("battle.gd")
const _Toolbar := preload("toolbar.gd")
const _ModNodes := preload("mod_nodes.gd")
const _Result := preload("result.gd")
const _TRANSITION := preload("transition.gdshader")
## Choices that a hotspot or a screen offers, and the dialogue does not.
const _ELSEWHERE := "^(click|travel|use|craft|equip|unequip|ability|enlist|bench|dismiss|feed):"
const _TITLE_SECONDS := 2.6
const _LEVELS: Array[String] = ["debug", "message", "warning", "error"]

var is_busy := false
var toolbar: _Toolbar
var dialogue: _Dialogue
var battle: _Battle
var scenery: _Scenery

var _session: _Session
var _audio: _Audio
var _hotspots: _Hotspots
var _mod_nodes: _ModNodes
var _result: _Result
var _title: Label
var _curtain := ColorRect.new()
var _rise: Tween
var _elsewhere := RegEx.create_from_string(_ELSEWHERE)
var _scene := ""
var _skips := false
## Counts performances, so that one which is overtaken by a load stops.
var _turn := 0


func _init(session: _Session, audio: _Audio) -> void:
	_session = session
	_audio = audio
	clip_contents = true
	# What stands on a picture keeps its place, whichever way the words are read.
	layout_direction = LAYOUT_DIRECTION_LTR
	var shell := session.mods.assets.instantiate("scenes/ui/base_scene.tscn")
	if shell != null:
		add_child(shell)
	else:
		_Look.place(self, Control.new())
	_mod_nodes = _ModNodes.new(session, get_child(0))
	scenery = _mount("ViewBox", _Scenery.new(session))
	battle = _mount("DialogCanvas", _Battle.new(session))
	dialogue = _mount("DialogCanvas", _Dialogue.new(session))
	dialogue.move_to_front()
	toolbar = _mount("TopView", _Toolbar.new(session, _mod_nodes))
	var layers := {"background": scenery.behind, "foreground": scenery.before, "ui": _Layout.frame(_mount("TopView", Control.new()))}
	_hotspots = _Hotspots.new(session, layers, scenery.lighting)
	scenery.foreground = dialogue.foreground
	_title = _Look.place(self, IFUi.text(self, " ", &"IFBanner"), Rect2(0.05, 0.22, 0.9, 0.3))
	_title.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_title.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	_result = _Look.place(self, _Result.new(session))
	var own := session.mods.assets.shader("stage_transition")
	_curtain.material = ShaderMaterial.new()
	_curtain.material.shader = own if own != null else _TRANSITION
	_curtain.color = Color.BLACK
	_Look.place(self, _curtain).hide()
	dialogue.chosen.connect(_on_chosen)
	dialogue.typed.connect(refocus)
	battle.sounded.connect(audio.play_sound)
	toolbar.asked.connect(asked.emit)
	toolbar.grew.connect(battle.keep_below)
	resized.connect(func() -> void: _mod_nodes.arrange(size))
	_result.chosen.connect(_on_result)


func _process(delta: float) -> void:
	_ticked.emit(delta)


func _exit_tree() -> void:
	stop()


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		advance()


## What a click or Enter does: cuts a wait short, finishes the line, scrolls it, or goes on. Says whether it did anything.
func advance() -> bool:
	if is_busy:
		_skips = true
	elif dialogue.is_typing():
		dialogue.finish_typing()
	elif not _onward().is_empty():
		if not dialogue.scroller.follow(&"page_down"):
			_session.choose(_onward())
	else:
		return false
	return true


## Gives the focus to what the player most likely wants. At a line that is nothing, so that Enter goes on.
func refocus() -> void:
	if not is_inside_tree() or not can_process():
		return
	if not _onward().is_empty():
		get_viewport().gui_release_focus()
	var first: Control = _result.first() if _result.visible else battle.first() if battle.visible else dialogue.choices.first()
	if first != null and first.is_visible_in_tree():
		first.grab_focus(true)


## Draws the view from nothing, as after a load.
func redraw() -> void:
	stop()
	var scene: String = _session.system("scene").get("name", "")
	if scene != _scene:
		_scene = scene
		_mod_nodes.enter(scene)
	scenery.fade(true, 0.0)
	_settle([], false)


func stop() -> void:
	_turn += 1
	is_busy = false
	_title.text = ""
	_curtain.hide()
	_result.hide()
	_ticked.emit(0.0)


## Acts out the view's page. With [param is_aside], its texts are banners: the player is looking at a screen.
func perform(has_entered: bool, is_aside: bool) -> void:
	stop()
	var turn := _turn
	is_busy = true
	battle.offer([])
	var page: Array = _session.view.page.slice(0 if has_entered else 1)
	if _session.system("battle") and not page.is_empty() and page[-1].type == "text":
		# The battle's prompt says in words what the cards show.
		page.pop_back()
	var told := []
	for event: Dictionary in page:
		if event.type == "cue":
			await _play(event.id, event.data, told)
		elif event.type == "text" and battle.visible:
			battle.note(event.text)
		elif event.type == "text" and is_aside:
			notified.emit(event.text)
		elif event.type != "ending" and (event.type != "passage" or not event.passage.text.is_empty()):
			told.append(event)
		if turn != _turn:
			return
	is_busy = false
	_settle(told, has_entered)


## Whether the view's page can be acted out behind an open screen.
func is_quiet() -> bool:
	var is_loud := func(event: Dictionary) -> bool: return event.type == "cue" and event.id in ["scene", "delay", "title", "background_show_hide"]
	return _session.view.status == "playing" and _onward().is_empty() and not _session.view.page.any(is_loud)


func _mount(slot: String, part: Control) -> Control:
	var parent := _mod_nodes.slot(slot)
	_Look.place(parent, part)
	# Beneath what mods have put in the slot. Without slots, the parts lie in the order that they come.
	parent.move_child(part, 0 if parent != get_child(0) else -1)
	return part


func _play(id: String, data: Variant, told: Array) -> void:
	if data is not Dictionary:
		data = {}
	match id:
		"scene":
			await _change_scene(data, told)
		"background":
			scenery.show_background([data.image] if data.image else [], true)
			scenery.show_color("")
			scenery.animate(null)
		"background_color":
			scenery.show_color(data.color)
		"background_show_hide":
			scenery.fade(data.visible, data.duration * _session.pace)
			await _wait(data.duration * _session.pace if data.wait else 0.0)
		"foreground":
			scenery.show_foreground(data.image)
		"animation":
			scenery.animate(data)
		"light_set":
			scenery.show_lights(data.lights)
		"light_use_time":
			scenery.use_time(data.enabled)
		"lighting.clear_map":
			scenery.use_depth(false)
		"title":
			dialogue.clear()
			_title.text = data.text
			await _wait(_TITLE_SECONDS * _session.pace, func(part: float) -> void: _title.modulate.a = minf(sin(part * PI) * 2.5, 1.0))
		"delay":
			dialogue.show_line({"text": data.text} if not data.hidden else {}, [] if data.hidden or data.text else told, [], false)
			await _wait(data.seconds * _session.pace)
		"show_dialog", "hide_dialog":
			dialogue.is_allowed = id == "show_dialog"
			dialogue.clear()
		"battle_opened":
			battle.hide()
			battle.show_battle(data)
		"battle_report":
			await _report(data)
		_:
			_start(id, data)
			if id.begins_with("battle_"):
				await _wait(battle.play(id, data))


## The cues that take no time and draw nothing of the scenery.
func _start(id: String, data: Dictionary) -> void:
	match id:
		"notify":
			notified.emit(data.text)
		"sound":
			_audio.play_sound(data.id)
		"music":
			_audio.play_music(_scene, data.track)
			_audio.pause_music(false)
		"music_play", "music_pause":
			_audio.pause_music(id == "music_pause")
		"interactive":
			_hotspots.change(data)
		"effect":
			_mod_nodes.play_effect(data.id)
		"scene.instantiate":
			_mod_nodes.add(data.path, data.name)
		"scene.remove_object":
			_mod_nodes.remove(data.name)
		"ui.toggle_panel":
			_mod_nodes.toggle_for_script(data.name)
		"log":
			_log(data)


func _change_scene(data: Dictionary, told: Array) -> void:
	var turn := _turn
	var seconds: float = _session.pace / maxf(data.speed, 0.1)
	var cover := func(part: float) -> void: _curtain.material.set_shader_parameter(&"progress", part)
	dialogue.clear()
	if _rise != null:
		_rise.kill()
	# With "hidden" there is no curtain, and one background gives way to the next.
	_curtain.visible = not data.hidden and seconds > 0
	await _wait(seconds if not _scene.is_empty() and not data.hidden else 0.0, cover)
	if turn != _turn:
		return
	for event: Dictionary in told.filter(func(one: Dictionary) -> bool: return one.type == "text"):
		notified.emit(event.text)
		told.erase(event)
	_scene = data.scene
	battle.hide()
	_hotspots.show_all([])
	_mod_nodes.enter(_scene)
	scenery.show_background(data.backgrounds, data.hidden)
	scenery.animate(null)
	scenery.fade(true, 0.0)
	var bare := {"color": data.get("color", ""), "foreground": "", "lights": [], "lightUseTime": null, "lightMaps": true}
	scenery.show_stage(bare.merged({"backgrounds": data.backgrounds, "backgroundVisible": true, "animation": null}))
	dialogue.is_allowed = true
	_audio.play_ambience(data.ambient)
	_audio.play_music(_scene, "", _scene.to_lower() == "battle")
	# The new scene's script sets its lights and hotspots while the curtain rises.
	_rise = _curtain.create_tween()
	_rise.tween_method(cover, 1.0, 0.0, seconds)
	_rise.tween_callback(_curtain.hide)


func _report(report: Dictionary) -> void:
	if report.result != "victory":
		await _wait(_session.pace)
		return
	_audio.play_sound("battle/victory")
	battle.hide()
	_result.show_victory(report)
	refocus()
	await _wait(INF)
	_result.hide()


## Until the time is up or the player clicks. [param step] hears which part of it has passed, and at last 1.
func _wait(seconds: float, step := Callable()) -> void:
	var turn := _turn
	var passed := 0.0
	_skips = false
	while passed < seconds and not _skips and turn == _turn:
		# Only now, or a tick of the clock would spoil a click that it falls in the middle of.
		_hotspots.allow([], false)
		if step.is_valid():
			step.call(passed / seconds)
		passed += await _ticked
	if step.is_valid() and turn == _turn:
		step.call(1.0)


func _settle(told: Array, is_new: bool) -> void:
	var view := _session.view
	var stage: Dictionary = _session.system("stage")
	var fight: Dictionary = _session.system("battle")
	if not stage.is_empty():
		scenery.show_stage(stage)
		_mod_nodes.show_stage(stage)
		dialogue.is_allowed = stage.dialogVisible
		_audio.play_ambience(stage.ambient)
		_audio.play_music(_scene, stage.music, not fight.is_empty())
		_audio.pause_music(stage.musicPaused)
	_hotspots.show_all(_session.system("interactives", []))
	_hotspots.allow(view.choices, view.status != "ended" and _session.system("scene").get("waiting") == "idle")
	toolbar.refresh()
	var passage: Dictionary = view.passage if view.passage != null else {}
	if not told.is_empty() and told[-1].type == "passage" and told[-1].passage.id == passage.get("id"):
		told.pop_back()
	if fight.is_empty():
		battle.hide()
		dialogue.show_line(passage, told, _offered(), not _onward().is_empty(), is_new)
	else:
		dialogue.clear()
		battle.show_battle(fight)
	if view.status in ["ended", "stuck"]:
		_result.show_ending(view)
	refocus()
	settled.emit()


func _onward() -> String:
	for choice: Dictionary in _session.view.choices:
		if choice.get("advance"):
			return choice.id
	return ""


func _offered() -> Array:
	var offered := []
	for choice: Dictionary in _session.view.choices + _session.view.actions:
		if not choice.get("advance") and _elsewhere.search(choice.id) == null:
			var is_action: bool = choice in _session.view.actions
			var shown := {"id": ("act " if is_action else "choose ") + choice.id, "cost": choice.get("cost", [])}
			offered.append(shown.merged({"text": choice.text, "available": choice.available, "reason": choice.reason}))
	return offered


func _on_chosen(id: String) -> void:
	var verb := id.get_slice(" ", 0)
	_session.commanded.emit(Callable(_session.runner, verb).bind(id.substr(verb.length() + 1)))


func _on_result(id: String) -> void:
	if id == "onward":
		advance()
	else:
		asked.emit(id)


func _log(entry: Dictionary) -> void:
	var logging: Dictionary = _session.config.logging
	var is_wanted: bool = logging.enabled_categories.is_empty() or entry.category in logging.enabled_categories
	var matters := _LEVELS.find(entry.level) >= _LEVELS.find(logging.minimum_level.to_lower())
	if entry.level == "error":
		IFHost.report("if-engine: [%s] %s" % [entry.category, entry.message])
	elif logging.enabled and logging.console_enabled and is_wanted and matters:
		print("[%s] %s" % [entry.category, entry.message])
