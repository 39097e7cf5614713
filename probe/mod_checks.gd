extends "probe.gd"
## The base of the probes that write mods of their own. Each gets an empty folder, which is removed afterwards.

const Services := preload("res://addons/nox_if_engine/mods/services.gd")
const DOT := "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"8\"><rect width=\"8\" height=\"8\"/></svg>"

var folder := "user://probe_%d" % OS.get_process_id()
var game := folder + "/game"
var user := folder + "/user"


func _exit_tree() -> void:
	Services.remove(folder)


## Each file is text, bytes, or data to write as JSON.
func write(root: String, files: Dictionary) -> void:
	for path: String in files:
		Services.write(root.path_join(path), bytes_of(files[path]))


func bytes_of(content: Variant) -> PackedByteArray:
	if content is PackedByteArray:
		return content
	return (content if content is String else JSON.stringify(content)).to_utf8_buffer()


func zipped(files: Dictionary, wrapper := "") -> PackedByteArray:
	var path := folder + "/draft.zip"
	DirAccess.make_dir_recursive_absolute(folder)
	var packer := ZIPPacker.new()
	packer.open(path)
	for file: String in files:
		packer.start_file(wrapper + file)
		packer.write_file(bytes_of(files[file]))
		packer.close_file()
	packer.close()
	return FileAccess.get_file_as_bytes(path)


## The game's own mods are trusted, and the player's are not.
func open_mods(options := {}) -> IFMods:
	var mods := IFMods.new()
	var result := mods.open(game, options.merged({"user": user, "trust_shipped": true}))
	check(result.ok, "the mods open: %s" % result.message)
	return mods


func begin(mods: IFMods) -> IFRunner:
	var runner := IFRunner.new()
	var result := runner.open(mods.content(), {"seed": 1})
	result = runner.start() if result.ok else result
	check(result.ok, "the game starts: %s" % result.message)
	return runner


func states(mods: IFMods) -> Dictionary:
	var found := {}
	for mod: Dictionary in mods.manager.statuses():
		found.get_or_add(mod.id, mod.state)
	return found


func pluck(list: Array, key: String) -> Array:
	return list.map(func(item: Dictionary) -> Variant: return item[key])
