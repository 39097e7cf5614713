@tool
extends RefCounted
## Stands in for a handle while there is no game, or no engine: questions get empty answers and commands a refusal.

const _EMPTY := {
	&"choices": [], &"actions": [], &"history": [], &"rolls": [], &"sources": [], &"builtinRulesets": [],
	&"passage": {}, &"ending": {}, &"view": {}, &"odds": {}, &"replay": {}, &"about": {}, &"snapshot": {},
	&"table": {}, &"inventory": {}, &"lastRoll": {}, &"stateData": {}, &"longTerm": {}, &"data": {},
	&"passageId": "", &"outcome": "", &"campaignStatus": "", &"moduleId": "", &"hash": "", &"text": "",
	&"canonical": "", &"field": "", &"explainRoll": "", &"status": "",
	&"isOpen": false, &"isEnded": false, &"canUndo": false, &"canRedo": false,
	&"resource": 0, &"revision": 0, &"value": null, &"sheet": null, &"part": null,
}
const _HANDLES: Array[StringName] = [&"content", &"fresh", &"readSave", &"save"]

var _refusal: Dictionary


func _init(code: String, message: String) -> void:
	_refusal = {"ok": false, "code": code, "message": message}
	_refusal.make_read_only()


## The engine, or a stand-in if it could not start. [IFHost] has then said why.
static func engine() -> RefCounted:
	var started := IFHost.engine()
	return started if started != null else new("no-engine", "the engine is not installed: see the first error.")


func invoke(method: StringName, ..._args: Array) -> Variant:
	if method in _HANDLES:
		return self
	if method == &"diagnostics":
		return [_refusal.merged({"severity": "error", "text": _refusal.message})]
	if method == &"heard":
		return [_refusal]
	return _EMPTY.get(method, _refusal)
