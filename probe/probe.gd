extends Node
## The base of every probe. Override [method _run]; the probe then prints one line and exits, with 1 on failure.
##
## Extend it as [code]extends "probe.gd"[/code] and find files with [method beside], so that the probe also
## runs where the addon installs it.

var _checks := 0
var _fails := 0
var _notes := PackedStringArray()


func _ready() -> void:
	@warning_ignore("redundant_await")
	await _run()
	if _checks == 0:
		check(false, "the probe checks something")
	var words := PackedStringArray(["DEBUG:", _title(), "host=" + IFHost.host_name()])
	words.append_array(_notes)
	words.append("checks=%d fails=%d => %s" % [_checks, _fails, "OK" if _fails == 0 else "FAIL"])
	print(" ".join(words))
	get_tree().quit(0 if _fails == 0 else 1)


## The probe's checks. It may await.
func _run() -> void:
	pass


## How the probe's line begins.
func _title() -> String:
	return scene_file_path.get_file().get_basename()


## Counts a check, and reports it if it failed. Returns [param passed].
func check(passed: bool, what: String) -> bool:
	_checks += 1
	if not passed:
		_fails += 1
		printerr("FAILED: ", what)
	return passed


## Checks that two values are equal and of the same types throughout: 1 is not 1.0, and "a" is not &"a".
func check_equal(actual: Variant, expected: Variant, what: String) -> bool:
	if _same(actual, expected):
		return check(true, what)
	return check(false, "%s: got %s, expected %s" % [what, var_to_str(actual), var_to_str(expected)])


## Runs [param action], and returns the errors that [IFHost] reported meanwhile instead of printing them.
func errors_of(action: Callable) -> Array[String]:
	var errors: Array[String] = []
	var previous := IFHost.error_handler
	IFHost.error_handler = func(message: String) -> void: errors.append(message)
	action.call()
	IFHost.error_handler = previous
	return errors


## Checks that [param action] makes [IFHost] report exactly one error, which contains [param text].
func check_error(action: Callable, text: String, what: String) -> bool:
	var errors := errors_of(action)
	return check(errors.size() == 1 and text in errors[0], "%s: got %s, expected one with %s" % [what, errors, text])


## Adds [code]key=value[/code] to the probe's line.
func note(key: String, value: Variant) -> void:
	_notes.append("%s=%s" % [key, value])


## A path relative to the probe's folder, such as [code]"../data/rulesets/pbta.json"[/code].
func beside(path: String) -> String:
	return scene_file_path.get_base_dir().path_join(path).simplify_path()


func _same(a: Variant, b: Variant) -> bool:
	if typeof(a) != typeof(b) or a != b:
		return false
	if a is Array:
		return range(a.size()).all(func(index: int) -> bool: return _same(a[index], b[index]))
	if a is Dictionary:
		return a.keys().all(func(key: Variant) -> bool: return _same(a[key], b[key]))
	return true
