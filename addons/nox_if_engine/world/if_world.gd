@tool
class_name IFWorld
extends RefCounted
## A region that lives by itself: open a pack, ask for time with [method advance], and call [method process] each frame.
##
## A command returns [code]{ok, code, message}[/code], and one that is refused has changed nothing. [method act] and
## [method talk] first finish whatever work is due, so the same seed and commands give the same world at any frame rate.
## To leave that work to [method process] and its budget, first [code]await world.settled()[/code].

## Something may look different: after a command, a load, or a frame in which work was done.
signal updated
## A definition asked for a sound, an animation or the like, in a place that is [member on_screen].
## [param data] is [code]{place, actor, target}[/code].
signal cue_fired(id: String, data: Dictionary)
## Something happened in a place that is [member on_screen].
signal fact_recorded(fact: Dictionary)
## The time that was asked for has been reached.
signal caught_up

const _Store := preload("world_store.gd")
const _DONE := {"ok": true, "code": "", "message": ""}
const _NOT_OPEN := {"ok": false, "code": "not-loaded", "message": "no world has been opened."}
## [method process] starts no job in the last part of its budget, which is left for the longest of them.
const _WORKING_SHARE := 0.5

## How long [method process] may take, in milliseconds.
var frame_budget_ms := 2.0
## The code of the handlers that the packs declare, by id. Each takes one Dictionary. Set it before [method open].
var handlers: Dictionary[String, Callable] = {}
## The player's language, such as [code]"fr"[/code]; empty for the author's.
var language := "":
	set(value):
		language = value
		_ask(&"setLanguage", [value], null)
		updated.emit()
## The ids of the settlements being shown. They decide tiers and signals, and never what happens.
var on_screen := PackedStringArray():
	set(value):
		on_screen = value
		_ask(&"show", [value], null)

var _world: RefCounted
var _behind := false


## Founds a new world from an [IFWorldPack], a path or a Dictionary.
func open(pack: Variant, world_seed: Variant = randi()) -> Dictionary:
	var opened: IFWorldPack = pack if pack is IFWorldPack else null
	if pack is Dictionary:
		opened = IFWorldPack.compile(pack)
	elif pack is String:
		opened = IFWorldPack.from_file(pack)
	if opened == null or opened.definitions.is_empty():
		var message := "\n".join(opened.validate()) if opened != null else ""
		return {"ok": false, "code": "invalid-content", "message": message if message else "a world is an IFWorldPack, a path or a Dictionary."}
	var system := IFSystem.new()
	system.handlers = handlers
	var described: Dictionary = IFSystem.describe_all([system], null)[0]
	var result: Dictionary = IFHost.engine().invoke(&"worlds").invoke(&"open", opened.definitions, world_seed, language, described)
	if result.ok:
		_world = result.world
		_world.invoke(&"show", on_screen)
		IFHost.collect()
	return _answer(result)


## Asks for [param hours] to pass, which ends any conversation. The work is left to [method process].
func advance(hours: int) -> Dictionary:
	return _command(&"ask", [hours])


## Works towards the time that was asked for, within [member frame_budget_ms]. Returns whether it has been reached.
func process() -> bool:
	if _world == null:
		return true
	var deadline := Time.get_ticks_usec() + int(frame_budget_ms * 1000.0 * _WORKING_SHARE)
	var jobs := 0
	while _world.invoke(&"work", 1) == 1:
		jobs += 1
		if Time.get_ticks_usec() >= deadline:
			break
	if jobs > 0 or _behind:
		_emit()
	return not _behind


## Returns once no work is due: at once, or from the [method process] that does the last of it.
func settled() -> void:
	while _behind:
		await caught_up


## Does at most [param jobs] of the work that is due, or all of it, however long that takes. Returns how many it did.
func work(jobs := -1) -> int:
	var done: int = _ask(&"work", [jobs] if jobs >= 0 else [], 0)
	_emit()
	return done


## [code]{day, hour, now, horizon, caughtUp}[/code]. [code]now[/code] and the [code]horizon[/code] that was asked for
## are hours since the founding.
func clock() -> Dictionary:
	return _ask(&"clock", [], {})


## Gives [code]{action, target}[/code], with [code]good[/code], [code]amount[/code], [code]fact[/code],
## [code]situation[/code] and the target's expected [code]revision[/code] as needed. The [code]actor[/code] is the
## player unless another is named.
func act(command: Dictionary) -> Dictionary:
	return _command(&"act", [command])


