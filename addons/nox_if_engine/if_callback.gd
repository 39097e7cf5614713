@tool
extends RefCounted
## A function of a game or a mod, called so that its failure can refuse the command. src/godot/api/callback.ts is the
## other side.
##
## GDScript has no exceptions. At an error, a debug build logs it and leaves the function with the default of its return
## type. A release build logs nothing: it goes on past most errors, and at the rest leaves the function with null.

var _function: Callable
var _is_never_null: bool


class Watch:
	extends Logger

	static var present: Watch

	var error := ""

	var _thread := OS.get_thread_caller_id()

	func _log_error(
		_function: String, file: String, line: int, code: String, rationale: String, _notify: bool, type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		if type == ERROR_TYPE_SCRIPT and present == self:
			note("%s (%s:%d)" % [(code if rationale.is_empty() else rationale).trim_suffix("."), file.get_file(), line])

	func note(failure: String) -> void:
		if error.is_empty() and OS.get_thread_caller_id() == _thread:
			error = failure


func _init(function: Callable) -> void:
	_function = function
	_is_never_null = _declares_value(function)


## Makes the function that is running fail, if one is.
static func fail(message: String) -> void:
	if Watch.present != null:
		Watch.present.note(message)


## Gives it as many of [param args] as it takes. Returns [code]{value}[/code] or [code]{error}[/code].
func run(args := []) -> Dictionary:
	if not _function.is_valid():
		return {"error": "its object was freed"}
	# A function that runs inside another has its own watch, and its failure is its own.
	var outer := Watch.present
	var watch := Watch.new()
	Watch.present = watch
	OS.add_logger(watch)
	# Unlike call and callv, map tells every build of arguments that do not fit: it returns nothing.
	var results := [null].map(_function.bindv(args.slice(0, _function.get_argument_count())).unbind(1))
	OS.remove_logger(watch)
	Watch.present = outer
	if not watch.error.is_empty():
		return {"error": watch.error}
	if results.is_empty():
		return {"error": "its parameters do not fit what it is given"}
	if _is_never_null and results[0] == null:
		return {"error": "it stopped at an error, which a debug build would name"}
	return {"value": results[0]}


## Godot does not describe lambdas.
static func _declares_value(function: Callable) -> bool:
	var script: Script = function.get_object().get_script() if function.is_valid() and function.get_object() != null else null
	if script == null:
		return false
	for method in script.get_script_method_list():
		if method.name == function.get_method():
			return method.return.type not in [TYPE_NIL, TYPE_OBJECT]
	return false
