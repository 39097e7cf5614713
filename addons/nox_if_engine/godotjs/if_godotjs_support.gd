@tool
extends RefCounted
## The steps of value conversion that GodotJS would get wrong. src/godot/godotjs/support.ts describes each.

## Empties every box. GodotJS outlives GDScript, and a lambda destroyed after its script corrupts memory.
signal _tree_exited

const Handle := preload("if_godotjs_handle.gd")

var _host: WeakRef


func _init(host: RefCounted) -> void:
	_host = weakref(host)
	_watch_tree.call_deferred()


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
	return list[index].id if is_instance_valid(list[index]) and list[index] is Handle else 0


func has_object(list: Array) -> bool:
	for item: Variant in list:
		if typeof(item) == TYPE_OBJECT:
			return true
	return false


func box_at(list: Array, index: int) -> RefCounted:
	var box := RefCounted.new()
	box.set_meta(&"callable", list[index])
	_tree_exited.connect(box.remove_meta.bind(&"callable"))
	return box


func append_unboxed(list: Array, box: RefCounted) -> void:
	list.append(box.get_meta(&"callable", Callable()))


func call_back(box: RefCounted, args: Array) -> Array:
	var callable: Callable = box.get_meta(&"callable", Callable())
	return [callable.callv(args)] if callable.is_valid() else []


func _watch_tree() -> void:
	var tree := Engine.get_main_loop() as SceneTree
	if tree != null:
		tree.root.tree_exited.connect(_tree_exited.emit)
