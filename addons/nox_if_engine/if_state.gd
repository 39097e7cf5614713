@tool
class_name IFState
extends RefCounted
## A game's numbers, flags, items and trail, always as they now stand.
##
## Its tables and lists are read-only copies. Change the state with [method apply_effects].

const _Idle := preload("if_idle.gd")
const _RulesetChoice := preload("if_ruleset_choice.gd")
const _ITEM_PREFIX := "item."

## The id of the passage that play is at; empty before the start.
var current_passage: String:
	get:
		return _game().invoke(&"passageId")
## The ids of the last 1,000 passages entered, oldest first.
var passage_history: Array:
	get:
		return _locked(_game().invoke(&"history"))
## The last 100 rolls, oldest first.
var roll_log: Array:
	get:
		return _locked(_game().invoke(&"rolls"))
## The latest roll; empty if there was none.
var last_check: Dictionary:
	get:
		return _locked(_game().invoke(&"lastRoll"))
## Whether an ending has been reached.
var ended: bool:
	get:
		return _game().invoke(&"isEnded")
## The ending, as [code]{id, kind, label}[/code]; empty until then.
var ending: Dictionary:
	get:
		return _locked(_game().invoke(&"ending"))
var attributes: Dictionary:
	get:
		return _table("attributes")
## The caps of tracked attributes.
var attribute_max: Dictionary:
	get:
		return _table("attribute_max")
var resources: Dictionary:
	get:
		return _table("resources")
## The caps of tracked resources.
var resource_max: Dictionary:
	get:
		return _table("resource_max")
## The variables, with items under [code]item.[/code].
var vars: Dictionary:
	get:
		return _table("vars")
var flags: Dictionary:
	get:
		return _table("flags")

var _ruleset: Variant
var _play: RefCounted
var _runner: WeakRef = weakref(null)


## A state without a story, for trying conditions and effects. Its sheet is rolled from seed 0.
func _init(ruleset: Variant = null) -> void:
	_ruleset = ruleset


func _notification(what: int) -> void:
	# A runner holds its state, so this is the game's last owner. GodotJS may have stopped by now.
	if what == NOTIFICATION_PREDELETE and _play != null:
		_play.call(&"invoke_later" if _play.has_method(&"invoke_later") else &"invoke", &"release")


func get_attr(key: String, default: Variant = 0) -> Variant:
	return _value("attributes", key, default)


func get_resource(key: String) -> Variant:
	return _game().invoke(&"resource", key)


func get_var(key: String, default: Variant = 0) -> Variant:
	return _value("vars", key, default)


## A flag holds a bool, a number or a String.
func get_flag(key: String, default: Variant = false) -> Variant:
	return _value("flags", key, default)


## How many of an item are held.
func get_item(id: String) -> int:
	return _value("vars", id if id.begins_with(_ITEM_PREFIX) else _ITEM_PREFIX + id, 0)


func has_item(id: String, count := 1) -> bool:
	return get_item(id) >= count


## The count of each item that is held, by id.
func inventory() -> Dictionary:
	return _game().invoke(&"inventory")


## Applies effects written as in a book, as one command: triggers fire, and it can be undone.
func apply_effects(effects: Array) -> Dictionary:
	return _command(&"apply", effects)


## Whether all the conditions, written as in a book, hold. One with a mistake gives false, and an error.
func conditions_met(conditions: Array) -> bool:
	var result := _Idle.answer(_game().invoke(&"test", conditions))
	if not result.ok:
		IFHost.report("if-engine: %s" % result.message)
	return result.get("holds", false)


## The state as data, without the dice. To continue a game, use [method IFPlay.save].
func save_data() -> Dictionary:
	return _game().invoke(&"stateData")


## Replaces the state with what [method save_data] gave. If that is refused, nothing changes.
func load_data(data: Dictionary) -> Dictionary:
	return _command(&"loadState", data)


func _game() -> RefCounted:
	if _play == null:
		var opening := {"ruleset": _RulesetChoice.of(_ruleset), "systems": []}
		var opened: Dictionary = _Idle.engine().invoke(&"open", null, opening)
		_play = opened.play if opened.ok else _Idle.new(opened.code, opened.message)
	return _play


func _command(method: StringName, given: Variant) -> Dictionary:
	var runner: RefCounted = _runner.get_ref()
	return runner._command(method, given) if runner != null else _Idle.answer(_game().invoke(method, given))


func _value(table: String, key: String, default: Variant) -> Variant:
	var value: Variant = _game().invoke(&"value", table, key)
	return default if value == null else value


func _table(table: String) -> Dictionary:
	return _locked(_game().invoke(&"table", table))


## Writing to a copy would be lost without a word. This way it is an error.
static func _locked(copy: Variant) -> Variant:
	copy.make_read_only()
	return copy