## Starts a conversation between the player and someone in the same place.
func talk(person: String) -> Dictionary:
	return _command(&"talk", [person])


## Takes an option of the [method dialogue].
func reply(option: String) -> Dictionary:
	return _command(&"reply", [option])


func end_talk() -> Dictionary:
	return _command(&"endTalk", [])


## Marks an entry of the [method journal].
func track(situation: int, tracked := true) -> Dictionary:
	return _command(&"track", [situation, tracked])


## The line in hand, as [code]{speaker, name, intent, subject, text, options}[/code]; empty outside a conversation.
## Each option is [code]{id, text, action, available, reason}[/code].
func dialogue() -> Dictionary:
	return _ask(&"dialogue", [], {})


## The situations that the player has found.
func journal() -> Array:
	return _ask(&"journal", [], [])


## Every open situation, found or not.
func situations() -> Array:
	return _ask(&"situations", [], [])


## The facts that match [code]{place, type, naming, after}[/code], oldest first. Each key may be left out.
func facts(query := {}) -> Array:
	return _ask(&"facts", [query], [])


## What never changes: [code]{name, settlements, routes, goods, groups}[/code].
func map() -> Dictionary:
	return _ask(&"map", [], {})


## A settlement, with its market and as many of those present as its tier calls for.
func place(id: String) -> Dictionary:
	return _ask(&"place", [id], {})


## A person, site, group, settlement or polity.
func entity(id: String) -> Dictionary:
	return _ask(&"entity", [id], {})


## The [method entity] whom the player plays.
func player() -> Dictionary:
	return entity(_ask(&"player", [], ""))


## What the targets around the player, or another [param actor], advertise: each is
## [code]{action, name, target, targetName, revision, available, reason, goods}[/code]. [code]goods[/code] has
## [code]{id, available, reason}[/code] for each good that the action takes.
func offers(actor := "") -> Array:
	return _ask(&"offers", [actor] if actor else [], [])


## Goods, money and people, counted over the whole world.
func totals() -> Dictionary:
	return _ask(&"totals", [], {})


## Why a fact, situation or commitment (by number), or an entity (by id), is as it is: a tree of
## [code]{text, holds, because}[/code].
func explain(id: Variant) -> Dictionary:
	return _ask(&"explain", [id], {})


## Why [param person] is saying, or would say, a line to the player.
func explain_talk(person: String) -> Dictionary:
	return _ask(&"explainTalk", [person], {})


## Why [method act] would apply or refuse [param command].
func explain_command(command: Dictionary) -> Dictionary:
	return _ask(&"explainCommand", [command], {})


## The SHA-256 of the world: the same on every host for the same seed and commands.
func content_hash() -> String:
	return _ask(&"hash", [], "")


## The whole world as JSON text, to keep inside a game's own save.
func save_text() -> String:
	return _ask(&"saveText", [], "")


## Continues the open world from [method save_text], with today's definitions.
func load_text(saved: String) -> Dictionary:
	return _resume(saved, {})


## Saves in chunks, writing only those that changed. A success also lists them as [code]written[/code].
func save_to(folder: String) -> Dictionary:
	var store := _Store.new(folder)
	return _ask(&"saveFolder", [store.callables()], _NOT_OPEN)


func load_from(folder: String) -> Dictionary:
	var store := _Store.new(folder)
	return _resume(null, store.callables())


func _resume(saved: Variant, folder: Dictionary) -> Dictionary:
	var result := _command(&"resume", [saved, folder])
	IFHost.collect()
	return result


func _ask(method: StringName, args: Array, otherwise: Variant) -> Variant:
	var answer: Variant = _world.callv(&"invoke", [method] + args) if _world != null else null
	return answer if answer != null else otherwise


func _command(method: StringName, args: Array) -> Dictionary:
	return _answer(_ask(method, args, _NOT_OPEN))


func _answer(result: Dictionary) -> Dictionary:
	# Even a refused command may have finished work that was due.
	_emit()
	return _DONE if result.ok else result


func _emit() -> void:
	if _world == null:
		return
	var was_behind := _behind
	_behind = not _world.invoke(&"isCaughtUp")
	var heard: Array = _world.invoke(&"takeFacts", on_screen if fact_recorded.has_connections() else PackedStringArray())
	for cue: Dictionary in _world.invoke(&"takeCues"):
		cue_fired.emit(cue.id, {"place": cue.place, "actor": cue.actor, "target": cue.target})
	for fact: Dictionary in heard:
		fact_recorded.emit(fact)
	updated.emit()
	if was_behind and not _behind:
		caught_up.emit()
