@tool
class_name IFRunner
extends IFPlay
## Plays a scenario, or with [method IFPlay.open] a book of any kind.
##
## [codeblock]
## var runner := IFRunner.new()
## runner.open("res://books/crypt.json")
## runner.start()
## print(runner.current_passage().text)
## runner.choose(runner.available_choices()[0].id)
## [/codeblock]

## The game's state. It stays the same object, whatever is loaded.
var state: IFState:
	get:
		return _state


## Makes a new game. Call [method IFPlay.start] next. With a null [param ruleset], the scenario's own is used.
## [param sheet], a Dictionary or an [IFCharacter], wins over the scenario's.
func load(ruleset: Variant, scenario: Variant, seed_value: Variant = 0, sheet: Variant = null) -> Dictionary:
	return _open_or_report(scenario, {"ruleset": ruleset, "seed": seed_value, "sheet": sheet})


## The game as a Dictionary for [method restore]: [code]{seed, dice_state, state}[/code] and what it belongs to.
func snapshot() -> Dictionary:
	return _play.invoke(&"snapshot")


## Continues from a [method snapshot] or a save. If that is refused, the running game is untouched.
func restore(ruleset: Variant, scenario: Variant, saved: Variant) -> Dictionary:
	return _open_or_report(scenario, {"ruleset": ruleset, "save": saved})
