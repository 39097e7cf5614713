extends RefCounted
## Keeps the scene's hotspots on their layers, in order.

const _Session := preload("session.gd")
const _Hotspot := preload("hotspot.gd")

var _session: _Session
var _layers: Dictionary
var _lighting: Material
var _shown: Dictionary[String, _Hotspot] = {}


## [param layers] has a Control for each of [code]background[/code], [code]foreground[/code] and [code]ui[/code].
func _init(session: _Session, layers: Dictionary, lighting: Material) -> void:
	_session = session
	_layers = layers
	_lighting = lighting


func show_all(items: Array) -> void:
	var ids := items.map(func(item: Dictionary) -> String: return item.id)
	for id: String in _shown.keys():
		if id not in ids:
			_remove(id)
	for item: Dictionary in items:
		_put(item)


## Follows an [code]interactive[/code] cue. One that is gone again when its command ends is never drawn.
func change(data: Dictionary) -> void:
	if not data.present:
		_remove(data.id)
		return
	for item: Dictionary in _session.system("interactives", []):
		if item.id == data.id:
			_put(item.merged(data, true))


## Only those that are among the [param choices] can be clicked, and they answer the pointer only while [param is_idle].
func allow(choices: Array, is_idle: bool) -> void:
	var ids := choices.map(func(choice: Dictionary) -> String: return choice.id)
	for id in _shown:
		_shown[id].allow("click:" + id in ids, is_idle and _shown[id].item.enabled)


func _put(item: Dictionary) -> void:
	if not _shown.has(item.id):
		var layer: Control = _layers[item.layer]
		var below := layer.get_children().filter(func(other: _Hotspot) -> bool: return other.item.zIndex <= item.zIndex)
		_shown[item.id] = _Hotspot.new(_session, item, _lighting)
		_shown[item.id].allow(false, false)
		layer.add_child(_shown[item.id])
		layer.move_child(_shown[item.id], below.size())
	_shown[item.id].item = item
	_shown[item.id].visible = item.visible


func _remove(id: String) -> void:
	if _shown.has(id):
		_shown[id].get_parent().remove_child(_shown[id])
		_shown[id].queue_free()
		_shown.erase(id)
