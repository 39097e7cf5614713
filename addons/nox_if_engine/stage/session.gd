extends RefCounted
## What all the stage's parts share.

## A part wants a command given. [param command] returns its result.
signal commanded(command: Callable)
## The player has changed which mods there are, or has picked the game [param game].
signal reload_asked(game: String)
## Something was refused, and the player should be told.
signal refused(message: String)
signal config_changed

const _WholeFile := preload("../if_whole_file.gd")
const _DOMAIN := &"if_mods"
const _PREFERENCES := {"letters_per_second": 60.0, "battle_speed": 1, "game": ""}

var mods := IFMods.new()
var runner := IFRunner.new()
## The game as the last command left it.
var view := {}
## [method IFMods.config], with the changes since.
var config := {}
## Multiplies every wait and animation. With 0 there are none.
var pace := 1.0
var user_folder := "user://":
	set(value):
		user_folder = value
		_preferred = _read_preferences()
var owns_window := true
## The clock is hidden while it stands here: in a game that has no use for it, where it began.
var idle_tick := -1

## The mods and the language whose texts the domain holds.
var _translated := []
var _preferred := {}


## One of the view's systems, or [param absent].
func system(id: String, absent: Variant = {}) -> Variant:
	var found: Variant = view.get("systems", {}).get(id)
	return absent if found == null else found


func picture(path: String, folders: Array = [""]) -> Texture2D:
	return mods.assets.texture(path, folders) if not path.is_empty() else null


## A mod's scene, whose labels may be the mods' locale keys. Null if it cannot be used.
func instantiate(path: String) -> Node:
	var node := mods.assets.instantiate(path)
	if node != null:
		node.set_translation_domain(_DOMAIN)
		translate_scenes()
	return node


func translate_scenes() -> void:
	if _translated == [mods.handle, runner.language]:
		return
	_translated = [mods.handle, runner.language]
	var translation := Translation.new()
	for pair: Array in mods.handle.invoke(&"texts", runner.language):
		translation.add_message(pair[0], pair[1])
	var domain := TranslationServer.get_or_add_domain(_DOMAIN)
	domain.clear()
	domain.set_locale_override(translation.locale)
	domain.add_translation(translation)


func choose(id: String) -> void:
	commanded.emit(runner.choose.bind(id))


func command(name: String, args: Dictionary) -> void:
	commanded.emit(runner.command.bind(name, args))


## An empty [param game] keeps the present one.
func reload(game := "") -> void:
	reload_asked.emit(game)


## Whether [param result] is a success. If not, the player is told why.
func accepts(result: Dictionary) -> bool:
	if not result.ok:
		refused.emit(result.message)
	return result.ok


## [param path] is as for [method IFModManager.set_config].
func configure(value: Variant, path: String) -> void:
	var section: Dictionary = config[path.get_slice("/", 0)] if "/" in path else config
	section[path.get_file()] = value
	accepts(mods.manager.set_config(path, value))
	config_changed.emit()


## One of the stage's own settings.
func preference(key: String) -> Variant:
	var saved: Variant = _preferred.get(key)
	var usual: Variant = _PREFERENCES[key]
	return type_convert(saved, typeof(usual)) if saved is float or saved is int or saved is String else usual


func prefer(value: Variant, key: String) -> void:
	_preferred[key] = value
	_WholeFile.write(_preferences_file(), JSON.stringify(_preferred, "  "))


func _read_preferences() -> Dictionary:
	var file := _preferences_file()
	var json := JSON.new()
	var is_sound := _WholeFile.exists(file) and json.parse(_WholeFile.read(file)) == OK and json.data is Dictionary
	return json.data if is_sound else {}


func _preferences_file() -> String:
	return user_folder.path_join("stage.json")
