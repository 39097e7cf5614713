@tool
class_name IFHost
extends RefCounted
## Runs JavaScript: on GodotJS where this Godot has it, and otherwise on the addon's own QuickJS bridge.
##
## A JavaScript class instance arrives as a handle, whose one method is
## [code]invoke(method: StringName, ...args) -> Variant[/code]. Declare handles as [RefCounted].

const _GodotJS := preload("godotjs/if_godotjs.gd")
const _Callback := preload("if_callback.gd")
const _Files := preload("if_files.gd")
const _BUILD_ADVICE := (
	"Unpack the addon zip over it, or run \"if-engine addon\" on this project (in a checkout: \"npm run build\"), "
	+ "and restart Godot."
)

## Takes the text of each error in place of [method @GlobalScope.push_error], while it is valid.
static var error_handler := Callable()

static var _folder: String = (IFHost as Script).resource_path.get_base_dir()
static var _starting := Mutex.new()
static var _started := false
static var _host: RefCounted
static var _engine: RefCounted


## The host in use: [code]"godotjs"[/code] or [code]"quickjs"[/code].
static func host_name() -> String:
	return "godotjs" if ClassDB.class_exists(&"GodotJSScript") else "quickjs"


## A handle on the engine, which starts on first use. It is null, after one error, if the addon is not built.
static func engine() -> RefCounted:
	_starting.lock()
	if _engine == null and _start():
		var bundle := load(_folder.path_join("bin/bundle.res"))
		if _host is _GodotJS:
			var source: PackedByteArray = bundle.get_meta(&"source")
			_engine = _host.evaluate(source.get_string_from_utf8(), "bundle.js")
		else:
			_engine = _host.run(bundle.get_meta(&"bytecode"))
		if _engine != null:
			_engine.invoke(&"attach", _Files.services())
	_starting.unlock()
	return _engine


## Runs [param body] as the body of a strict function, and gives what it returns. Stacks show [param file_name].
static func evaluate(body: String, file_name := "script.js") -> Variant:
	_starting.lock()
	var available := _start()
	_starting.unlock()
	if not available:
		return null
	return _host.evaluate("(function () {\"use strict\"; %s\n})()" % body, file_name)


## Frees JavaScript's cyclic garbage, if enough has built up. The bridge puts that pause off until it is asked, as
## opening a book or loading a save does, or until 256 MB more are in use.
static func collect() -> void:
	if _host != null and _host is not _GodotJS:
		_host.collect()


## Prints an error, or hands it to [member error_handler].
static func report(message: String) -> void:
	if error_handler.is_valid():
		error_handler.call(message)
	else:
		push_error(message)


static func _start() -> bool:
	if not _started:
		_started = true
		_host = _make_host()
		if _host != null:
			_host.set_error_handler(_on_call_failed)
	return _host != null


## Such a call returns null, and the callback that made it would go on as if it had worked.
static func _on_call_failed(message: String) -> void:
	_Callback.fail(message.get_slice("\n", 0))
	report(message)


static func _make_host() -> RefCounted:
	var on_godotjs := host_name() == "godotjs"
	if not on_godotjs and not ClassDB.class_exists(&"IFQuickJS"):
		var platform := "%s %s" % [OS.get_name(), Engine.get_architecture_name()]
		report("if-engine has no JavaScript bridge for %s in %s/bin. %s" % [platform, _folder, _BUILD_ADVICE])
		return null
	if not ResourceLoader.exists(_folder.path_join("bin/bundle.res")):
		report("if-engine has no bundle in %s/bin. %s" % [_folder, _BUILD_ADVICE])
		return null
	return _GodotJS.new(_folder.path_join("bin/host.js")) if on_godotjs else ClassDB.instantiate(&"IFQuickJS")
