extends "story_checks.gd"
## Plays the seeded games of replays.json, whose hashes Node computed, and must come to the same.


func _run() -> void:
	var games: Array = JSON.parse_string(FileAccess.get_file_as_string(beside("replays.json")))
	var books := {}
	var moves := 0
	for game: Dictionary in games:
		if not books.has(game.book):
			books[game.book] = IFContent.from_file(sample(game.book))
		var runner := IFRunner.new()
		runner.open(books[game.book], {"ruleset": game.ruleset, "seed": game.seed})
		for move: String in game.moves.split(" "):
			moves += 1
			_make(runner, move.get_slice(":", 0), move.get_slice(":", 1))
		var title := "%s under %s, seed %s" % [game.book, game.ruleset, game.seed]
		check_equal(runner.content_hash(), game.hash, title)
		check_equal(runner.save().content_hash(), game.hash, "the save of " + title)
	note("games", games.size())
	note("moves", moves)


## Node played straight through, so the saves and the undoing here must make no difference.
func _make(runner: IFRunner, verb: String, id: String) -> void:
	var command := {"type": verb} if verb == "start" else {"type": verb, "id": id}
	runner.submit(command)
	if runner.revision() % 7 == 3:
		runner.load_save(through_json(runner.save().to_dict()))
	elif runner.revision() % 5 == 2 and runner.undo().ok:
		runner.submit(command)
