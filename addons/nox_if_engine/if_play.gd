@tool
class_name IFPlay
extends RefCounted
## What every runner can do. Make an [IFRunner], an [IFOneOffRunner] or an [IFCampaignRunner].
##
## A command returns [code]{ok, code, message}[/code], and one that is refused has changed nothing. Signals are
## emitted once a command has applied, in the order that things happened, and their handlers may give commands.

## Also emitted for a passage that play only passes through.
signal passage_entered(passage: Dictionary)
signal check_resolved(roll: Dictionary)
## Numbers or flags changed. Each change is [code]{table, key, before, after}[/code].
signal state_changed(changes: Array)
## In a campaign, each module's ending is one.
signal story_ended(ending: Dictionary)
## A system asked for a sound, an animation or the like.
signal cue_fired(id: String, data: Variant)
## The [method view] may differ: after any command, undo, load, reload or change of language.
signal updated

const _Idle := preload("if_idle.gd")
const _RulesetChoice := preload("if_ruleset_choice.gd")
const _OPTIONS: Array[String] = ["seed", "ruleset", "sheet", "passage", "save", "replay"]
const _DONE := {"ok": true, "code": "", "message": ""}

## The player's language, such as [code]"fr"[/code]; empty for the author's. It may change in mid-game.
var language := "":
	set(value):
		language = value
		_play.invoke(&"setLanguage", value)
		_announce([], [])
## The game's own systems. Like [member dice] and [member record], they count from the next book that is opened.
var systems: Array[IFSystem] = []
## Rolls each die in place of the seed: [code]func(sides: int) -> int[/code]. See [method secure_die].
var dice := Callable()
## Whether to keep a [method replay].
var record := false
## Whether saving one of the book's files calls [method reload]. Exported games never watch.
var watch_files := true

var _play: RefCounted = _Idle.new("not-loaded", "no book has been opened.")
var _state := IFState.new()
var _content: IFContent
var _options := {}
var _watcher: IFWatcher
var _own_system: IFSystem
var _is_announcing := false
var _waiting: Array[Array] = []


func _init() -> void:
	_state._play = _play
	_state._runner = weakref(self)
	# Godot answers has_connections sooner for a signal that has once been connected.
	for heard: Signal in [updated, passage_entered, check_resolved, state_changed, story_ended, cue_fired]:
		heard.connect(_init)
		heard.disconnect(_init)


## A die that nobody can predict, for [member dice].
static func secure_die(sides: int) -> int:
	var draw := Crypto.new().generate_random_bytes(4).decode_u32(0)
	# The last, incomplete run of faces would favour the low ones.
	return draw % sides + 1 if draw < (1 << 32) - (1 << 32) % sides else secure_die(sides)


## A roll on one line, such as [code]Test of luck: 2d6 [3 4] = 7 ≤ LUCK 9 → Lucky[/code].
static func explain_roll(roll: Dictionary) -> String:
	return _Idle.engine().invoke(&"explainRoll", roll)


## Lets books use [code]{"kind": kind}[/code] as a condition. [IFSystem] describes the callback.
func add_condition(kind: String, callback: Callable) -> void:
	_own().conditions[kind] = callback


## Lets books use [code]{"kind": kind}[/code] as an effect. [IFSystem] describes the callback.
func add_effect(kind: String, callback: Callable) -> void:
	_own().effects[kind] = callback


## Supplies the code of a handler that the book's world declares, as [member IFWorld.handlers] does.
func add_handler(id: String, callback: Callable) -> void:
	_own().handlers[id] = callback


## Makes a new game of [param book]: a path, a Dictionary, an [IFBook] or an [IFContent]. Call [method start] next.
## The [param options] are [code]seed[/code] (by default the book's, or else a random one), [code]ruleset[/code],
## [code]sheet[/code], [code]passage[/code] (where to start), and a [code]save[/code] or a [code]replay[/code] to
## go on from.
func open(book: Variant, options := {}) -> Dictionary:
	for key: Variant in options:
		if str(key) not in _OPTIONS:
			return _refusal("unknown-option", "there is no option \"%s\". These are: %s." % [key, ", ".join(_OPTIONS)])
	return _open(IFContent.of(book), options.merged({"spareSeed": randi()}))


## Makes a new game of the open book, with [param options] as for [method open]. Its ruleset stays the same.
func restart(options := {}) -> Dictionary:
	if _content == null:
		return _play.invoke(&"restart")
	return open(_content, options.merged({"ruleset": _options.get("ruleset")}))


