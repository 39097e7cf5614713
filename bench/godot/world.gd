extends SceneTree
## Times a generated region through IFWorld, and prints one RESULT line. bench/world.ts runs it.

const _DAYS := 31
const _TALKS := 200


func _init() -> void:
	var pack := IFWorldPack.compile(OS.get_cmdline_user_args()[0])
	var world := IFWorld.new()
	var result := {"open": _ms(world.open.bind(pack, 1)), "frames": [], "talks": []}
	world.on_screen = ["s0"]
	world.fact_recorded.connect(func(_fact: Dictionary) -> void: pass)
	world.advance(_DAYS * 24)
	while not world.clock().caughtUp:
		result.frames.append(_ms(world.process))
	var people: Array = world.place("s0").present.people.filter(func(one: Dictionary) -> bool: return one.id != "player-one")
	for index in _TALKS:
		result.talks.append(_ms(func() -> void:
			world.talk(people[index % people.size()].id)
			world.dialogue()
		))
	var folder := OS.get_cmdline_user_args()[0].get_base_dir().path_join("save%d" % OS.get_process_id())
	result.days = _DAYS
	result.jobs = range(3).map(func(_run: int) -> Array[float]: return _job_times(pack))
	result.save = _ms(world.save_to.bind(folder))
	world.advance(1)
	world.work()
	result.resave = _ms(world.save_to.bind(folder))
	result.load = _ms(world.load_from.bind(folder))
	print("RESULT ", JSON.stringify(result))
	quit()


static func _job_times(pack: IFWorldPack) -> Array[float]:
	var world := IFWorld.new()
	world.open(pack, 1)
	world.advance(_DAYS * 24)
	var times: Array[float] = []
	while not world.clock().caughtUp:
		times.append(_ms(world.work.bind(1)))
	return times


static func _ms(action: Callable) -> float:
	var start := Time.get_ticks_usec()
	action.call()
	return (Time.get_ticks_usec() - start) / 1000.0
