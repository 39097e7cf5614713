extends "story_checks.gd"
## A game's own conditions, effects, commands and choices, from GDScript and from JavaScript.

const BOOK := {
	"id": "weather",
	"start": "porch",
	"passages": [
		{
			"id": "porch",
			"choices": [
				{"id": "dance", "text": "Dance", "effects": [{"kind": "var", "key": "dances", "value": 1}, {"kind": "rain", "inches": 2}], "goto": "porch"},
				{"id": "swim", "text": "Swim", "conditions": [{"kind": "flooded"}], "goto": "sea"},
			],
		},
		{"id": "sea", "ending": {"id": "sea", "kind": "victory"}},
	],
}

const SCRIPT := """exports.default = {
	id: "weather",
	initial: 0,
	conditions: { flooded: { run: (args, { data }) => data >= 4 } },
	effects: { rain: { run: ({ inches }, context) => context.store(context.data + inches) } },
};"""


func _run() -> void:
	_check_shortcuts()
	_check_data(_weather())
	_check_data(IFSystem.from_javascript(SCRIPT, "weather.js"))
	_check_restore()
	_check_transactions()
	_check_choices()
	_check_half_commands()
	_check_godot_values()
	check_error(IFSystem.from_javascript.bind("exports.default = {};"), "has an id", "a script must export a system")


func _weather() -> IFSystem:
	var weather := IFSystem.new("weather")
	weather.initial = 0
	weather.conditions.flooded = func(_args: Dictionary, context: IFContext) -> bool: return context.data >= 4
	weather.effects.rain = func(args: Dictionary, context: IFContext) -> void: context.data += args.inches
	return weather


func _with(system: IFSystem) -> IFRunner:
	var runner := IFRunner.new()
	runner.systems.append(system)
	return started(BOOK, {"seed": 1}, runner)


func _check_shortcuts() -> void:
	var book := IFScenario.new(BOOK)
	check_equal([book.validate().size(), book.validate(null, [_weather()])], [2, []], "kinds must be known")
	var levels: Array[Array] = [[0], [9]]
	var runners: Array[IFRunner] = []
	for level in levels:
		var runner := IFRunner.new()
		runner.add_condition("flooded", func() -> bool: return level[0] > 0)
		runner.add_effect("rain", func(args: Dictionary) -> void: level[0] += args.inches)
		runners.append(started(book, {}, runner))
	check(runners[1].is_choice_available("swim") and not runners[0].is_choice_available("swim"), "each runner has its own")
	take(runners[0], ["dance"])
	check_equal([levels, runners[0].is_choice_available("swim")], [[[2], [9]], true], "an effect gets its keys")
	levels[0][0] = 0
	check(not runners[0].is_choice_available("swim"), "a condition is asked anew each time")


func _check_data(system: IFSystem) -> void:
	var runner := _with(system)
	take(runner, ["dance", "dance"])
	var saved := runner.save()
	check(runner.is_choice_available("swim"), "a system keeps data")
	runner.undo()
	check(not runner.is_choice_available("swim"), "which is undone")
	runner.load_save(saved.to_text())
	check(runner.is_choice_available("swim"), "and saved")


func _check_restore() -> void:
	var weather := _weather()
	var saved := _with(weather).save()
	weather.restore = func(inches: int) -> int: return inches + 4
	var runner := _with(weather)
	check(runner.load_save(saved).ok and runner.is_choice_available("swim"), "a system brings saved data up to date")
	weather.restore = func(_inches: int) -> void: pass
	runner = _with(weather)
	check_refused(runner, runner.load_save.bind(saved), "save-damaged")


