@tool
class_name IFWorldPack
extends Resource
## A world's packs, checked and merged. The editor plugin imports one from each [code].ifworld[/code] file.

const _Idle := preload("../if_idle.gd")

## The world's id.
@export_storage var id := ""
## Its name.
@export_storage var title := ""
## Its errors and warnings: [code]{severity, code, message, file, line, column, text}[/code].
@export_storage var diagnostics: Array[Dictionary] = []
## Every path that it was read from.
@export_storage var sources := PackedStringArray()
## A digest of [member sources] as they were when it was imported.
@export_storage var fingerprint := ""
## The merged definitions. Empty when the packs have errors.
@export_storage var definitions := ""


## The imported resource at [param path], or else the pack or the folder there, checked now.
static func from_file(path: String) -> IFWorldPack:
	var imported: IFWorldPack = null
	if path.get_extension() == "ifworld" and ResourceLoader.exists(path):
		imported = load(path) as IFWorldPack
	return imported if imported != null else compile(path)


## Checks a pack, given as a path or as parsed JSON, with all that it requires.
static func compile(pack: Variant) -> IFWorldPack:
	var made := IFWorldPack.new()
	var worlds: Variant = _Idle.engine().invoke(&"worlds")
	if worlds is Dictionary:
		made.diagnostics.append(worlds.merged({"severity": "error", "text": worlds.message}))
		return made
	var result: Dictionary = worlds.invoke(&"compile", pack)
	made.id = result.id
	made.title = result.title
	made.diagnostics.assign(result.diagnostics)
	made.sources = result.sources
	made.definitions = result.definitions
	return made


## Its errors, each with its place; empty if it can be opened.
func validate() -> Array[String]:
	var errors: Array[String] = []
	for found in diagnostics:
		if found.severity == "error":
			errors.append(found.text)
	return errors
