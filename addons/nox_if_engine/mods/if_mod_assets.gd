class_name IFModAssets
extends RefCounted
## The mods' files as Godot resources, by their paths from a mod's root. A later mod's file replaces an earlier one's.
##
## What was used last is kept: for each top folder as many as [code]cache.max_sizes[/code] says, and no more than
## [member most_bytes] in all.

## A file was missing, damaged, or not allowed to load. With no listener, it is a warning.
signal complained(message: String)

const _Services := preload("services.gd")
const _USUAL_COUNT := 64
const _DECODERS: Dictionary[String, StringName] = {
	"png": &"load_png_from_buffer", "jpg": &"load_jpg_from_buffer", "jpeg": &"load_jpg_from_buffer",
	"webp": &"load_webp_from_buffer", "svg": &"load_svg_from_buffer", "bmp": &"load_bmp_from_buffer",
	"tga": &"load_tga_from_buffer",
}
## By name, since a custom build of Godot may lack some.
const _STREAMS: Dictionary[String, StringName] = {"ogg": &"AudioStreamOggVorbis", "mp3": &"AudioStreamMP3", "wav": &"AudioStreamWAV"}

## Roughly how much memory the kept resources may take.
var most_bytes := 256 << 20

static var _serial := 0

var _handle: RefCounted
var _folder: String
var _counts: Dictionary
## In the order of their last use. Null stands for one that could not be made.
var _kept: Dictionary[String, Resource] = {}


func _init(mods: RefCounted, cache_folder: String) -> void:
	_handle = mods
	_folder = cache_folder
	_counts = mods.invoke(&"config").cacheSizes


## The picture from the first of [param folders] that has it, or null. The suffix may be left out.
func texture(path: String, folders: Array = [""]) -> Texture2D:
	return _find("texture", path, folders) as Texture2D


func audio(path: String, folders: Array = [""]) -> AudioStream:
	return _find("audio", path, folders) as AudioStream


## By its file name alone, or null.
func shader(name: String) -> Shader:
	return _find("shader", name, [""]) as Shader


## A new instance of a [code].tscn[/code] file, with every patch applied; null if it cannot be used.
func instantiate(path: String) -> Node:
	var packed := resource(path) as PackedScene
	if packed == null:
		_complain("no scene \"%s\" can be used." % path)
	return packed.instantiate() if packed != null else null


## Any file that Godot can use, with its suffix; null if there is none that can be used.
func resource(path: String) -> Resource:
	var is_kept := _kept.has(path)
	var made: Resource = _kept[path] if is_kept else _make(path)
	_kept.erase(path)
	_kept[path] = made
	if not is_kept:
		_trim(path.get_slice("/", 0))
	return made


## A scene's text as Godot is given it, after its patches; empty if it cannot be used.
func effective_text(path: String) -> String:
	var recipe: Variant = _handle.invoke(&"recipe", path).recipe
	if recipe == null or recipe.kind != "text":
		return ""
	var lines: Array = recipe.needs.map(func(need: Array) -> String: return "[ext_resource path=\"%s\" id=%s]\n" % [need[1], need[0]])
	return recipe.head + "".join(lines) + recipe.body


## The picture of a game's [code]cover[/code], from [method IFMods.games]; null if it has none.
func cover(held: Variant) -> Texture2D:
	return _decode(held) as Texture2D if held != null else null


## How many resources are being kept.
func kept_count() -> int:
	return _kept.size()


func _find(type: String, path: String, folders: Array) -> Resource:
	var found: String = _handle.invoke(&"find", type, folders.map(func(folder: String) -> String: return folder.path_join(path)))
	return resource(found) if not found.is_empty() else null


func _make(path: String) -> Resource:
	var answer: Dictionary = _handle.invoke(&"recipe", path)
	for problem: String in answer.problems:
		_complain(problem)
	if answer.recipe == null:
		return null
	var made := _follow(answer.recipe)
	if made == null:
		_complain("Godot cannot read \"%s\"." % path)
	return made


func _follow(recipe: Dictionary) -> Resource:
	match recipe.kind:
		"media":
			return _decode(recipe.held)
		"native":
			return _Services.load_trusted(recipe.held, _folder)
		"shader":
			var made := Shader.new()
			made.code = recipe.code
			return made
	return _load_text(recipe)


## From the bytes, because ResourceLoader would obey an .import or .remap file that a mod has put beside them.
func _decode(held: Dictionary) -> Resource:
	if not held.has("entry") and held.get("file", "").begins_with("res://") and not FileAccess.file_exists(held.file):
		return load(held.file)
	var bytes := _Services.bytes_of(held)
	var suffix: String = held.name.get_extension().to_lower()
	if bytes.is_empty():
		return null
	if suffix in _DECODERS:
		var image := Image.new()
		return ImageTexture.create_from_image(image) if image.call(_DECODERS[suffix], bytes) == OK else null
	if suffix in _STREAMS:
		var type := _STREAMS[suffix]
		return ClassDB.class_call_static(type, &"load_from_buffer", bytes) if ClassDB.class_exists(type) else null
	var font := FontFile.new()
	font.data = bytes
	return font


func _load_text(recipe: Dictionary) -> Resource:
	var text: String = recipe.head
	var used: Array[Resource] = []
	for need: Array in recipe.needs:
		var one := resource(need[1])
		if one == null:
			return null
		if one.resource_path.is_empty():
			# No file is there. Godot's loader finds a resource by its path for as long as it lives.
			one.take_over_path(_new_path("res"))
		used.append(one)
		text += "[ext_resource type=\"%s\" path=\"%s\" id=%s]\n" % [one.get_class(), one.resource_path.c_escape(), need[0]]
	var file := _new_path("tscn" if text.begins_with("[gd_scene") else "tres")
	var error := _Services.write(file, (text + recipe.body).to_utf8_buffer())
	if not error.is_empty():
		_complain(error)
		return null
	# The engine wrote this text, and has left out of it all the code that is not trusted.
	var made := _Services.load_trusted({"file": file}, _folder)
	_Services.remove(file)
	if made != null:
		made.resource_path = ""
	return made


func _new_path(suffix: String) -> String:
	_serial += 1
	return _folder.path_join("%d_%d.%s" % [OS.get_process_id(), _serial, suffix])


func _trim(group: String) -> void:
	var room: int = _counts.get(group, _USUAL_COUNT)
	var bytes := most_bytes
	var newest_first := _kept.keys()
	newest_first.reverse()
	for path: String in newest_first:
		var is_of_group := path.get_slice("/", 0) == group
		room -= int(is_of_group)
		bytes -= _size_of(_kept[path])
		if bytes < 0 or (is_of_group and room < 0):
			_kept.erase(path)


static func _size_of(kept: Resource) -> int:
	if kept is Texture2D:
		return kept.get_width() * kept.get_height() * 4
	if kept is AudioStreamWAV:
		return int(kept.get_length() * kept.mix_rate * 4)
	return int(kept.get_length() * 24_000) if kept is AudioStream else 4096


func _complain(message: String) -> void:
	if complained.has_connections():
		complained.emit(message)
	else:
		push_warning("if-engine: " + message)
