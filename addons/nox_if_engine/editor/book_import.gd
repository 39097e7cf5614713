@tool
extends EditorImportPlugin
## Checks and compiles a [code].ifbook[/code] file into an [IFBook].

const SUFFIX := "ifbook"

const _JS := preload("js.gd")
const _OutputLinks := preload("output_links.gd")
## The engine reads these. Of other files, such as pictures, it asks only whether they exist.
const _READ: Array[String] = [SUFFIX, "json", "properties", "ifworld"]


## A digest of everything that compiling a book from [param sources] depends on.
static func fingerprint(sources: PackedStringArray) -> String:
	var parts := [FileAccess.get_md5(_JS.BUNDLE), _JS.own_kinds()]
	for path in sources:
		if DirAccess.dir_exists_absolute(path):
			parts.append(DirAccess.get_files_at(path))
		elif path.get_extension().to_lower() in _READ:
			parts.append(FileAccess.get_md5(path))
		else:
			parts.append(FileAccess.file_exists(path))
	return str(parts).md5_text()


## Prints the errors and warnings of the file at [param path].
static func report(path: String, diagnostics: Array[Dictionary]) -> void:
	for found in diagnostics:
		if DisplayServer.get_name() != "headless":
			_OutputLinks.print_link(path, found)
		elif found.severity == "error":
			push_error(found.text)
		else:
			print(found.text)


func _get_importer_name() -> String:
	return "if_engine.book"


func _get_visible_name() -> String:
	return "Gamebook"


func _get_recognized_extensions() -> PackedStringArray:
	return [SUFFIX]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "Resource"


func _get_preset_count() -> int:
	return 0


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _can_import_threaded() -> bool:
	return false


# A book with errors is still imported, so that scenes which use it load, and a game can say what is wrong.
func _import(path: String, save_path: String, _options: Dictionary, _variants: Array[String], _made: Array[String]) -> Error:
	var result: Variant = _JS.call_editor(&"importBook", path, _JS.own_kinds())
	if result == null:
		return FAILED
	var book := IFBook.new()
	book.id = result.id
	book.title = result.title
	book.ruleset_id = result.rulesetId
	book.diagnostics.assign(result.diagnostics)
	book.sources = result.sources
	book.fingerprint = fingerprint(book.sources)
	book.head = result.head
	book.set_parts(result.parts)
	report(path, book.diagnostics)
	IFHost.collect()
	return ResourceSaver.save(book, "%s.%s" % [save_path, _get_save_extension()])
