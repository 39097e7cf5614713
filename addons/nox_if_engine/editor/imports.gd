@tool
extends RefCounted
## Imports a book again when a file that it refers to changes. Godot watches only the imported file itself.

const _Import := preload("book_import.gd")
const _JS := preload("js.gd")
const _ProjectFiles := preload("project_files.gd")
## Their resources have [code]sources[/code], a [code]fingerprint[/code] and [code]diagnostics[/code].
const _SUFFIXES: Array[String] = [_Import.SUFFIX, "ifworld"]

var _filesystem := EditorInterface.get_resource_filesystem()
var _watcher: IFWatcher
var _kinds := _JS.own_kinds()
var _importing := false


func _init() -> void:
	_filesystem.sources_changed.connect(_on_scanned)
	_filesystem.resources_reimporting.connect(_on_importing)
	_filesystem.resources_reimported.connect(_on_imported)
	ProjectSettings.settings_changed.connect(_on_settings_changed)


## Imports each book that is out of date, and returns them all.
func refresh() -> Array[Resource]:
	var books := _load_books()
	var stale := PackedStringArray()
	for book in books:
		if book.fingerprint != _Import.fingerprint(book.sources):
			stale.append(book.resource_path)
	if not stale.is_empty():
		_importing = true
		_filesystem.reimport_files(stale)
		_importing = false
		books = _load_books()
	_watch(books)
	return books


func _load_books() -> Array[Resource]:
	var books: Array[Resource] = []
	for path in _ProjectFiles.with_suffix(_SUFFIXES):
		var book := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE) if ResourceLoader.exists(path) else null
		if book != null:
			books.append(book)
	return books


func _watch(books: Array[Resource]) -> void:
	var sources := PackedStringArray()
	for book in books:
		sources.append_array(book.sources)
	_watcher = IFWatcher.new(sources)
	_watcher.saved.connect(_refresh_when_idle)


func _refresh_when_idle() -> void:
	# An import cannot start inside another, and frames keep coming while one runs.
	var tree := Engine.get_main_loop() as SceneTree
	if not tree.process_frame.is_connected(_on_frame):
		tree.process_frame.connect(_on_frame)


func _on_frame() -> void:
	if not _importing and not _filesystem.is_scanning():
		(Engine.get_main_loop() as SceneTree).process_frame.disconnect(_on_frame)
		refresh()


func _on_scanned(_changed: bool) -> void:
	if _watcher == null:
		refresh()


func _on_importing(_paths: PackedStringArray) -> void:
	_importing = true


func _on_imported(paths: PackedStringArray) -> void:
	_importing = false
	if Array(paths).any(func(path: String) -> bool: return path.get_extension() in _SUFFIXES):
		_refresh_when_idle()


func _on_settings_changed() -> void:
	if _kinds != _JS.own_kinds():
		_kinds = _JS.own_kinds()
		_refresh_when_idle()
