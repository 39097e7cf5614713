extends Node
## The game that export.test.ts exports. It prints what it can play and which files it has.

@export var book: IFBook


func _ready() -> void:
	var runner := IFRunner.new()
	runner.add_effect("shake", func(_args: Dictionary, _context: IFContext) -> void: pass)
	var play := func(content: Variant, options := {}) -> String:
		var opened := runner.open(content, options)
		runner.start()
		return runner.current_passage().text if opened.ok else opened.message
	var seen := {
		"imported": play.call(book),
		"otherRuleset": play.call(book, {"ruleset": "pbta"}),
		"plain": play.call("res://plain.json"),
	}
	for path: String in ["mods/starter", "packed/starter.zip"]:
		var mods := IFMods.new()
		var opened := mods.open("res://" + path, {"cache": false})
		var modded := IFRunner.new()
		modded.open(mods.content())
		modded.start()
		seen[path] = modded.current_passage().text if opened.ok else opened.message
	runner.language = "fr"
	seen.translated = play.call("res://plain.json")
	seen.files = _files_in("res://")
	print("RESULT ", JSON.stringify(seen))
	get_tree().quit()


func _files_in(folder: String) -> Array:
	var files := Array(DirAccess.get_files_at(folder)).map(folder.path_join)
	for inner in DirAccess.get_directories_at(folder):
		files += _files_in(folder.path_join(inner))
	return files
