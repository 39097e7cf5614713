extends SceneTree
## Times one thing for bench/stage.ts. Arguments: first, cached, battle or stage, and the game's folder.

const ROUNDS := 7

var _mode := OS.get_cmdline_user_args()[0]
var _game := OS.get_cmdline_user_args()[1]


func _initialize() -> void:
	print("RESULT ", await _on_stage() if _mode == "stage" else _on_runner())
	quit()


func _on_runner() -> float:
	var started := Time.get_ticks_usec()
	var mods := IFMods.new()
	var runner := IFRunner.new()
	mods.open(_game, {"user": _game.path_join("player"), "scene": "arena" if _mode == "battle" else "s0"})
	runner.open(mods.content(), {"seed": 1})
	runner.start()
	var taken := (Time.get_ticks_usec() - started) / 1000.0
	if not mods.diagnostics().is_empty() or mods.is_from_cache() != (_mode == "cached") or runner.status() != "playing":
		push_error("The mods did not load as expected: %s" % [mods.diagnostics().slice(0, 3)])
	return _per_action(runner, runner.choose, 2000) if _mode == "battle" else taken


func _on_stage() -> float:
	var stage := IFStage.new()
	stage.game_folder = _game
	stage.user_folder = _game.path_join("player")
	stage.args = ["--scene=arena"]
	stage.pace = 0.0
	root.add_child(stage)
	await stage.settled
	return _per_action(stage.runner, func(id: String) -> void: stage.perform(stage.runner.choose.bind(id)), 30)


## The least of some rounds, since other work on the machine only ever adds time. The enemies' turns are included.
func _per_action(runner: IFRunner, take: Callable, count: int) -> float:
	var least := INF
	var before := runner.revision()
	for _round in ROUNDS:
		var started := Time.get_ticks_usec()
		for _action in count:
			take.call(runner.available_choices()[0].id)
		least = minf(least, float(Time.get_ticks_usec() - started) / count)
	if runner.revision() != before + ROUNDS * count or runner.view().systems.battle == null:
		push_error("Not every action was taken in the battle.")
	return least
