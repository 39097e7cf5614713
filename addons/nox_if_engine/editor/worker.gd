@tool
extends RefCounted
## An object of the editor's JavaScript that lives in a second Godot, so that nothing it does can hold up this one.
## A thread would not do: the bridge runs one call at a time, and GodotJS only those of the main thread.

## It has stopped, and answers no more.
signal failed(words: String)

const _JS := preload("js.gd")
const _Loop := preload("worker_loop.gd")

## When the oldest question that is still open was taken up, in milliseconds; 0 while there is none.
var busy_since := 0

var _pid := 0
var _key := Crypto.new().generate_random_bytes(16)
var _server := TCPServer.new()
var _callers: Array[StreamPeerTCP] = []
var _peer: StreamPeerTCP
var _unsent: Array[Array] = []
var _questions: Array[Question] = []


class Question:
	@warning_ignore("unused_signal")
	signal answered(value: Variant)


## The object is what this method of src/godot/editor/main.ts makes of [param subject].
func _init(method: StringName, subject: Variant) -> void:
	ask(method, subject, _JS.own_kinds())
	(Engine.get_main_loop() as SceneTree).process_frame.connect(_on_frame)
	if _server.listen(0, _Loop.HOST) != OK:
		return
	# Other users can read a command line, but not an environment.
	OS.set_environment(_Loop.VARIABLE, "%d %s" % [_server.get_local_port(), _key.hex_encode()])
	var project := ProjectSettings.globalize_path("res://")
	var script := (_Loop as Script).resource_path
	# Without a log of its own it would rotate the game's away.
	var log_file := ProjectSettings.globalize_path("user://if-engine-worker.log")
	var arguments := ["--headless", "--no-header", "--path", project, "--log-file", log_file, "--script", script]
	_pid = OS.create_process(OS.get_executable_path(), arguments)
	OS.unset_environment(_Loop.VARIABLE)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _pid > 0:
		OS.kill(_pid)


## Calls a method of the object. Await the result. Answers come in order, and none comes after [method close].
## Do not await a coroutine that awaits one: Godot leaks the pair if it never comes.
func ask(method: StringName, ...args: Array) -> Signal:
	_unsent.append([method] + args)
	_questions.append(Question.new())
	if busy_since == 0:
		busy_since = Time.get_ticks_msec()
	_send()
	return _questions[-1].answered


func is_closed() -> bool:
	return not (Engine.get_main_loop() as SceneTree).process_frame.is_connected(_on_frame)


func close() -> void:
	if is_closed():
		return
	(Engine.get_main_loop() as SceneTree).process_frame.disconnect(_on_frame)
	if _pid > 0:
		OS.kill(_pid)
	_pid = 0
	_peer = null
	_server.stop()
	_questions.clear()


func _on_frame() -> void:
	# Whoever hears an answer may drop this.
	var _alive := self
	if _server.is_listening():
		_accept()
	while _peer != null and _peer.poll() == OK and _has_bytes(_peer, 4):
		_hear(_peer.get_var())
	if not is_closed() and (_pid <= 0 or not OS.is_process_running(_pid)):
		_pid = 0
		_fail("The second Godot, which reads books, could not run or has stopped.")


func _accept() -> void:
	while _server.is_connection_available():
		_callers.append(_server.take_connection())
	for caller in _callers:
		if caller.poll() == OK and _has_bytes(caller, _key.size()) and caller.get_data(_key.size())[1] == _key:
			_peer = caller
	if _peer != null:
		_peer.set_no_delay(true)
		_server.stop()
		_callers.clear()
		_send()


static func _has_bytes(peer: StreamPeerTCP, count: int) -> bool:
	return peer.get_status() == StreamPeerTCP.STATUS_CONNECTED and peer.get_available_bytes() >= count


func _send() -> void:
	while _peer != null and not _unsent.is_empty():
		_peer.put_var(_unsent.pop_front())


## Null, if the other side died as it wrote.
func _hear(answer: Variant) -> void:
	if answer == null:
		return
	if answer.has("error"):
		push_error(answer.error)
		_fail("The engine failed: " + answer.error.get_slice("\n", 0))
		return
	var question: Question = _questions.pop_front()
	busy_since = 0 if _questions.is_empty() else Time.get_ticks_msec()
	question.answered.emit(answer.value)


func _fail(words: String) -> void:
	close()
	failed.emit(words)
