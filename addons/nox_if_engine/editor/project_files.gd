@tool
extends RefCounted
## Finds the project's books, and the files of books and mods that Godot would not export.

const _MOD_MANIFEST := "manifest.json"
const _BOOK_KEY := "\"(passages|modules|moduleRef|module|entry)\"\\s*:"
## What a game may read from a mod. Sources such as .cs and .psd stay behind.
const _MOD_SUFFIXES: Array[String] = [
	"json", "scenario", "properties", "ifbook", "ifworld", "txt", "js", "gd", "tscn", "tres", "gdshader", "gdshaderinc",
	"png", "jpg", "jpeg", "webp", "svg", "bmp", "tga", "ogg", "mp3", "wav", "ogv", "ttf", "otf", "woff", "woff2",
]


## The files with one of [param suffixes], among those that the editor scans.
static func with_suffix(suffixes: Array[String], folder := "res://") -> PackedStringArray:
	var found := PackedStringArray()
	if _is_ignored(folder):
		return found
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() in suffixes:
			found.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		found.append_array(with_suffix(suffixes, folder.path_join(inner)))
	return found


## What the dock can open. The project's own books come before the addon's samples.
static func books() -> PackedStringArray:
	var pattern := RegEx.create_from_string(_BOOK_KEY)
	var own := PackedStringArray()
	var samples := PackedStringArray()
	for path in with_suffix(["ifbook", "json"]):
		var is_mod := path.get_file().to_lower() == _MOD_MANIFEST
		if is_mod or path.get_extension() == "ifbook" or pattern.search(FileAccess.get_file_as_string(path)) != null:
			(samples if path.begins_with("res://addons/") else own).append(path.get_base_dir() if is_mod else path)
	return own + samples


## The files that a game reads as they are. A mod counts even if a [code].gdignore[/code] hides it from the editor.
static func plain_files(folder := "res://", in_mod := false) -> PackedStringArray:
	var found := PackedStringArray()
	var files := DirAccess.get_files_at(folder)
	var is_mod := in_mod or (folder != "res://" and _has_manifest(files))
	var holds_mods := folder.get_file().to_lower() == "mods"
	if _is_ignored(folder) and not is_mod and not holds_mods:
		return found
	for file in files:
		var path := folder.path_join(file)
		var suffix := file.get_extension().to_lower()
		var translates := suffix == "properties" and folder.get_file() == "locale"
		var wanted := suffix in _MOD_SUFFIXES if is_mod else translates or suffix in ["ifbook", "ifworld", "scenario"]
		if wanted or (suffix == "zip" and (holds_mods or _is_zipped_mod(path))):
			found.append(path)
	for inner in DirAccess.get_directories_at(folder):
		if inner != "node_modules":
			found.append_array(plain_files(folder.path_join(inner), is_mod))
	return found


static func _is_ignored(folder: String) -> bool:
	var is_other_project := folder != "res://" and FileAccess.file_exists(folder.path_join("project.godot"))
	return is_other_project or FileAccess.file_exists(folder.path_join(".gdignore"))


static func _has_manifest(paths: PackedStringArray) -> bool:
	return Array(paths).any(func(path: String) -> bool: return path.count("/") <= 1 and path.get_file().to_lower() == _MOD_MANIFEST)


static func _is_zipped_mod(path: String) -> bool:
	var zip := ZIPReader.new()
	return zip.open(path) == OK and _has_manifest(zip.get_files())
