class_name IFMods
extends RefCounted
## A game made of mods, loaded from folders and zips.
##
## [codeblock]
## var mods := IFMods.new()
## var runner := IFRunner.new()
## if mods.open("res://").ok and runner.open(mods.content()).ok:
##     runner.start()
## [/codeblock]
## The code of a mod that the player installed does not run until it is trusted.

## Passes on [signal IFModAssets.complained], if it is connected before [method open].
signal complained(message: String)

const _Idle := preload("../if_idle.gd")
const _Services := preload("services.gd")
const _Cache := preload("load_cache.gd")
## The options of [method open], and their names in the engine.
const _OPTIONS: Dictionary[String, String] = {
	"game": "collection", "with": "with", "all": "all", "book": "book", "scene": "scene", "party": "party",
	"ruleset": "ruleset", "trust": "trust", "trust_shipped": "trustShipped", "user": "user", "args": "args",
	"cache": "useCache",
}

## The game's own systems. They count from the next [method open].
var systems: Array[IFSystem] = []
## The mods' pictures, sounds, shaders and scenes. Null until [method open].
var assets: IFModAssets
## The player's choices: which mods, in what order, with what settings. Null until [method open].
var manager: IFModManager
## Its JavaScript side.
var handle: RefCounted = _Idle.new("not-loaded", "no mods have been opened.")

var _path := ""
var _options := {}
var _systems: Array[IFSystem] = []


## Loads a game's folder (with [code]mods/[/code] and [code]collections/[/code]), a folder of mods, or one mod. It
## succeeds if there is something to play, even beside a broken mod. The [param options] are in the manual's stage.md.
func open(path: String, options := {}) -> Dictionary:
	var opening := {
		"path": path,
		"user": "user://",
		"trustShipped": path.begins_with("res://"),
		"args": OS.get_cmdline_user_args(),
		"systems": IFSystem.describe_all(systems, null),
		"display": _display(),
	}
	var version: String = ProjectSettings.get_setting("application/config/version", "")
	if not version.is_empty():
		opening.gameVersion = version
	for key: Variant in options:
		if str(key) not in _OPTIONS:
			var message := "there is no option \"%s\". These are: %s." % [key, ", ".join(_OPTIONS.keys())]
			return {"ok": false, "code": "unknown-option", "message": message}
		opening[_OPTIONS[str(key)]] = options[key]
	if IFHost.engine() == null:
		return _Idle.engine().invoke(&"verdict")
	opening.cache = opening.user.path_join("mod_cache")
	var file := _Cache.file_of(opening) if opening.get("useCache", true) else ""
	var loaded: RefCounted = IFHost.engine().invoke(&"mods", opening, _Services.all(), _Cache.read(file))
	if loaded == null:
		return {"ok": false, "code": "invalid-content", "message": "the mods could not be loaded: see the error above."}
	handle = loaded
	_path = path
	_options = options.duplicate()
	_systems = systems.duplicate()
	if not file.is_empty():
		_Cache.write(file, handle.invoke(&"cache"))
	assets = IFModAssets.new(handle, opening.cache)
	if complained.has_connections():
		assets.complained.connect(complained.emit)
	manager = IFModManager.new(handle.invoke(&"manager"))
	IFHost.collect()
	return handle.invoke(&"verdict")


## Opens the same mods again, as the files and the player's choices now are.
func reload() -> Dictionary:
	return open(_path, _options)


## What [method IFPlay.open] and [method IFPlayer.open] take.
func content() -> IFContent:
	return IFContent.from_handle(handle, _systems)


## Errors and warnings, as [method IFContent.diagnostics] gives them. Those of a scene join once it has been used.
func diagnostics() -> Array:
	return handle.invoke(&"diagnostics")


## Whether the last [method open] found that nothing had changed, and so skipped reading and compiling.
func is_from_cache() -> bool:
	return is_same(handle.invoke(&"isFromCache"), true)


## The games on offer, each [code]{id, name, description, author, version, cover, current, isCollection}[/code].
## [method IFModAssets.cover] makes a picture of a cover.
func games(language := "") -> Array:
	return handle.invoke(&"games", language)


## The game's configuration under the player's: [code]{audio, display, language, logging}[/code].
func config() -> Dictionary:
	return handle.invoke(&"config")


## The text of a locale key; the key itself if no language has it.
func text(key: String, language := "") -> String:
	return handle.invoke(&"text", language, key)


static func _display() -> Dictionary:
	var size := DisplayServer.window_get_size()
	return {
		"window_mode": DisplayServer.window_get_mode(),
		"resolution_width": size.x,
		"resolution_height": size.y,
		"current_screen": DisplayServer.window_get_current_screen(),
		"vsync_enabled": DisplayServer.window_get_vsync_mode() != DisplayServer.VSYNC_DISABLED,
		"scale": 1,
	}
