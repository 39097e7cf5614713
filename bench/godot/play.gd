extends SceneTree
## Times the GDScript API, and prints one line of JSON for bench/godot.ts. Its arguments are a mode and a book.

const Yardstick := preload("yardstick.gd")
const BATCH := 1_000
const BATCHES := 40
const WARMING_STEPS := 200_000
const FRAMES := 3_000
const GAME_LENGTH := 1_000

var _book: IFContent
var _runner := IFRunner.new()
var _taken := 0


func _init() -> void:
	var args := OS.get_cmdline_user_args()
	_book = IFContent.of(args[1])
	_begin()
	print("RESULT ", JSON.stringify(call("_time_" + args[0])))
	quit()


## The best of many short runs, since other work on the machine only ever adds time.
static func _best_ms(work: Callable) -> float:
	var best := INF
	for _run in BATCHES:
		var from := Time.get_ticks_usec()
		work.call()
		best = minf(best, Time.get_ticks_usec() - from)
	return best / 1000.0


func _begin() -> void:
	_runner.open(_book, {"seed": _taken})
	_runner.start()


## Takes steps, and returns the microseconds that they took. Beginning a new game is no step, and is left out.
func _steps(count: int) -> int:
	var runner := _runner
	var taken := _taken
	var goal := taken + count
	var from := Time.get_ticks_usec()
	while taken < goal:
		var choices := runner.available_choices()
		if choices.is_empty():
			var stopped := Time.get_ticks_usec()
			_taken = taken
			_begin()
			from += Time.get_ticks_usec() - stopped
		else:
			runner.choose(choices[taken % choices.size()].id)
			taken += 1
	_taken = taken
	return Time.get_ticks_usec() - from


## Short batches of each take turns, and the best of each counts.
func _step_and_yardstick() -> Dictionary:
	var step := INF
	var yardstick := INF
	for _batch in BATCHES:
		step = minf(step, float(_steps(BATCH)) / BATCH)
		yardstick = minf(yardstick, Yardstick.measure())
	return {"us": step, "yardsticks": step / yardstick, "yardstick": yardstick}


func _time_step() -> Dictionary:
	var first := float(_steps(BATCH)) / BATCH
	_steps(WARMING_STEPS)
	var result := _step_and_yardstick()
	_runner.passage_entered.connect(func(_passage: Dictionary) -> void: pass)
	return result.merged({"first": first / result.yardstick, "heard": _step_and_yardstick().yardsticks})


## A frame of play is what the player scene asks of the engine for one choice. Most passages are met for the first time.
func _time_frames() -> Array:
	var frames := []
	_runner.updated.connect(func() -> void: pass)
	_runner.state_changed.connect(func(_changes: Array) -> void: pass)
	while frames.size() < FRAMES:
		var choices := _runner.available_choices()
		if choices.is_empty():
			_begin()
			continue
		var from := Time.get_ticks_usec()
		_runner.choose(choices[_taken % choices.size()].id)
		for choice: Dictionary in _runner.view().choices:
			_runner.odds(choice.id)
		frames.append((Time.get_ticks_usec() - from) / 1000.0)
		_taken += 1
	return frames


func _time_saves() -> Dictionary:
	_steps(GAME_LENGTH)
	var text := _runner.save().to_text()
	var data := _runner.snapshot()
	var path := OS.get_cmdline_user_args()[1] + ".save"
	return {
		"steps": _runner.revision() - 1,
		"Saving to text": _best_ms(func() -> void: _runner.save().to_text()),
		"Saving to a Dictionary": _best_ms(_runner.snapshot),
		"Saving to a file": _best_ms(func() -> void: _runner.save().to_file(path)),
		"Loading from text": _best_ms(_runner.load_save.bind(text)),
		"Loading from a Dictionary": _best_ms(_runner.restore.bind(null, _book, data)),
		"Loading from a file": _best_ms(func() -> void: _runner.load_save(IFSaveGame.from_file(path))),
	}
