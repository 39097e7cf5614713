@tool
extends RefCounted
## The steps of value conversion that GodotJS would get wrong. src/godot/godotjs/support.ts describes each.

const Handle := preload("if_godotjs_handle.gd")

var _host: WeakRef


func _init(host: RefCounted) -> void:
	_host = weakref(host)


func append_text(list: Array, padded: String) -> void:
	list.append(padded.substr(1))


func append_handle(list: Array, id: int) -> void:
	list.append(Handle.new(_host.get_ref(), id))


func make_dictionary(keys: Array, values: Array) -> Dictionary:
	var dictionary := {}
	for index in keys.size():
		dictionary[keys[index]] = values[index]
	return dictionary


func type_at(list: Variant, index: int) -> String:
	return type_string(typeof(list[index]))


func text_at(list: Variant, index: int) -> String:
	return str(list[index])


func handle_at(list: Variant, index: int) -> int:
	return list[index].id if list[index] is Handle else 0


func call_back(callable: Callable, args: Array) -> Array:
	return [callable.callv(args)] if callable.is_valid() else []
