extends SceneTree
## Compiles the scripts named after "--", so that Godot prints their errors.


func _init() -> void:
	for path in OS.get_cmdline_user_args():
		load(path)
	quit()
