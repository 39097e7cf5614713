@tool
class_name IFSystem
extends RefCounted
## A game's own conditions, effects, commands and choices. Add it to [member IFPlay.systems] before opening a book.
##
## Every callback is given [code](args: Dictionary, context: IFContext)[/code], or as many of those as it takes.
## [code]args[/code] holds the keys that the book wrote beside [code]kind[/code].

const _Callback := preload("if_callback.gd")

## Names its data in saves.
var id: String
## Its data in a new game: anything that JSON can hold.
var initial: Variant = null
## Promises that its effects touch nothing but their context, so that they may be tried out to show a choice's odds.
var pure := false
## By kind. Each returns a bool and changes nothing.
var conditions: Dictionary[String, Callable] = {}
## By kind.
var effects: Dictionary[String, Callable] = {}
## By name, for [method IFPlay.command] and for the system's own choices.
var commands: Dictionary[String, Callable] = {}
## The code of the handlers that a book's world declares, by id. Each takes one Dictionary, and only answers.
var handlers: Dictionary[String, Callable] = {}
## Returns choices to list after the story's, each [code]{id, text, command, args, locked}[/code]. The last two are optional.
var choices := Callable()
## Returns true while the story must wait, and only this system's choices be offered.
var holds := Callable()
## Returns the text that is shown while it holds the story.
var prompt := Callable()
## Is given only a save's data, and returns it brought up to date.
var restore := Callable()
## Returns what the view shows under [code]systems[id][/code].
var view := Callable()

var _scripted: RefCounted


func _init(system_id := "game") -> void:
	id = system_id


## The system that is the default export of a CommonJS script, such as TypeScript compiled by esbuild.
## Null, after an error, if the script fails.
static func from_javascript(source: String, file_name := "system.js") -> IFSystem:
	var scripted: Variant = IFHost.evaluate(
		"const module = { exports: {} }; ((exports) => { %s\n})(module.exports);" % source
		+ "const system = module.exports.default ?? module.exports;"
		+ "if (typeof system.id !== 'string') throw new TypeError('the script must export a system, which has an id');"
		+ "return new (class { get system() { return system; } id() { return system.id; } })();",
		file_name
	)
	if scripted == null:
		return null
	var system := IFSystem.new(scripted.invoke(&"id"))
	system._scripted = scripted
	return system


## The systems as the engine takes them. Their callbacks' contexts show [param state].
static func describe_all(systems: Array[IFSystem], state: IFState) -> Array:
	var described := []
	for system in systems:
		described.append(system._describe(weakref(state)))
	return described


func _describe(state: WeakRef) -> Variant:
	if _scripted != null:
		return _scripted
	var described := {
		"id": id,
		"pure": pure,
		"initial": initial,
		"conditions": _adapted(conditions, state, true),
		"effects": _adapted(effects, state, false),
		"commands": _adapted(commands, state, false),
		"hooks": _adapted({"choices": choices, "holds": holds, "prompt": prompt, "view": view}, state, true),
		"handlers": {},
	}
	for key in handlers:
		described.handlers[key] = _answer.bind(_Callback.new(handlers[key]))
	if not restore.is_null():
		described.restore = _answer.bind(_Callback.new(restore))
	return described


static func _adapted(callbacks: Dictionary, state: WeakRef, answers: bool) -> Dictionary:
	var adapted := {}
	for key: String in callbacks:
		if not callbacks[key].is_null():
			adapted[key] = _run.bind(_Callback.new(callbacks[key]), state, answers)
	return adapted


static func _run(args: Dictionary, live: RefCounted, callback: _Callback, state: WeakRef, answers: bool) -> Dictionary:
	var outcome := callback.run([args, IFContext.new(live, state.get_ref())])
	if not answers:
		# An effect may end in any expression, such as a Tween, which could not cross to JavaScript.
		outcome.erase("value")
	return outcome


static func _answer(given: Variant, callback: _Callback) -> Dictionary:
	return callback.run([given])
