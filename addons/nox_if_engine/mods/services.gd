extends RefCounted
## What mods ask of Godot beyond reading files. src/godot/mods/services.ts is the other side.

const _Hooks := preload("hooks.gd")
const _LOADABLE: Array[String] = ["gd", "tscn", "tres", "scn", "res", "gdshader", "gdshaderinc", "json"]

## The folder of each zip that was unpacked in this run, by its checksum.
static var _unpacked: Dictionary[String, String] = {}


static func all() -> Dictionary:
	return {
		"write": write, "rename": _rename, "remove": remove, "digest": _digest, "inspect": _inspect,
		"addon": in_addon(""), "locate": _locate, "read": _read,
	}


static func in_addon(path: String) -> String:
	return (IFHost as Script).resource_path.get_base_dir().path_join(path)


static func write(path: String, content: PackedByteArray) -> String:
	_make_folder_of(path)
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return _complaint(path, FileAccess.get_open_error())
	file.store_buffer(content)
	file.close()
	# Closing reports nothing, not even a full disk.
	return _complaint(path, OK if FileAccess.get_size(path) == content.size() else ERR_FILE_CANT_WRITE)


## A file, or a folder with all in it. A link goes, and what it points to stays.
static func remove(path: String) -> String:
	var parent := DirAccess.open(path.get_base_dir())
	if parent == null or not (parent.is_link(path) or parent.file_exists(path) or parent.dir_exists(path)):
		return ""
	if parent.dir_exists(path) and not parent.is_link(path):
		var folder := DirAccess.open(path)
		if folder == null:
			return _complaint(path, DirAccess.get_open_error())
		folder.include_hidden = true
		for name in folder.get_directories() + folder.get_files():
			remove(path.path_join(name))
	return _complaint(path, DirAccess.remove_absolute(path))


## The bytes of a file that the engine has located: in a folder, in a zip, or in JavaScript's hands.
static func bytes_of(held: Dictionary) -> PackedByteArray:
	if held.has("bytes"):
		return held.bytes
	if not held.has("entry"):
		return FileAccess.get_file_as_bytes(held.file)
	var zip := ZIPReader.new()
	return zip.read_file(held.entry) if zip.open(held.file) == OK else PackedByteArray()


## Godot's own loader, which runs any script that it meets: only for a file of the game or of a trusted mod.
static func load_trusted(held: Dictionary, cache: String) -> Resource:
	var path: String = held.file if held.has("file") and not held.has("entry") else _unpack(held, cache.path_join("unpacked"))
	if path.begins_with("res://"):
		return _Hooks.without_warnings(func() -> Resource: return load(path))
	# The player may have updated the mod since this file was last loaded.
	return _Hooks.without_warnings(func() -> Resource: return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE))


static func _unpack(held: Dictionary, root: String) -> String:
	if _unpacked.is_empty():
		remove(root)
	var checksum: String = _digest(held.bytes) if held.has("bytes") else FileAccess.get_md5(held.file)
	if not _unpacked.has(checksum):
		_unpacked[checksum] = root.path_join(checksum)
		var zip := ZIPReader.new()
		if held.has("bytes"):
			write(_unpacked[checksum].path_join(held.name), held.bytes)
		elif zip.open(held.file) == OK:
			for entry in zip.get_files():
				if entry.get_extension().to_lower() in _LOADABLE and ".." not in entry:
					write(_unpacked[checksum].path_join(entry).simplify_path(), zip.read_file(entry))
	return _unpacked[checksum].path_join(held.get("entry", held.name)).simplify_path()


static func _inspect(held: Dictionary, cache: String) -> Dictionary:
	return _Hooks.inspect(load_trusted.bind(held, cache))


static func _rename(from: String, to: String) -> String:
	_make_folder_of(to)
	return _complaint(to, DirAccess.rename_absolute(from, to))


static func _digest(bytes: PackedByteArray) -> String:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	if not bytes.is_empty():
		hashing.update(bytes)
	return hashing.finish().hex_encode()


static func _locate(key: String) -> Variant:
	var path := "res://" + key
	if FileAccess.file_exists(path) or ResourceLoader.exists(path):
		return path
	return null


## An export holds the game's scenes in binary, so Godot writes one out as text again.
static func _read(path: String) -> String:
	if FileAccess.file_exists(path):
		return FileAccess.get_file_as_string(path)
	var draft := "user://if_engine_%d.%s" % [OS.get_process_id(), path.get_extension()]
	ResourceSaver.save(load(path), draft)
	var text := FileAccess.get_file_as_string(draft)
	remove(draft)
	return text


static func _make_folder_of(path: String) -> void:
	if not DirAccess.dir_exists_absolute(path.get_base_dir()):
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())


static func _complaint(path: String, error: Error) -> String:
	return "" if error == OK else "\"%s\": %s" % [path, error_string(error)]
