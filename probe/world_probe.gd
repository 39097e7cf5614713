extends "probe.gd"
## The living world: the Jajce shortage both ways, the caravan, budgets, saves, and a book that talks to it.

const _DAY := 24
## What Node gives for the sample after 60 days on seed 1. test/world/godot.test.ts holds the two together.
const _NODE_HASH := "8738c88a20fabeaf758c8dc1a8a8e42ec207849479103271649e6e9833e9e9c3"

var _pack: IFWorldPack


func _run() -> void:
	_pack = IFWorldPack.from_file(beside("../data/worlds/jajce"))
	check_equal(_pack.validate().size(), 0, "the sample has no errors")
	_delivery()
	_rival()
	_caravan()
	_same_hash()
	_refusals()
	_patience()
	_handler()
	_book()
	await _map()


func _open() -> IFWorld:
	var world := IFWorld.new()
	check(world.open(_pack, 1).ok, "the sample opens")
	return world


func _wait(world: IFWorld, hours: int) -> void:
	world.advance(hours)
	while not world.process():
		pass


func _travel(world: IFWorld, place: String) -> void:
	check(world.act({"action": "travel", "target": place}).ok, "the player sets out for " + place)
	_wait(world, world.player().trip.arrives - world.clock().now)


func _field(list: Array, key: String) -> Array:
	return list.map(func(item: Dictionary) -> Variant: return item[key])


func _promised() -> IFWorld:
	var world := _open()
	check_equal(world.journal(), [], "the journal starts empty")
	world.talk("katarina")
	check_equal(_field(world.dialogue().options, "id"), ["promise", "decline", "leave"], "the steward pleads")
	check(world.explain_talk("katarina").text.begins_with("katarina says plead"), "the line has a trace")
	world.reply("promise")
	world.reply("soon")
	check_equal(_field(world.journal(), "promise"), ["active"], "the promise is in the journal")
	return world


func _delivery() -> void:
	var world := _promised()
	_travel(world, "jezero")
	var purchase := {"action": "buy", "target": "jezero", "good": "grain", "amount": 110}
	var verdicts := [purchase, purchase.merged({"amount": 1_000_000}, true)].map(world.explain_command)
	check_equal(_field(verdicts, "holds"), [true, false], "a command is explained before it is given")
	check(world.act(purchase).ok, "grain is bought")
	_travel(world, "jajce")
	var heard := []
	world.on_screen = ["jajce"]
	world.fact_recorded.connect(func(fact: Dictionary) -> void: heard.append(fact.type))
	world.talk("katarina")
	world.reply("deliver")
	check_equal(heard, ["delivered", "situation_resolved", "promise_resolved"], "the facts of a delivery")
	check_equal(world.dialogue().intent, "thank", "the steward thanks")
	_wait(world, 20 * _DAY)
	check_equal(world.player().stock.dinar, 290, "the reward is paid once")


func _rival() -> void:
	var world := _promised()
	_travel(world, "travnik")
	world.talk("stana")
	check(world.reply("tell:2").ok, "the merchant is told")
	_wait(world, 4 * _DAY)
	check_equal(_field(world.facts({"naming": "stana", "place": "jajce"}), "type"), ["sold", "situation_resolved"], "she is first")
	check_equal(_field(world.journal(), "promise"), ["superseded"], "the promise is superseded")
	_travel(world, "jajce")
	world.talk("katarina")
	check_equal(world.dialogue().intent, "too_late", "the steward says so")
	_wait(world, 20 * _DAY)
	check_equal(world.player().stock.dinar, 270, "its consequence applies once")


func _caravan() -> void:
	var world := _open()
	var books := func() -> Array:
		return ["vinac", "salt-caravan", "jajce"].map(func(id: String) -> int: return world.entity(id).stock.dinar)
	_wait(world, 34)
	check_equal(world.place("vinac").tier, "aggregate", "Vinac is only numbers")
	check_equal([books.call(), world.entity("salt-caravan").stock.salt], [[420, 80, 1500], 30], "the salt is on the road")
	var salt: int = world.entity("jajce").stock.salt
	_wait(world, 1)
	check_equal([books.call(), world.entity("jajce").stock.salt - salt], [[420, 269, 1311], 30], "the salt has arrived")


func _same_hash() -> void:
	var whole := _open()
	whole.advance(60 * _DAY)
	whole.work()
	check_equal(whole.content_hash(), _NODE_HASH, "the hash is Node's")
	var sliced := _open()
	var cues := []
	sliced.frame_budget_ms = 0.0
	sliced.on_screen = ["jajce"]
	sliced.cue_fired.connect(func(id: String, _data: Dictionary) -> void: cues.append(id))
	sliced.advance(60 * _DAY)
	check(not sliced.process(), "a small budget puts work off")
	sliced.work(500)
	check("work/field" in cues, "a place on screen has cues")
	var folder := "user://world_probe_%d" % OS.get_process_id()
	check(sliced.save_to(folder).written.size() > 8, "the first save writes every chunk")
	check_equal(sliced.save_to(folder).written, ["world.save.json"], "the second writes none")
	for how: String in ["chunks", "text"]:
		var resumed := _open()
		check((resumed.load_from(folder) if how == "chunks" else resumed.load_text(sliced.save_text())).ok, "a save loads from " + how)
		_wait(resumed, 0)
		check_equal(resumed.content_hash(), _NODE_HASH, "the hash is the same after budgets, screens and " + how)
	for file in DirAccess.get_files_at(folder):
		DirAccess.remove_absolute(folder.path_join(file))
	DirAccess.remove_absolute(folder)


