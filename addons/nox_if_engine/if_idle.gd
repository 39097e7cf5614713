@tool
extends RefCounted
## Stands in for a handle while there is no game, or no engine: questions get empty answers and commands a refusal.

const _EMPTY := {
	&"choices": [], &"actions": [], &"history": [], &"rolls": [], &"sources": [], &"builtinRulesets": [],
	&"passage": {}, &"ending": {}, &"view": {}, &"odds": {}, &"replay": {}, &"about": {}, &"snapshot": {},
	&"table": {}, &"inventory": {}, &"lastRoll": {}, &"stateData": {}, &"longTerm": {}, &"data": {},
	&"passageId": "", &"outcome": "", &"campaignStatus": "", &"moduleId": "", &"hash": "", &"text": "",
	&"canonical": "", &"field": "", &"explainRoll": "", &"status": "",
	&"isOpen": false, &"isEnded": false, &"isBusy": false, &"canUndo": false, &"canRedo": false,
	&"resource": 0, &"revision": 0, &"value": null, &"sheet": null, &"part": null,
}
const _HANDLES: Array[StringName] = [&"content", &"fresh", &"readSave", &"save"]
const _NOT_TAKEN := "the engine takes only what JSON can hold: see the error that was printed."

var _refusal: Dictionary


func _init(code: String, message: String) -> void:
	_refusal = {"ok": false, "code": code, "message": message}
	_refusal.make_read_only()


## The engine, or a stand-in if it could not start. [IFHost] has then said why.
static func engine() -> RefCounted:
	var started := IFHost.engine()
	return started if started != null else new("no-engine", "the engine is not installed: see the first error.")


## A handle on content, or a stand-in if the engine could not take it.
static func content(origin: Dictionary) -> RefCounted:
	var made: RefCounted = engine().invoke(&"content", origin)
	return made if made != null else new("invalid-content", _NOT_TAKEN)


## A command's result. A call that was given the likes of a Vector2 has printed an error, and returns null.
static func answer(result: Variant) -> Dictionary:
	return result if result != null else {"ok": false, "code": "invalid-content", "message": _NOT_TAKEN}


func invoke(method: StringName, ..._args: Array) -> Variant:
	if method in _HANDLES:
		return self
	if method == &"diagnostics":
		return [_refusal.merged({"severity": "error", "text": _refusal.message})]
	if method == &"heard":
		return [_refusal]
	return _EMPTY.get(method, _refusal)