## Goes on with an edited book from the player's place. Without [param book], its files are read again.
func reload(book: Variant = null) -> Dictionary:
	if _content == null:
		return _play.invoke(&"reload")
	var options := _options.duplicate()
	var now := save()
	if now.ok:
		options.save = now
	return _open(_read_again() if book == null else IFContent.of(book), options)


## Enters the story, or a campaign's next module.
func start() -> Dictionary:
	return _command(&"start")


## Takes an open choice.
func choose(id: String) -> Dictionary:
	# Telling what happened costs a good part of a step, so it is skipped while nobody listens.
	if (
		has_connections(&"updated") or has_connections(&"passage_entered") or has_connections(&"check_resolved")
		or has_connections(&"state_changed") or has_connections(&"story_ended") or has_connections(&"cue_fired")
	):
		return _command(&"choose", id)
	return _play.invoke(&"choose", id)


## Uses an open action, such as eating.
func act(id: String) -> Dictionary:
	return _command(&"act", id)


## Runs a command of one of the [member systems].
func command(name: String, args := {}) -> Dictionary:
	return _command(&"command", name, args)


## Runs a command given as data, such as [code]{"type": "choose", "id": "left"}[/code], at most once for each
## [param id] and only at [param expected_revision]. A success also has [code]revision[/code], [code]passage[/code]
## and [code]rolls[/code]. Effects and systems' commands must not come from a player, and need [param trusted].
func submit(given: Dictionary, id := "", expected_revision := -1, trusted := false) -> Dictionary:
	var submission := {"trusted": trusted}
	if not id.is_empty():
		submission.id = id
	if expected_revision >= 0:
		submission.revision = expected_revision
	return _command(&"submit", given, submission)


func undo() -> Dictionary:
	return _command(&"undo")


func redo() -> Dictionary:
	return _command(&"redo")


func can_undo() -> bool:
	return _play.invoke(&"canUndo")


func can_redo() -> bool:
	return _play.invoke(&"canRedo")


## How many times the game has changed.
func revision() -> int:
	return _play.invoke(&"revision")


## [code]ready[/code], [code]playing[/code], [code]stuck[/code], [code]between[/code] (modules) or
## [code]ended[/code]. Empty until a book is opened.
func status() -> String:
	return _play.invoke(&"status")


## [code]{id, title, text}[/code] and the keys that its author added. Empty before the start.
func current_passage() -> Dictionary:
	return _play.invoke(&"passage")


## The open choices, each [code]{id, text}[/code] and the keys that its author added. The list is read-only.
func available_choices() -> Array:
	return _play.invoke(&"choices")


func is_choice_available(id: String) -> bool:
	return _play.invoke(&"isOpen", id)


## The open actions, in the same form as choices.
func available_actions() -> Array:
	return _play.invoke(&"actions")


## Whether the story has reached an ending. In a campaign, that is the latest module's story.
func is_ended() -> bool:
	return _play.invoke(&"isEnded")


## [code]{id, kind, label}[/code]; empty until [method is_ended].
func ending() -> Dictionary:
	return _play.invoke(&"ending")


## All that there is to draw: [code]{status, passage, page, choices, actions, sheet, fight, ending, systems, canUndo, canRedo}[/code].
func view() -> Dictionary:
	return _play.invoke(&"view")


## The exact odds of the check that an open choice leads to, as [code]{label, success, bands}[/code]; otherwise empty.
func odds(id: String) -> Dictionary:
	return _play.invoke(&"odds", id)


## The book: [code]{id, title, author, blurb, ruleset, manifest, cover, images, languages, campaign, modules, module, undo}[/code].
func about() -> Dictionary:
	return _play.invoke(&"about")


## Inside a system's callback it is refused, with an error: fire a cue there, and save on [signal cue_fired].
func save() -> IFSaveGame:
	var saved := IFSaveGame.new(_play.invoke(&"save", IFSaveGame._now()))
	if _play.invoke(&"isBusy"):
		IFHost.report("if-engine: %s" % saved.message)
	return saved


## Continues the open book from an [IFSaveGame], or from its Dictionary or text.
func load_save(saved: Variant) -> Dictionary:
	IFHost.collect()
	return _command(&"load", _crossing(saved))


## The SHA-256 of the game: the same on every host for the same seed and commands.
func content_hash() -> String:
	return _play.invoke(&"hash")


## The seed and the commands so far, for [method open]. Empty unless [member record] was set.
func replay() -> Dictionary:
	return _play.invoke(&"replay")