func _refusals() -> void:
	var world := IFWorld.new()
	check_equal([world.talk("katarina").code, world.journal(), world.process()], ["not-loaded", [], true], "before opening")
	check("missing-key" in world.open({"id": "empty"}).message, "a bad pack is refused with its errors")
	world = _open()
	var before := world.content_hash()
	check_equal(world.talk("mara"), {"ok": false, "code": "out-of-range", "message": "That is too far away."}, "range is checked")
	check_equal([world.act({}).code, world.advance(-1).code, world.load_text("{").code], ["unknown-action", "refused", "save-damaged"], "bad input")
	check_equal(world.content_hash(), before, "refusals change nothing")
	if not IFDialogueManagerAdapter.is_available():
		check_error(IFDialogueManagerAdapter.new(world).resource, "Dialogue Manager", "the adapter says what it lacks")


func _patience() -> void:
	var world := _open()
	var results := []
	var command := func() -> void:
		await world.settled()
		results.append([world.clock().now, world.talk("katarina").ok])
	command.call()
	world.frame_budget_ms = 0.0
	world.advance(_DAY)
	command.call()
	check_equal([results.size(), world.clock().now], [1, 0], "a command that awaits does none of the work that is due")
	_wait(world, 0)
	check_equal(results, [[0, true], [_DAY, true]], "it is given once the frames have done that work")


func _handler() -> void:
	var pack := {
		"id": "shrine",
		"requires": [beside("../data/worlds/jajce")],
		"handlers": [{"id": "bless", "kind": "effect", "keys": {"times": "number"}}],
		"actions": [{"id": "pray", "name": "Pray", "self": true, "effects": [{"effect": "bless", "times": 3}]}],
	}
	var world := IFWorld.new()
	check("no code" in world.open(pack).message, "a declared handler needs its code")
	world.handlers["bless"] = _bless
	check(world.open(pack).ok and world.act({"action": "pray", "target": "stranger"}).ok, "a handler in GDScript runs")
	check_equal(world.player().stock.get("salt"), 3, "its effects apply")
	check_equal(world.act({"action": "pray", "actor": "vukac", "target": "vukac"}).code, "not-permitted", "it can refuse")
	var gone := Node.new()
	world.handlers["bless"] = gone.get_name
	world.open(pack)
	gone.free()
	check_equal(world.act({"action": "pray", "target": "stranger"}).code, "callback-failed", "its failure is a refusal")

	var path := "user://shrine_%d.json" % OS.get_process_id()
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(pack))
	var pray := {"id": "pray", "effects": [{"kind": "world.act", "action": "pray"}], "goto": "end"}
	var passages := [{"id": "a", "choices": [pray]}, {"id": "end", "text": "${world:stock.player.salt}", "ending": {"id": "end"}}]
	var book := {"id": "pilgrim", "worldRef": path, "start": "a", "passages": passages}
	var runner := IFRunner.new()
	check("no code" in runner.open(book).message, "a book's world needs the code too")
	runner.add_handler("bless", _bless)
	check(runner.open(book).ok and runner.start().ok and runner.choose("pray").ok, "a book's runner supplies it")
	check_equal(runner.current_passage().get("text"), "3", "its effects apply in the book")
	DirAccess.remove_absolute(path)


func _bless(input: Dictionary) -> Variant:
	if input.actor.id != "stranger":
		return "not-permitted"
	return [{"effect": "produce", "good": "salt", "amount": input.args.times}]


func _book() -> void:
	var runner := IFRunner.new()
	var opened := runner.open(beside("../data/worlds/bread-for-jajce.json"), {"seed": 1})
	if not check(opened.ok, "a book with a world opens: " + opened.message):
		return
	runner.start()
	runner.choose("steward")
	check_equal(_field(runner.available_choices(), "id"), ["say:promise", "say:decline", "say:leave"], "dialogue is a book's choices")
	var before := runner.content_hash()
	runner.choose("say:promise")
	runner.undo()
	check_equal(runner.content_hash(), before, "undo takes a promise back")


func _map() -> void:
	var player := IFWorldPlayer.new()
	player.pack = _pack
	# Some builds of Godot cannot look for the system's fonts.
	player.palette.prose_font = ThemeDB.fallback_font
	add_child(player)
	for title: String in ["Talk", "You have my word.", "I will see to it.", "Jezero", "Travel"]:
		await get_tree().process_frame
		await get_tree().process_frame
		var buttons := player.find_children("", "Button", true, false)
		var found := buttons.find_custom(func(button: Button) -> bool: return title in [button.text, button.accessibility_name])
		if check(found >= 0, "the map player offers " + title):
			buttons[found].pressed.emit()
	while player.world.player().trip != null:
		await get_tree().process_frame
	var now := [player.world.player().at, player.world.clock().now, _field(player.world.journal(), "promise")]
	check_equal(now, ["jezero", 6, ["active"]], "time runs for a journey, and stops at its end")
	player.free()

	var world := IFWorld.new()
	var places := [{"id": "a", "name": "A"}, {"id": "b", "name": "B"}]
	world.open({"id": "plain", "goods": [{"id": "penny", "name": "pence", "category": "money"}], "settlements": places})
	var map := IFWorldMap.new()
	map.size = Vector2(600, 400)
	map.show_world(world)
	check(not map.get_child(0).get_rect().intersects(map.get_child(1).get_rect()), "places without coordinates lie apart")
	map.free()
