@tool
extends RefCounted
## The GodotJS host, with the same methods as the bridge's IFQuickJS. Its other half is src/godot/godotjs/host.ts.

const Support := preload("if_godotjs_support.gd")
## Calls nested deeper than this are refused while there is still stack left to say so.
const MAX_NESTING := 16

var _script_path: String
var _javascript: RefCounted
var _error_handler: Callable
var _nesting := 0
var _released := PackedInt64Array()
var _put_off := []
var _releasing := Mutex.new()


func _init(script_path: String) -> void:
	_script_path = script_path


## Errors go to [param handler], as one String.
func set_error_handler(handler: Callable) -> void:
	_error_handler = handler


## Runs a script, and gives the value of its last statement.
func evaluate(source: String, file_name: String) -> Variant:
	return _ask(&"evaluate", [source, file_name])


## Calls a method of the object that handle [param id] stands for.
func invoke(id: int, method: StringName, args: Array) -> Variant:
	return _ask(&"invoke", [id, method, args])


## Lets go of a handle's object at the next call. Handles die on any thread, and after GodotJS has stopped.
func release(id: int) -> void:
	_releasing.lock()
	_released.append(id)
	_releasing.unlock()


## Like [method invoke], but at the next call, and so safe wherever [method release] is.
func invoke_later(id: int, method: StringName) -> void:
	_releasing.lock()
	_put_off.append([id, method])
	_releasing.unlock()


func _ask(method: StringName, args: Array) -> Variant:
	if not Thread.is_main_thread():
		_error_handler.call("GodotJS runs JavaScript on the main thread only.")
		return null
	if _nesting >= MAX_NESTING:
		_error_handler.call("RangeError: Maximum call stack size exceeded between GDScript and JavaScript")
		return null
	if _javascript == null:
		_javascript = RefCounted.new()
		_javascript.set_script(load(_script_path))
		_javascript.call(&"start", Support.new(self))
	_send_released()
	var out := []
	_nesting += 1
	var error: Variant = _javascript.callv(method, args + [out])
	_nesting -= 1
	if error != null:
		_error_handler.call(str(error))
		return null
	return out.pop_back()


func _send_released() -> void:
	_releasing.lock()
	var ids := _released
	var calls := _put_off
	_released = PackedInt64Array()
	_put_off = []
	_releasing.unlock()
	for due: Array in calls:
		_javascript.call(&"invoke", due[0], due[1], [], [])
	if not ids.is_empty():
		_javascript.call(&"release", ids)
