@tool
class_name IFContent
extends RefCounted
## Something that an author wrote: a ruleset, a character or a book of any kind.
##
## It is checked and compiled when it is first validated or played, and the result is kept, so make one and play it
## many times.

const _Idle := preload("if_idle.gd")
const _RulesetChoice := preload("if_ruleset_choice.gd")

## Its id.
var id: String:
	get:
		return handle.invoke(&"field", "id")
## Its name, or else its id.
var name: String:
	get:
		return handle.invoke(&"field", "name")
## The ruleset that it asks for: an id, [code]"*"[/code] for any, or empty.
var ruleset_id: String:
	get:
		return handle.invoke(&"field", "ruleset")
## Its JSON as it was written, read-only.
var data: Dictionary:
	get:
		return handle.invoke(&"data")
## Its [code]meta[/code], read-only.
var meta: Dictionary:
	get:
		return data.meta if data.get("meta") is Dictionary else {}
## Its JavaScript side.
var handle: RefCounted

## Those that mods were compiled with. Each runner binds them to its own state.
var _systems: Array[IFSystem] = []


## From parsed JSON. References in it should begin with [code]res://[/code].
func _init(definition: Dictionary = {}) -> void:
	_begin({"data": definition, "kind": _kind()})


## From a JSON file, a book's folder or an imported book. If there is none: null, and an error.
static func from_file(path: String) -> IFContent:
	return IFContent.new()._open(path)


## The content that a path, a Dictionary or an [IFBook] stands for. Null for anything else.
static func of(book: Variant) -> IFContent:
	if book is IFContent:
		return book
	if book is Dictionary:
		return IFContent.new(book)
	var content := IFContent.new()
	if book is IFBook:
		content._import(book)
	elif book is JSON:
		content._locate(book.resource_path)
	elif book is String or book is StringName:
		content._locate(book)
	else:
		return null
	return content


## Content whose JavaScript side is already made.
static func from_handle(made: RefCounted, systems: Array[IFSystem] = []) -> IFContent:
	var content := IFContent.new()
	content._systems = systems
	content.handle = made
	return content


## Its errors, each with its place; empty if it can be used. Without [param ruleset], its own is meant.
func validate(ruleset: Variant = null, systems: Array[IFSystem] = []) -> Array[String]:
	return _messages(diagnostics(ruleset, systems), "error")


## Its errors and warnings, as [code]{severity, code, message, file, line, column, path, text}[/code].
func diagnostics(ruleset: Variant = null, systems: Array[IFSystem] = []) -> Array:
	var found: Array = handle.invoke(&"diagnostics", _RulesetChoice.of(ruleset), IFSystem.describe_all(systems, null))
	IFHost.collect()
	return found


static func _messages(found: Array, severity: String) -> Array[String]:
	var messages: Array[String] = []
	for diagnostic: Dictionary in found:
		if diagnostic.severity == severity:
			messages.append(diagnostic.text)
	return messages


## What its JSON must be. With null, the keys decide.
func _kind() -> Variant:
	return null


func _begin(origin: Dictionary) -> void:
	handle = _Idle.content(origin)


func _open(path: String) -> IFContent:
	if FileAccess.file_exists(path) or DirAccess.dir_exists_absolute(path) or ResourceLoader.exists(path):
		_locate(path)
		return self
	IFHost.report("if-engine: there is no file or folder \"%s\"." % path)
	return null


func _locate(path: String) -> void:
	var is_imported := path.begins_with("res://") and path.get_extension() == "ifbook" and ResourceLoader.exists(path)
	var imported: IFBook = load(path) as IFBook if is_imported else null
	if imported != null:
		_import(imported)
	else:
		var is_plain := path.get_extension() == "json" and path.get_file() != "book.json"
		_begin({"path": path, "kind": _kind() if is_plain or _kind() == "ruleset" else null})


func _import(book: IFBook) -> void:
	var imported := {
		"head": book.head,
		"part": book.part_reader(),
		"id": book.id,
		"title": book.title,
		"rulesetId": book.ruleset_id,
		"sources": book.sources,
	}
	_begin({"path": book.resource_path, "imported": imported})
