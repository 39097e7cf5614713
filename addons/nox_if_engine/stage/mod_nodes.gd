extends RefCounted
## The mods' own Godot scenes on the stage: their manifests' panels and overlays, effects, and instantiated nodes.

const _Session := preload("session.gd")
const _Layout := preload("layout.gd")

var _session: _Session
var _shell: Node
var _declared: Array
var _scene := ""
## By mod and id.
var _panels: Dictionary[String, Node] = {}
## The names that the script has toggled an odd number of times.
var _toggled := []
## Each is [code]{path, node}[/code], by name.
var _nodes: Dictionary[String, Dictionary] = {}
var _effects := []


func _init(session: _Session, shell: Node) -> void:
	_session = session
	_shell = shell
	_declared = session.mods.handle.invoke(&"panels", "ui")


## A node of the shell. Should a patch have taken it out, the shell itself stands in.
func slot(name: String) -> Node:
	var found := _shell.find_child(name, true, false)
	return found if found != null else _shell


## Scales the slots, so that what a mod has laid out for one size fits a stage of any other.
func arrange(room: Vector2) -> void:
	for name: String in ["Lastground", "ModFirstPanel", "ModBeforeUIPanel", "ModLastPanel"]:
		var holder := _shell.find_child(name, true, false) as Control
		if holder != null:
			(_Layout.scale_to_picture if name == "Lastground" else _Layout.scale_to_stage).call(holder, room)


## Clears what belonged to the last visit, and puts up the scene's overlays.
func enter(scene: String) -> void:
	show_stage({"nodes": [], "panels": []})
	_scene = scene
	for effect: Variant in _effects:
		_free(effect)
	_effects.clear()
	for panel: Dictionary in _declared:
		var key := _key_of(panel)
		if _panels.has(key) and not panel.once and not panel.scene.is_empty():
			_free(_panels[key])
			_panels.erase(key)
		if _panels.has(key) and not _belongs(panel):
			_show(panel, false)
		elif _belongs(panel) and panel.kind == "overlay" and not (panel.scene.is_empty() and _panels.has(key)):
			_show(panel, panel.showOnStart)


## Follows the view's [code]stage[/code].
func show_stage(stage: Dictionary) -> void:
	var wanted := {}
	for node: Dictionary in stage.nodes:
		wanted[node.name] = node.path
	for name: String in _nodes.keys():
		if wanted.get(name) != _nodes[name].path:
			remove(name)
	for name: String in wanted:
		if not _nodes.has(name):
			add(wanted[name], name)
	for name: String in _toggled + stage.panels:
		if (name in _toggled) != (name in stage.panels):
			toggle_for_script(name)


func add(path: String, name: String) -> void:
	remove(name)
	var node := _instantiate(path, slot("Lastground"))
	_nodes[name] = {"path": path, "node": node}
	if node != null and not name.is_empty():
		node.name = name.validate_node_name()


func remove(name: String) -> void:
	if _nodes.has(name):
		_free(_nodes[name].node)
		_nodes.erase(name)


## It stays until it frees itself or the scene is left.
func play_effect(id: String) -> void:
	var path := "effects/" + id
	var is_binary := id.get_extension().is_empty() and _session.mods.assets.resource(path + ".scn") != null
	var effect := _instantiate(path + ".scn" if is_binary else path, slot("Lastground"))
	if effect is Control:
		effect.mouse_behavior_recursive = Control.MOUSE_BEHAVIOR_DISABLED
	_effects.append(effect)


func toggle_for_script(name: String) -> void:
	if name in _toggled:
		_toggled.erase(name)
	else:
		_toggled.append(name)
	for panel: Dictionary in _declared:
		if panel.id == name and _belongs(panel):
			toggle(panel)


func toggle(panel: Dictionary) -> void:
	var node: Variant = _panels.get(_key_of(panel))
	_show(panel, not (is_instance_valid(node) and node.get(&"visible")))


## The panels that have a button in this scene, in their buttons' order.
func with_buttons() -> Array:
	var found := _declared.filter(func(panel: Dictionary) -> bool: return panel.kind == "panel" and _belongs(panel))
	found.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.index < b.index)
	return found


func _show(panel: Dictionary, shown: bool) -> void:
	var key := _key_of(panel)
	if not is_instance_valid(_panels.get(key)):
		var parent := slot(panel.slot if not panel.slot.is_empty() else "ModBeforeUIPanel")
		var made := _instantiate(panel.path, parent)
		if made == null:
			return
		_panels[key] = made
		made.set_meta(&"if_rank", [panel.priority, _declared.find(panel)])
		var later := parent.get_children().find_custom(func(other: Node) -> bool: return other.get_meta(&"if_rank", []) > made.get_meta(&"if_rank"))
		parent.move_child(made, later)
	_panels[key].set(&"visible", shown)


func _instantiate(path: String, parent: Node) -> Node:
	var node := _session.instantiate(path if path.get_extension() in ["tscn", "scn"] else path + ".tscn")
	if node != null:
		parent.add_child(node)
	return node


func _belongs(panel: Dictionary) -> bool:
	return panel.scene.is_empty() or panel.scene == _scene


static func _key_of(panel: Dictionary) -> String:
	return "%s/%s" % [panel.mod, panel.id]


## A mod's node may have freed itself.
static func _free(node: Variant) -> void:
	if is_instance_valid(node):
		if node.get_parent() != null:
			node.get_parent().remove_child(node)
		node.queue_free()
