@tool
extends RefCounted
## Imports a book again when a file that it refers to changes. Godot watches only the imported file itself.
## Once the editor has started, books are compiled in a worker.

const _Import := preload("book_import.gd")
const _JS := preload("js.gd")
const _ProjectFiles := preload("project_files.gd")
const _Worker := preload("worker.gd")
## Their resources have [code]sources[/code], a [code]fingerprint[/code] and [code]diagnostics[/code].
const _SUFFIXES: Array[String] = [_Import.SUFFIX, "ifworld"]

var _filesystem := EditorInterface.get_resource_filesystem()
var _watcher: IFWatcher
var _kinds := _JS.own_kinds()
var _importing := false
var _gave_up := false
var _worker: _Worker
## The path of the book that it is compiling, and the fingerprint of its files as it began.
var _compiling := []


func _init() -> void:
	_Import.defers = false
	_filesystem.sources_changed.connect(_on_scanned)
	_filesystem.resources_reimporting.connect(_on_importing)
	_filesystem.resources_reimported.connect(_on_imported)
	ProjectSettings.settings_changed.connect(_on_settings_changed)


## Imports each book that is out of date, without waiting for a worker, and returns them all.
func refresh() -> Array[Resource]:
	_stop_compiling()
	var books := _load_books()
	var stale := PackedStringArray(_stale_among(books).keys())
	if not stale.is_empty():
		_Import.defers = false
		_reimport(stale)
		books = _load_books()
	_Import.defers = true
	_watch(books)
	return books


## Sets about the next book that is out of date.
func _catch_up() -> void:
	var books := _load_books()
	_watch(books)
	var stale := _stale_among(books)
	var worlds: Array = stale.keys().filter(func(path: String) -> bool: return path.get_extension() != _Import.SUFFIX)
	if worlds:
		_reimport(worlds)
	elif stale and (_compiling.is_empty() or stale.get(_compiling[0]) != _compiling[1]):
		_compile(stale.keys()[0], stale.values()[0])


func _compile(path: String, fingerprint: String) -> void:
	_stop_compiling()
	_compiling = [path, fingerprint]
	_worker = _Worker.new(&"importBook", path)
	_worker.failed.connect(_on_failed)
	var book := _Import.book_of(await _worker.ask(&"compile"))
	if await _worker.ask(&"isCurrent"):
		_gave_up = _Import.store(path, book) != OK
	_stop_compiling()
	_refresh_when_idle()


func _stop_compiling() -> void:
	if _worker != null:
		_worker.close()
	_compiling = []
	_worker = null


func _reimport(paths: PackedStringArray) -> void:
	_importing = true
	_filesystem.reimport_files(paths)
	_importing = false


## Today's fingerprint of each book that has another, by path.
static func _stale_among(books: Array[Resource]) -> Dictionary[String, String]:
	var stale: Dictionary[String, String] = {}
	for book in books:
		var fingerprint := _Import.fingerprint(book.sources)
		if book.fingerprint != fingerprint:
			stale[book.resource_path] = fingerprint
	return stale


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
		if _gave_up:
			refresh()
		else:
			_catch_up()


## Where no worker can run, books are compiled in the editor after all.
func _on_failed(_words: String) -> void:
	_gave_up = true
	_refresh_when_idle()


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
