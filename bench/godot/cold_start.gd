extends Node
## Times the way from a cold engine to the first passage of the imported book that is named after "--".

const _Yardstick := preload("yardstick.gd")


func _ready() -> void:
	var began := Time.get_ticks_usec()
	# Loaded here, so that the compiling of the addon's scripts is timed too.
	var runner: GDScript = load("res://addons/nox_if_engine/if_runner.gd")
	var compiled := Time.get_ticks_usec()
	var play: RefCounted = runner.new()
	play.open(load(OS.get_cmdline_user_args()[0]))
	play.start()
	var passage: String = play.current_passage().id
	var ended := Time.get_ticks_usec()
	var yardstick: float = range(20).map(func(_run: int) -> float: return _Yardstick.measure()).min()
	print("RESULT ", JSON.stringify({"passage": passage, "scripts": compiled - began, "engine": ended - compiled, "yardstick": yardstick}))
	get_tree().quit()
