@tool
extends EditorPlugin
## Imports books, carries them into exports, and adds the dock. A game plays without it.

const _JS := preload("editor/js.gd")
const _Dock := preload("editor/dock.gd")
const _Export := preload("editor/book_export.gd")
const _Imports := preload("editor/imports.gd")
const _IMPORTERS: Array[Script] = [
	preload("editor/book_import.gd"),
	preload("world/editor/world_import.gd"),
]

var _importers: Array[EditorImportPlugin] = []
var _export: _Export
var _imports: _Imports
var _dock: _Dock


func _enter_tree() -> void:
	# Without a bridge, IFHost has said what to do, and all that is below would only add to the noise.
	if not _JS.start():
		return
	_JS.declare_settings()
	for script in _IMPORTERS:
		_importers.append(script.new())
		add_import_plugin(_importers[-1])
	_imports = _Imports.new()
	_export = _Export.new(_imports)
	add_export_plugin(_export)
	_dock = _Dock.new()
	add_dock(_dock)


func _exit_tree() -> void:
	if _dock == null:
		return
	remove_dock(_dock)
	_dock.free()
	remove_export_plugin(_export)
	for importer in _importers:
		remove_import_plugin(importer)
	_importers.clear()
	_export = null
	_imports = null


func _handles(object: Object) -> bool:
	return object is IFBook


func _edit(object: Object) -> void:
	# A double click in the FileSystem dock. Sub-inspectors keep their own books to themselves.
	if object is IFBook and _dock != null and EditorInterface.get_inspector().get_edited_object() == object:
		_dock.show_book(object.resource_path)


func _build() -> bool:
	if _imports != null:
		_imports.refresh()
	return true


func _save_external_data() -> void:
	if _dock != null:
		_dock.save_texts()


func _get_unsaved_status(for_scene: String) -> String:
	return _dock.unsaved_status() if _dock != null and for_scene.is_empty() else ""
