extends RefCounted
## Plays a book at random, always in the same way, and prints what happens.

const SEED := 1
const MOST_STEPS := 500

var _entered := false


## Returns the exit status.
func print_playthrough(book: String) -> int:
	var runner := IFRunner.new()
	runner.passage_entered.connect(func(_passage: Dictionary) -> void: _entered = true)
	var result := runner.open(book, {"seed": SEED})
	if result.ok:
		print("%s, seed %d, on %s\n" % [runner.about().title, SEED, IFHost.host_name()])
	var random := RandomNumberGenerator.new()
	random.seed = SEED
	for _step in MOST_STEPS:
		if not result.ok or runner.status() in ["ended", "stuck"]:
			break
		var choices := runner.available_choices()
		if choices.is_empty():
			result = runner.start()
		else:
			var choice: Dictionary = choices[random.randi() % choices.size()]
			print("> %s\n" % choice.text)
			result = runner.choose(choice.id)
		if result.ok:
			_print_page(runner.view())
	if not result.ok:
		printerr(result.message)
	return 0 if result.ok else 1


func _print_page(view: Dictionary) -> void:
	# A command that entered no passage has the present one before its events, and that has been printed.
	var page: Array = view.page.slice(0 if _entered else 1)
	_entered = false
	for event: Dictionary in page:
		match event.type:
			"passage":
				print(("== %s ==\n%s\n" % [event.passage.title, event.passage.text]).trim_prefix("==  ==\n"))
			"roll":
				print(event.explanation)
			"text", "note":
				print(event.text, "\n")
			"ending":
				print("THE END (%s) %s" % [event.ending.kind, event.ending.get("label", "")])
