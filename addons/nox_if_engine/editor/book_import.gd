@tool
extends EditorImportPlugin
## Checks and compiles a [code].ifbook[/code] file into an [IFBook].

const SUFFIX := "ifbook"

const _JS := preload("js.gd")
const _OutputLinks := preload("output_links.gd")
## The engine reads these. Of other files, such as pictures, it asks only whether they exist.
const _READ: Array[String] = [SUFFIX, "json", "properties", "ifworld"]

## While set, Godot's requests compile nothing, because imports.gd does that in a worker.
static var defers := false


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


## The book that [code]compile()[/code] of src/godot/editor/import.ts describes.
static func book_of(compiled: Dictionary) -> IFBook:
	var book := IFBook.new()
	book.id = compiled.id
	book.title = compiled.title
	book.ruleset_id = compiled.rulesetId
	book.diagnostics.assign(compiled.diagnostics)
	book.sources = compiled.sources
	book.fingerprint = fingerprint(book.sources)
	book.head = compiled.head
	book.set_parts(compiled.parts)
	return book


## Makes [param book] the import of [param path]. Asking Godot to would raise a dialog over whatever is being typed.
static func store(path: String, book: IFBook) -> Error:
	var settings := ConfigFile.new()
	var error := settings.load(path + ".import")
	if error == OK:
		error = ResourceSaver.save(book, settings.get_value("remap", "path"))
	if error == OK:
		report(path, book.diagnostics)
		if ResourceLoader.has_cached(path):
			ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
	return error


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
	var file := "%s.%s" % [save_path, _get_save_extension()]
	var book: IFBook = ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_IGNORE) if FileAccess.file_exists(file) else null
	if defers:
		return OK if book != null else ResourceSaver.save(_unread(path), file)
	if book == null or book.fingerprint != fingerprint(book.sources):
		book = _compile(path)
	if book == null:
		return FAILED
	report(path, book.diagnostics)
	return ResourceSaver.save(book, file)


static func _compile(path: String) -> IFBook:
	var import: RefCounted = _JS.call_editor(&"importBook", path, _JS.own_kinds())
	var compiled: Variant = import.invoke(&"compile")
	if compiled == null:
		return null
	var book := book_of(compiled)
	if not import.invoke(&"isCurrent"):
		book.fingerprint = ""
	IFHost.collect()
	return book


## Stands in for a new book until it has been compiled.
static func _unread(path: String) -> IFBook:
	var book := IFBook.new()
	var message := "the editor had not finished importing this book. Open the project in the editor again."
	var place := {"severity": "error", "code": "wrong-content", "file": path, "line": 1, "column": 1}
	book.sources = [path]
	book.diagnostics.append(place.merged({"message": message, "text": "%s: %s" % [path, message]}))
	return book
