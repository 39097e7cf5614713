@tool
class_name IFOneOffRunner
extends IFPlay
## Plays an [IFOneOff]: one module, to its ending.


## Starts the adventure, with its own seed and character. With a null [param ruleset], its own is used.
func begin(oneoff: Variant, ruleset: Variant = null) -> Dictionary:
	var opened := _open_or_report(oneoff, {"ruleset": ruleset})
	return start() if opened.ok else opened


## Continues from a save. If that is refused, the running game is untouched.
func resume(saved: Variant, oneoff: Variant, ruleset: Variant = null) -> Dictionary:
	return _open_or_report(oneoff, {"ruleset": ruleset, "save": saved})


func state() -> IFState:
	return _state


## What the module's exits make of its ending: [code]"complete"[/code] or [code]"fail"[/code]. Empty until then.
func outcome() -> String:
	return _play.invoke(&"outcome")
