@tool
extends MainLoop
## The other side of job.gd. They talk through files in the folder that is named after "--".
## It is no [SceneTree], so the project's autoloads do not run.

const REQUEST := "request"
const PROGRESS := "progress"
const STOP := "stop"
const RESULT := "result"

const _JS := preload("js.gd")
const _REPORT_MSEC := 200


func _process(_delta: float) -> bool:
	var folder := OS.get_cmdline_user_args()[0]
	var request: Array = bytes_to_var(FileAccess.get_file_as_bytes(folder.path_join(REQUEST)))
	var task: RefCounted = _JS.call_editor(&"task", request[0], request[1])
	var next_report := 0
	# False asks for another slice; null is an error, which is in the log.
	var result: Variant = task.invoke(&"advance") if task else null
	while result is bool:
		if Time.get_ticks_msec() >= next_report:
			next_report = Time.get_ticks_msec() + _REPORT_MSEC
			FileAccess.open(folder.path_join(PROGRESS), FileAccess.WRITE).store_string(task.invoke(&"progress"))
			if FileAccess.file_exists(folder.path_join(STOP)):
				task.invoke(&"stop")
		result = task.invoke(&"advance")
	if result != null:
		FileAccess.open(folder.path_join(RESULT), FileAccess.WRITE).store_buffer(var_to_bytes(result))
	return true
