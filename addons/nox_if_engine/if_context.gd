@tool
class_name IFContext
extends RefCounted
## What an [IFSystem]'s callback may see and do, until it returns. All of it is part of the command under way, and
## is taken back if that is refused or undone.

## The game's state. Effects applied to it join the command.
var state: IFState
## The system's own data, which is saved with the game. Reading gives a copy: assign to change it.
var data: Variant:
	get:
		return _live.invoke(&"get", "data")
	set(value):
		_live.invoke(&"call", "store", [value])
## The player's language, for text that is shown.
var language: String:
	get:
		return _live.invoke(&"get", "language")

var _live: RefCounted


func _init(live: RefCounted, game_state: IFState) -> void:
	_live = live
	state = game_state


## Rolls one of the game's dice.
func roll(sides: int) -> int:
	var face: Variant = _live.invoke(&"call", "roll", [sides])
	return face if face != null else 0


## Adds a paragraph to the page.
func say(text: String) -> void:
	_live.invoke(&"call", "say", [text])


## Emits [signal IFPlay.cue_fired] once the command has applied. Use it for sounds and animations.
func cue(id: String, cue_data: Variant = null) -> void:
	_live.invoke(&"call", "cue", [id, cue_data])


## Sends play to a passage, once the effects under way have applied.
func goto(passage: String) -> void:
	_live.invoke(&"call", "goto", [passage])


## Refuses the whole command, when the callback returns.
func refuse(message: String) -> void:
	_live.invoke(&"call", "refuse", [message])
