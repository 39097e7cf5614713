extends "probe.gd"
## The base of the probes that play books.

const APPLIED := {"ok": true, "code": "", "message": ""}


## The path of a sample, such as [code]"scenarios/thornwood-crypt.json"[/code].
func sample(path: String) -> String:
	return beside("../data".path_join(path))


## Takes the first open choice until there is none.
func play_out(runner: IFPlay) -> void:
	while not runner.available_choices().is_empty():
		if not runner.choose(runner.available_choices()[0].id).ok:
			check(false, "an open choice applies")
			return


## Takes each choice, and checks that it applied.
func take(runner: IFPlay, ids: Array[String]) -> void:
	for id in ids:
		check_equal(runner.choose(id), APPLIED, "the choice %s applies" % id)


## A runner at the first passage of [param book].
func started(book: Variant, options := {"seed": 1}, runner := IFRunner.new()) -> IFRunner:
	check_equal(runner.open(book, options), APPLIED, "the book opens")
	check_equal(runner.start(), APPLIED, "the book starts")
	return runner


## Checks that [param command] is refused with [param code] and leaves the game as it was. Returns the message.
func check_refused(runner: IFPlay, command: Callable, code: String) -> String:
	var before := runner.content_hash()
	var result: Dictionary = command.call()
	check_equal([result.ok, result.code], [false, code], "a refusal (%s)" % result.message)
	check_equal(runner.content_hash(), before, "%s changes nothing" % code)
	return result.message


func ids_of(choices: Array) -> Array:
	return choices.map(func(choice: Dictionary) -> String: return choice.id)


## The data as a script gets it from Godot's own JSON, with every number a float.
func through_json(data: Variant) -> Variant:
	return JSON.parse_string(JSON.stringify(data))


## Dice that show [param faces] in order.
func loaded_dice(faces: Array) -> Callable:
	return func(_sides: int) -> Variant: return faces.pop_front()
