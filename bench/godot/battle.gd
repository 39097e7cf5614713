extends SceneTree
## Times battle actions, and prints one line of JSON for bench/rpg.ts. Its argument is a mod that starts in a battle.

const BATTLES := 60
const MOVES := 40

var _runner := IFRunner.new()
var _mods := IFMods.new()


func _init() -> void:
	_mods.open(OS.get_cmdline_user_args()[0], {"cache": false})
	var action := _best_us(false)
	_runner.cue_fired.connect(func(_id: String, _data: Variant) -> void: pass)
	print("RESULT ", JSON.stringify({"action": action, "heard": _best_us(false), "viewed": _best_us(true)}))
	quit()


## The mean move of the best battle, since other work on the machine only ever adds time. Every third move also
## plays the three enemies.
func _best_us(viewing: bool) -> float:
	var best := INF
	for battle in BATTLES:
		_runner.open(_mods.content(), {"seed": battle})
		_runner.start()
		var from := Time.get_ticks_usec()
		for move in MOVES:
			_runner.choose(_runner.available_choices()[move % 2].id)
			if viewing:
				_runner.view()
		best = minf(best, float(Time.get_ticks_usec() - from) / MOVES)
	return best
