extends "story_checks.gd"
## Plays seeded games whose hashes Node computed, and must come to the same. They are those of replays.json, or of a
## file named after [code]--[/code].
##
## Node played straight through, so the saving, undoing and putting off of work here must make no difference.

var _opened := {}


func _run() -> void:
	var given := OS.get_cmdline_user_args()
	var file := beside("replays.json") if given.is_empty() else given[0]
	var games: Array = JSON.parse_string(FileAccess.get_file_as_string(file))
	var moves := 0
	for game: Dictionary in games:
		var words: PackedStringArray = game.moves.split(" ")
		moves += words.size()
		var about := game.duplicate()
		about.erase("moves")
		if game.has("world"):
			check_equal(_world_hash(game, words), game.hash, JSON.stringify(about))
		else:
			var runner := _play(game, words)
			check_equal([runner.content_hash(), runner.save().content_hash()], [game.hash, game.hash], JSON.stringify(about))
	note("games", games.size())
	note("moves", moves)


func _content_of(game: Dictionary) -> Variant:
	if game.has("world"):
		return IFWorldPack.from_file(sample(game.world))
	if game.has("book"):
		return IFContent.from_file(sample(game.book))
	var mods := IFMods.new()
	var options := {"user": "user://replay_probe", "cache": false, "trust_shipped": false}
	check_equal(mods.open(sample(game.mods), options.merged(game.options)), APPLIED, "%s opens" % game.mods)
	return mods.content()


func _shared(game: Dictionary) -> Variant:
	var key := [game.get("book"), game.get("mods"), game.get("options"), game.get("world")]
	if not _opened.has(key):
		_opened[key] = _content_of(game)
	return _opened[key]


func _play(game: Dictionary, words: PackedStringArray) -> IFRunner:
	var runner := IFRunner.new()
	runner.open(_shared(game), {"ruleset": game.get("ruleset"), "seed": game.seed})
	for word in words:
		var command := {"type": word.get_slice(":", 0)}
		if ":" in word:
			command.id = word.get_slice(":", 1).uri_decode()
		runner.submit(command)
		if runner.revision() % 7 == 3:
			runner.load_save(through_json(runner.save().to_dict()))
		elif runner.revision() % 5 == 2 and runner.undo().ok:
			runner.submit(command)
	return runner


func _world_hash(game: Dictionary, words: PackedStringArray) -> String:
	var world := IFWorld.new()
	world.open(_shared(game), game.seed)
	for index in words.size():
		var argument := words[index].get_slice(":", 1).uri_decode()
		match words[index].get_slice(":", 0):
			"advance":
				world.work()
				world.advance(int(argument))
				world.work(index)
			"act":
				world.act(JSON.parse_string(argument))
			var verb:
				world.call(verb, argument)
		if index % 13 == 7:
			world.load_text(world.save_text())
	world.work()
	return world.content_hash()