func _check_transactions() -> void:
	var weather := _weather()
	var seen := {"refuse": true, "cues": []}
	weather.effects.rain = func(_args: Dictionary, context: IFContext) -> void:
		seen.context = context
		seen.dances = context.state.get_var("dances")
		context.state.apply_effects([{"kind": "item", "key": "puddle", "value": context.roll(6)}])
		context.cue("thunder", {"loud": true})
		context.say("It pours.")
		if seen.refuse:
			context.refuse("The sky is empty.")
	var runner := _with(weather)
	runner.cue_fired.connect(func(id: String, data: Variant) -> void: seen.cues.append([id, data]))
	check_equal(check_refused(runner, runner.choose.bind("dance"), "refused"), "The sky is empty.", "an effect may refuse")
	check_equal([seen.dances, seen.cues], [1, []], "it saw the command under way, and its cue never fired")
	seen.refuse = false
	take(runner, ["dance"])
	check(runner.state.has_item("puddle") and {"type": "text", "text": "It pours."} in runner.view().page, "it joins in")
	check_equal(seen.cues, [["thunder", {"loud": true}]], "its cue fires on commit")
	check_error(seen.context.say.bind("Late"), "until its callback returns", "a context cannot be kept")

	weather.effects.rain = func(_args: Dictionary, context: IFContext) -> void: context.roll(1)
	runner = _with(weather)
	check_refused(runner, runner.choose.bind("dance"), "bad-die")
	var node := Node.new()
	weather.effects.rain = node.get_name
	runner = _with(weather)
	node.free()
	check("freed" in check_refused(runner, runner.choose.bind("dance"), "callback-failed"), "a callback's object must live")
	weather.conditions.flooded = func() -> String: return "yes"
	runner.open(BOOK)
	check("true or false" in check_refused(runner, runner.start, "callback-failed"), "a condition must give a bool")


func _check_choices() -> void:
	var weather := _weather()
	weather.holds = func(_args: Dictionary, context: IFContext) -> bool: return context.data == 2
	weather.view = func(_args: Dictionary, context: IFContext) -> Dictionary: return {"inches": context.data}
	weather.choices = func() -> Array: return [{"id": "drift", "text": "Drift", "command": "wash", "args": {"to": "sea"}}]
	weather.commands.wash = func(args: Dictionary, context: IFContext) -> void: context.goto(args.to)
	var runner := _with(weather)
	check_equal(ids_of(runner.available_choices()), ["dance", "drift"], "a system's choices follow the story's")
	take(runner, ["dance"])
	check_equal([ids_of(runner.available_choices()), runner.view().systems], [["drift"], {"weather": {"inches": 2}}], "it holds")
	take(runner, ["drift"])
	check(runner.is_ended() and runner.undo().ok, "its choice runs its command")
	check(runner.command("wash", {"to": "sea"}).ok and runner.is_ended(), "and so may the game")


func _check_half_commands() -> void:
	var weather := _weather()
	var seen := {}
	weather.effects.rain = func() -> void:
		var running: IFRunner = seen.runner.get_ref()
		seen.codes = [running.save().code, running.restart().code, running.reload().code, running.open(BOOK).code]
	var runner := _with(weather)
	seen.runner = weakref(runner)
	check("cue" in errors_of(take.bind(runner, ["dance"] as Array[String]))[0], "saving inside a command is an error")
	check_equal(seen.codes, ["busy", "busy", "busy", "busy"], "a game is neither saved nor replaced inside a command")
	check_equal(runner.state.get_var("dances"), 1, "which goes on")


func _check_godot_values() -> void:
	var weather := _weather()
	weather.commands.keep = func(_args: Dictionary, context: IFContext) -> void: context.data = {"at": Vector2.ONE}
	weather.commands.flash = func(_args: Dictionary, context: IFContext) -> void: context.cue("flash", Color.RED)
	var runner := _with(weather)
	var attempts := [
		[runner.command.bind("keep"), "callback-failed"],
		[runner.command.bind("flash"), "callback-failed"],
		[runner.command.bind("flash", {"at": Vector2.ONE}), "invalid-content"],
		[runner.state.apply_effects.bind([{"kind": "rain", "inches": Vector2.ONE}]), "invalid-content"],
		[runner.open.bind(BOOK.merged({"meta": {"tint": Color.RED}})), "invalid-content"],
		[runner.open.bind(BOOK, {"ruleset": {"id": "tinted", "meta": Color.RED}}), "invalid-content"],
	]
	for attempt: Array in attempts:
		check(not errors_of(check_refused.bind(runner, attempt[0], attempt[1])).is_empty(), "what JSON cannot hold is named")
