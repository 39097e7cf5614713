extends RefCounted
## One instance of a trusted mod's script, which the engine calls. src/godot/mods/gdscript.ts is the other side.

const _Callback := preload("../if_callback.gd")
const _Context := preload("action_context.gd")
const _WARNINGS := "debug/gdscript/warnings/enable"
## A script with none of these belongs to a scene or to another script, and is not made.
const _SIGNS := "^(run|evaluate|execute|use|get_winground_listener_id|on_mod_.*)$"

var _instance: Object
var _callbacks: Dictionary[String, _Callback] = {}


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(_instance) and _instance is not RefCounted:
		_instance.free()


## [code]{methods, call}[/code] for the script that [param loading] gives, or [code]{error}[/code].
static func inspect(loading: Callable) -> Dictionary:
	var loaded := _Callback.new(loading).run()
	var script := loaded.get("value") as GDScript
	if script == null or not (script.can_instantiate() or script.is_abstract()):
		return {"error": loaded.get("error", "it does not compile")}
	var methods := {}
	for method in script.get_script_method_list():
		methods[method.name] = true
	var signs := RegEx.create_from_string(_SIGNS)
	if script.is_abstract() or not methods.keys().any(func(method: String) -> bool: return signs.search(method) != null):
		return {"methods": []}
	var made := _Callback.new(func() -> Object: return script.new()).run()
	var hooks := new()
	hooks._instance = made.get("value")
	if hooks._instance == null:
		return {"error": made.get("error", "it cannot be made without arguments")}
	return {"methods": methods.keys(), "call": _call.bind(hooks)}


## A project may treat warnings as errors, which is a rule for its own scripts and not for its mods'.
static func without_warnings(loading: Callable) -> Resource:
	var were_on: bool = ProjectSettings.get_setting(_WARNINGS, false)
	if were_on:
		_set_warnings(false)
	var loaded: Resource = loading.call()
	if were_on:
		_set_warnings(true)
	return loaded


static func _set_warnings(on: bool) -> void:
	ProjectSettings.set_setting(_WARNINGS, on)
	# The compiler reads its settings on this signal, which would otherwise come only at the end of the frame.
	ProjectSettings.settings_changed.emit()


## A Callable of a method would not keep [param hooks] alive.
static func _call(method: String, given: Array, hooks: RefCounted) -> Dictionary:
	return hooks._run(method, given)


func _run(method: String, given: Array) -> Dictionary:
	if method not in _callbacks:
		_callbacks[method] = _Callback.new(Callable(_instance, method))
	var args := given.map(func(one: Variant) -> Variant: return _Context.new(one) if one is Object else one)
	var outcome := _callbacks[method].run(args)
	if outcome.has("error"):
		return outcome
	if is_instance_valid(outcome.value) and outcome.value.is_class("GDScriptFunctionState"):
		return {"error": "a hook cannot await"}
	# These change their argument in place.
	var value: Variant = args[0] if method.begins_with("on_winground_") else outcome.value
	return {"value": value if value is bool or value is int or value is float or value is Dictionary else _text_of(value)}


static func _text_of(value: Variant) -> Variant:
	if value is String or value is StringName:
		return str(value)
	return null
