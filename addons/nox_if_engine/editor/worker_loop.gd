@tool
extends MainLoop
## The other side of worker.gd. It is no [SceneTree], so the project's autoloads do not run.

const HOST := "127.0.0.1"
## Holds the editor's port, and the key by which it knows this process.
const VARIABLE := "IF_ENGINE_WORKER"

const _JS := preload("js.gd")


func _process(_delta: float) -> bool:
	var address := OS.get_environment(VARIABLE).split(" ")
	var peer := StreamPeerTCP.new()
	peer.connect_to_host(HOST, int(address[0]))
	while peer.poll() == OK and peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
	if peer.get_status() == StreamPeerTCP.STATUS_CONNECTED and _JS.start():
		peer.set_no_delay(true)
		peer.put_data(address[1].hex_decode())
		_serve(peer)
	return true


## Until the editor hangs up, or is gone.
static func _serve(peer: StreamPeerTCP) -> void:
	var answer := {}
	IFHost.error_handler = func(message: String) -> void: answer.error = message
	var subject: RefCounted = null
	var length := peer.get_data(4)
	while length[0] == OK:
		var question: Array = bytes_to_var(peer.get_data(length[1].decode_u32(0))[1])
		if subject == null:
			subject = _JS.call_editor(question[0], question[1], question[2])
			answer.value = null
		else:
			answer.value = subject.callv(&"invoke", question)
		peer.put_var(answer)
		IFHost.collect()
		length = peer.get_data(4)
	IFHost.error_handler = Callable()