## For the entry points whose result scripts often ignore: there, content that cannot be played is also an error.
func _open_or_report(book: Variant, options: Dictionary) -> Dictionary:
	var result := _open(IFContent.of(book), options)
	if result.code == "invalid-content":
		IFHost.report("if-engine: %s" % result.message)
	return result


func _open(content: IFContent, options: Dictionary) -> Dictionary:
	if content == null:
		return _refusal("invalid-content", "a book is a path, a Dictionary, an IFBook or an IFContent.")
	if _play.invoke(&"isBusy"):
		return _refusal("busy", "another command is under way.")
	var opener: RefCounted = content.handle if content.handle is _Idle else _Idle.engine()
	var opened := _Idle.answer(opener.invoke(&"open", content.handle, _opening(content, options)))
	if not opened.ok:
		return opened
	if options.has("save"):
		# Loading may ask the systems, which must then see the new state.
		_state._play = opened.play
		var loaded := _Idle.answer(opened.play.invoke(&"load", _crossing(options.save)))
		_state._play = _play
		if not loaded.ok:
			return loaded
	_play.invoke(&"release")
	_play = opened.play
	_state._play = _play
	_options = options.duplicate()
	_options.erase("save")
	_options.erase("replay")
	_watch(content)
	IFHost.collect()
	_announce([], [])
	return _DONE


func _opening(content: IFContent, options: Dictionary) -> Dictionary:
	var described := IFSystem.describe_all(content._systems + systems, _state)
	var opening := {"systems": described, "language": language, "record": record}
	for key: String in options:
		if options[key] != null and key != "save":
			opening[key] = options[key]
	opening.ruleset = _RulesetChoice.of(options.get("ruleset"))
	if opening.get("sheet") is IFCharacter:
		opening.sheet = opening.sheet.to_slot_sheet(options.get("ruleset"))
	if not dice.is_null():
		opening.dice = dice
	return opening


func _watch(content: IFContent) -> void:
	if content == _content:
		return
	_content = content
	var sources: Array = content.handle.invoke(&"sources")
	_watcher = IFWatcher.new(sources) if watch_files and not sources.is_empty() else null
	if _watcher != null:
		_watcher.saved.connect(_on_file_saved)


func _read_again() -> IFContent:
	return IFContent.from_handle(_content.handle.invoke(&"fresh"), _content._systems)


func _on_file_saved() -> void:
	if not watch_files:
		return
	var edited := _read_again()
	var result := reload(edited)
	if result.code.begins_with("save-"):
		# The book is sound, and only the player's place does not fit it.
		_watch(edited)
		IFHost.report("if-engine: the game goes on with the book as it was, until it restarts.\n%s" % result.message)
	elif not result.ok:
		IFHost.report("if-engine: the game goes on with the book as it was.\n%s" % result.message)


func _command(method: StringName, first: Variant = null, second: Variant = null) -> Dictionary:
	var heard: Variant = _play.invoke(&"heard", method, has_connections(&"state_changed"), first, second)
	if heard == null:
		return _Idle.answer(null)
	if heard.size() > 1:
		_announce(heard[1], heard[2])
	return heard[0]


## A handler's own command joins the queue, so that every listener hears things in the order that they happened.
func _announce(events: Array, changes: Array) -> void:
	if _is_announcing:
		_waiting.append([events, changes])
		return
	_is_announcing = true
	_emit(events, changes)
	while not _waiting.is_empty():
		_emit.callv(_waiting.pop_front())
	_is_announcing = false


## The ending comes last, so that whoever hears of it has heard all that led there.
func _emit(events: Array, changes: Array) -> void:
	var endings := []
	for event: Dictionary in events:
		match event["type"]:
			"passage":
				passage_entered.emit(event["passage"])
			"roll":
				check_resolved.emit(event["roll"])
			"cue":
				cue_fired.emit(event["id"], event["data"])
			"ending":
				endings.append(event["ending"])
	if not changes.is_empty():
		state_changed.emit(changes)
	for reached: Dictionary in endings:
		story_ended.emit(reached)
	updated.emit()


func _own() -> IFSystem:
	if _own_system == null:
		_own_system = IFSystem.new()
	if _own_system not in systems:
		systems.append(_own_system)
	return _own_system


static func _crossing(saved: Variant) -> Variant:
	if saved is IFSaveGame:
		return saved.handle
	return saved if saved is Dictionary or saved is String else {}


static func _refusal(code: String, message: String) -> Dictionary:
	return {"ok": false, "code": code, "message": message}
