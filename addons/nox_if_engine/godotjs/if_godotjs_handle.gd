@tool
extends RefCounted
## Keeps a JavaScript object alive on GodotJS, and calls its methods.

## The object's number in the host's table.
var id: int

var _host: RefCounted


func _init(host: RefCounted, object_id: int) -> void:
	_host = host
	id = object_id


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _host != null:
		_host.release(id)


## Calls [param method] of the object. An exception is reported, and gives null.
func invoke(method: StringName, ...args: Array) -> Variant:
	return _host.invoke(id, method, args)


## Calls [param method] at the next call to JavaScript, if there is one.
func invoke_later(method: StringName) -> void:
	_host.invoke_later(id, method)
