@tool
extends "../../editor/book_import.gd"
## Checks and merges a [code].ifworld[/code] pack, and all that it requires, into an [IFWorldPack].


func _get_importer_name() -> String:
	return "if_engine.world"


func _get_visible_name() -> String:
	return "World"


func _get_recognized_extensions() -> PackedStringArray:
	return ["ifworld"]


# A pack with errors is still imported, so that scenes which use it load, and a game can say what is wrong.
func _import(path: String, save_path: String, _options: Dictionary, _variants: Array[String], _made: Array[String]) -> Error:
	var pack := IFWorldPack.compile(path)
	pack.fingerprint = fingerprint(pack.sources)
	report(path, pack.diagnostics)
	return ResourceSaver.save(pack, "%s.%s" % [save_path, _get_save_extension()])
