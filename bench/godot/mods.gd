extends SceneTree
## Times loading a folder of mods, without the cache and then with it. Arguments: the built mods.ts, and the folder.

const Files := preload("res://addons/nox_if_engine/if_files.gd")


func _init() -> void:
	var args := OS.get_cmdline_user_args()
	var maker: RefCounted = IFHost.evaluate(
		FileAccess.get_file_as_string(args[0]) + "return new (class { make(s) { return new bench.InGodot(s); } })();"
	)
	var bench: RefCounted = maker.invoke(&"make", Files.services())
	var started := Time.get_ticks_usec()
	var cache: Dictionary = bench.invoke(&"fresh", args[1])
	var made := Time.get_ticks_usec()
	var from_cache: bool = bench.invoke(&"cached", args[1], cache.head, cache.parts)
	var times := {"fresh": (made - started) / 1000.0, "cached": (Time.get_ticks_usec() - made) / 1000.0}
	print("RESULT ", JSON.stringify(times))
	quit(0 if from_cache else 1)
