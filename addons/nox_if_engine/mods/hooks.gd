extends RefCounted
## One instance of a trusted mod's script, which the engine calls. src/godot/mods/gdscript.ts is the other side.

const _Context := preload("action_context.gd")
const _WARNINGS := "debug/gdscript/warnings/enable"
## A script with none of these belongs to a scene or to another script, and is not made.
const _SIGNS := "^(run|evaluate|execute|use|get_winground_listener_id|on_mod_.*)$"

var _instance: Object


## GDScript has no exceptions: a failing function prints an error and returns null. This hears the error.
class Watch:
	extends Logger

	static var _present: Watch

	var error := ""

	var _thread := OS.get_thread_caller_id()

	func _log_error(
		_function: String, file: String, line: int, code: String, rationale: String, _notify: bool, type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		if type == ERROR_TYPE_SCRIPT and _present == self and error.is_empty() and OS.get_thread_caller_id() == _thread:
			error = "%s (%s:%d)" % [(code if rationale.is_empty() else rationale).trim_suffix("."), file.get_file(), line]

	## A hook that runs inside another has its own watch, and its failure is its own.
	func run(action: Callable) -> Variant:
		var outer := _present
		_present = self
		OS.add_logger(self)
		var result: Variant = action.call()
		OS.remove_logger(self)
		_present = outer
		return result


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(_instance) and _instance is not RefCounted:
		_instance.free()


## [code]{methods, call}[/code] for the script that [param loading] gives, or [code]{error}[/code].
static func inspect(loading: Callable) -> Dictionary:
	var watch := Watch.new()
	var script := watch.run(loading) as GDScript
	if script == null or not watch.error.is_empty() or not (script.can_instantiate() or script.is_abstract()):
		return {"error": watch.error if not watch.error.is_empty() else "it does not compile"}
	var methods := {}
	for method in script.get_script_method_list():
		methods[method.name] = true
	var signs := RegEx.create_from_string(_SIGNS)
	if script.is_abstract() or not methods.keys().any(func(method: String) -> bool: return signs.search(method) != null):
		return {"methods": []}
	var hooks := new()
	hooks._instance = watch.run(func() -> Object: return script.new())
	if hooks._instance == null or not watch.error.is_empty():
		return {"error": watch.error if not watch.error.is_empty() else "it cannot be made without arguments"}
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


static func _call(method: String, given: Array, hooks: RefCounted) -> Dictionary:
	var instance: Object = hooks._instance
	var args := given.map(func(one: Variant) -> Variant: return _Context.new(one) if one is Object else one)
	var wanted := instance.get_method_argument_count(method)
	var watch := Watch.new()
	# Not callv, which reports a wrong argument as an ordinary error that the watch would miss.
	var value: Variant = watch.run(_apply.bind(Callable(instance, method), args.slice(0, wanted)))
	if not watch.error.is_empty():
		return {"error": watch.error}
	# These change their argument in place.
	if method.begins_with("on_winground_"):
		value = args[0]
	return {"value": value if value is bool or value is int or value is float or value is Dictionary else _text_of(value)}


static func _apply(method: Callable, args: Array) -> Variant:
	match args.size():
		0:
			return method.call()
		1:
			return method.call(args[0])
		2:
			return method.call(args[0], args[1])
	return method.call(args[0], args[1], args[2])


static func _text_of(value: Variant) -> Variant:
	if value is String or value is StringName:
		return str(value)
	return null
