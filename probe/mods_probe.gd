extends "mod_checks.gd"
## Mods from folders and zips: the cache, trust, GDScript hooks and settings.
##
## With "-- --script-errors" it also provokes the errors that a debug build prints. A release build always does.

const MENU := """scene: hall
---
:menu
select "?"
option "a" -> :greet
option "b" -> :refuse
option "c" -> :wrong
option "d" -> :crash
option "h" -> :late
option "i" -> :unfit
option "e" -> :js
option "f" -> :fight
option "g" -> :rain if="gds.weather('rain')"
:greet
set weather rain
action my.greet who=Ada
goto :menu
:refuse
action my.fail how=refuse
goto :menu
:wrong
action my.fail how=wrong
goto :menu
:crash
action my.fail how=crash
goto :menu
:late
action my.late
goto :menu
:unfit
action my.unfit
goto :menu
:js
action js.count
goto :menu
:fight
action my.fight
switch_scene battle
end
:rain
goto :menu
"""
const BASE := {
	"manifest.json": {"id": "base", "version": "1"},
	"scenarios/hall.scenario": MENU,
	"quests.json": {"Kind": "quest", "Items": [{"Id": "Q", "Name": "Quest"}]},
	"items.json": {"Kind": "item", "Items": [{"Id": "coin"}, {"Id": "horn", "Name": "Horn", "ItemAction": "my.blow"}]},
	"actions.json": {"Kind": "action", "Items": [{"Id": "my.smite", "Type": "ToEnemy"}]},
	"characters.json": {"Kind": "character", "Items": [
		{"Id": "hero", "Health": 20, "Attack": 3, "Point": 1, "Actions": ["my.smite"]},
		{"Id": "friend", "Health": 5},
		{"Id": "rat", "Level": 1, "Health": 6, "Exp": 10, "Actions": ["physics/attack"]},
	]},
}
## Untyped, as mods are written, though this project treats that as an error in its own scripts.
const HOOKED := {
	"manifest.json": {
		"id": "hooked", "depends": ["base"], "gd_sources": ["scripts/*.gd"], "sources": ["main.js"],
		"settings": [{"key": "bonus", "type": "Integer", "defaultValue": 2, "max": 9}],
	},
	"main.js": "module.exports = (mod) => mod.action('js.count', (game) => game.set('counted', game.setting('bonus')));",
	"scripts/shared.gd": "static func twice(n):\n\treturn 2 * n\n",
	"scripts/deep/greet.gd": """extends RefCounted
const Shared = preload("../shared.gd")
static func _static_init():
	Engine.set_meta("hooked_ran", true)
func get_name():
	return "my.greet"
func run(ctx):
	ctx.SetVariable("greeted", ctx.GetParam("who"))
	if ctx.Quests.Exists("Q") and not ctx.Quests.Exists("none") and ctx.ModRegistry.IsLoaded("base"):
		ctx.Quests.SetStatus("Q", "Active")
	ctx.Inventory.Add("coin", Shared.twice(2))
	ctx.Inventory.Add("horn")
	ctx.SetVariable("took", str([ctx.Inventory.Remove("coin", 9), ctx.Inventory.Remove("coin"), ctx.Inventory.HasItem("coin")]))
	ctx.PublishEvent("greeted", {"who": ctx.GetParam("who")})
func on_mod_event_greeted(data):
	Engine.set_meta("heard", data.who)
func on_mod_loaded(id):
	Engine.set_meta("loaded", Engine.get_meta("loaded", []) + [id])
func on_mod_resources_ready():
	on_mod_loaded("ready")
""",
	"scripts/fight.gd": """extends Node
func get_name():
	return "my.fight"
func run(ctx):
	ctx.Character.AddToParty("friend")
	ctx.Character.SendNotification("friend")
	ctx.Lighting.SetUseTime(true)
	ctx.Lighting.ClearDepthMap()
	ctx.Scene.Instantiate("a.tscn", "A")
	ctx.Scene.Remove("A")
	ctx.Battle.Init("", "rat", "Q", "won")
""",
	"scripts/fail.gd": """extends RefCounted
func get_name():
	return "my.fail"
func run(ctx) -> bool:
	ctx.Inventory.Add("coin", 100)
	match ctx.GetParam("how"):
		"refuse": ctx.Refuse("not today")
		"wrong": ctx.SetVariable("list", ["Sideways"])
		"crash": ctx.Inventory.Add("coin", ctx.GetParam("how") + ctx.Roll(6))
	return true
""",
	"scripts/late.gd": """extends RefCounted
func get_name():
	return "my.late"
func run(ctx):
	ctx.Inventory.Add("coin", 100)
	await Engine.get_main_loop().process_frame
""",
	"scripts/unfit.gd": "func get_name():\n\treturn \"my.unfit\"\nfunc run(ctx: Array):\n\tpass\n",
	"scripts/rules.gd": """extends RefCounted
func get_condition_name():
	return "gds.weather"
func evaluate(flags, args):
	return flags.get("weather", "") == args.get("0")
func get_action_id():
	return "my.smite"
func execute(action, user, target):
	return {"target_damage": user["attack_value"] * 2}
func get_item_action_id():
	return "my.blow"
func use(item):
	Engine.set_meta("blown", item.Name)
	return true
func get_winground_listener_id():
	return "my.double"
func on_winground_before_exp(ctx):
	for id in ctx["exp_gained"]:
		ctx["exp_gained"][id] *= 2
""",
}


func _run() -> void:
	write(game + "/mods/base", BASE)
	write(user, {"mods/hooked.zip": zipped(HOOKED, "hooked-1.0/")})
	_check_trust()
	_check_hooks()
	await _check_failures()
	_check_cache()
	_check_choices()
	_check_gamebook()
	_check_own_systems()
	if "--script-errors" in OS.get_cmdline_user_args() or not OS.is_debug_build():
		_check_script_errors()
		_check_own_errors()
	if "--script-errors" in OS.get_cmdline_user_args():
		_check_compile_error()


func _play(options := {}) -> IFRunner:
	return begin(open_mods(options.merged({"party": ["hero"]})))


func _check_trust() -> void:
	var mods := open_mods()
	check_equal(states(mods), {"base": "loaded", "hooked": "loaded"}, "a folder and a zip load")
	var runner := begin(mods)
	check(runner.choose("greet").ok and runner.choose("js").ok, "an untrusted mod's actions do nothing")
	check(not Engine.has_meta(&"hooked_ran"), "its GDScript is not even compiled")
	check(not runner.state.save_data().flags.has("counted"), "its JavaScript does not run")
	check("unrun-code" in pluck(mods.diagnostics(), "code"), "a warning says so")
	check_equal(pluck(mods.manager.statuses(), "asksTrust"), [false, true], "only it asks for trust")
	check(mods.manager.set_trusted("hooked", true).ok and mods.reload().ok, "the player trusts it")
	check_equal(Engine.get_meta(&"loaded", []), ["base", "hooked", "ready"], "it hears of each mod, and then of the end")
	check_equal(mods.diagnostics(), [], "nothing is left to warn of")
	check_equal(IFMods.new().open(game, {"trusted": []}).code, "unknown-option", "a misspelt option is refused")
	check_equal(IFMods.new().open(folder + "/nowhere", {"user": user}).code, "invalid-content", "so is a missing folder")


func _check_hooks() -> void:
	var runner := _play()
	check(not runner.is_choice_available("rain"), "a condition says no")
	check_equal(runner.choose("greet").message, "", "an action runs")
	check(runner.is_choice_available("rain"), "the condition sees the variables and its argument")
	check_equal(runner.state.get_flag("greeted"), "Ada", "the action has its parameter")
	check_equal([runner.state.get_item("coin"), runner.state.get_flag("took")], [3, "[false, true, true]"], "and the inventory")
	check_equal(runner.view().systems.quests[0].status, "Progress", "and the quests")
	check_equal(Engine.get_meta(&"heard", ""), "Ada", "a listener hears its event")
	check(runner.choose("use:horn").ok and runner.state.get_item("horn") == 0, "an item's action uses it up")
	check_equal(Engine.get_meta(&"blown", ""), "Horn", "and is given the item")
	check(runner.choose("js").ok and runner.state.get_flag("counted") == 2, "JavaScript runs too")
	var cues := []
	runner.cue_fired.connect(func(id: String, _data: Variant) -> void: cues.append(id))
	check_equal(runner.choose("fight").message, "", "a battle begins")
	cues = cues.filter(func(id: String) -> bool: return id != "event")
	var expected := ["notify", "light_use_time", "lighting.clear_map", "scene.instantiate", "scene.remove_object", "scene", "battle_opened"]
	check_equal(cues.slice(0, 7), expected, "after each service has given its cue")
	check_equal(runner.choose("hero:my.smite:0").message, "", "an executor strikes")
	check_equal(runner.view().systems.party.members[0].exp, 10, "it wins, and a victory listener doubles the experience")


func _check_failures() -> void:
	var runner := _play()
	_check_taken_back(runner, "refuse", "not today")
	_check_taken_back(runner, "wrong", "Sideways")
	Engine.print_error_messages = false
	_check_taken_back(runner, "unfit", "do not fit")
	Engine.print_error_messages = true
	_check_taken_back(runner, "late", "cannot await")
	await get_tree().process_frame


func _check_taken_back(runner: IFRunner, id: String, cause: String) -> void:
	var before := runner.content_hash()
	var result := runner.choose(id)
	check(not result.ok and "hooked" in result.message and cause in result.message, "the mod and cause are named: %s" % result)
	check_equal([runner.content_hash(), runner.state.get_item("coin")], [before, 0], "%s is taken back" % id)


func _check_cache() -> void:
	var mods := IFMods.new()
	var sample := beside("../data/mods/skerry-light")
	check(mods.open(sample, {"user": folder + "/other"}).ok and not mods.is_from_cache(), "the first load reads everything")
	var fresh := begin(mods).content_hash()
	check(mods.reload().ok and mods.is_from_cache(), "the second is from the cache")
	check_equal(begin(mods).content_hash(), fresh, "and is the same game")
	var file := folder + "/other/mod_cache/" + DirAccess.get_files_at(folder + "/other/mod_cache")[0]
	Services.write(file, FileAccess.get_file_as_bytes(file).slice(0, 500))
	check(mods.reload().ok and not mods.is_from_cache(), "a damaged cache is made again")

	mods = open_mods()
	mods.reload()
	var runner := begin(mods)
	check(runner.choose("greet").ok and runner.state.get_item("coin") == 3, "hooks run after a second load")
	write(game + "/mods/base", {"scenarios/hall.scenario": MENU.replace("\"?\"", "\"!\"")})
	check_equal(_play().current_passage().text, "!", "an edit of the same size, in the same second, is seen")


func _check_choices() -> void:
	var mods := open_mods()
	var runner := begin(mods)
	check(not mods.manager.set_setting("hooked", "bonus", 10).ok, "a setting keeps to its bounds")
	check(mods.manager.set_setting("hooked", "bonus", "7").ok and runner.choose("js").ok, "it is changed")
	check_equal(runner.state.get_flag("counted"), 7, "and counts at once")
	check_equal(pluck(open_mods().manager.settings(), "value"), [7], "and lasts")
	check(mods.manager.set_config("audio/musics_volume", 35).ok, "the configuration is changed")
	check_equal(open_mods().config().audio.musics_volume, 35, "and lasts")
	write(user + "/mods/zeal", {"manifest.json": {}})
	check(mods.manager.reorder(["zeal", "hooked"]).ok, "the order is changed")
	check_equal(states(open_mods()).keys(), ["zeal", "base", "hooked"], "as far as dependencies allow")
	Services.remove(user + "/mods/zeal")
	check(mods.manager.set_enabled("hooked", false).ok, "a mod is switched off")
	write(game + "/mods/base", {"scenarios/hall.scenario": "scene: hall\n---\ntext \"Hello\""})
	check_equal(states(open_mods()), {"base": "loaded", "hooked": "off"}, "and stays off")
	write(user, {"disabled_mods.json": "[\"hooked\" \"other\"]"})
	check("Mend" in mods.manager.set_enabled("hooked", true).message, "a damaged list of choices is not written over")
	write(user, {"disabled_mods.json": []})
	write(game + "/mods/base", BASE)


func _check_gamebook() -> void:
	var book := {"id": "toll", "ruleset": "ff-2d6", "start": "gate", "passages": [{"id": "gate", "text": "Old", "ending": {"id": "end", "kind": "end"}}]}
	var patch := {"manifest.json": {"depends": ["toll"]}, "patches/passage.json": {"Items": [{"Id": "gate", "text": "New"}]}}
	write(folder + "/book", {"toll.json": book, "game/mods/reworded.zip": zipped(patch)})
	var mods := IFMods.new()
	check_equal(mods.open(folder + "/book/game", {"book": folder + "/book/toll.json", "user": folder + "/book"}).message, "", "a gamebook opens with mods")
	check_equal(begin(mods).current_passage().text, "New", "which patch it")


func _check_own_systems() -> void:
	var script := "scene: a\n---\n:menu\nselect \"?\"\noption \"a\" -> :a\n:a\napply {\"kind\": \"pay\"}\ngoto :menu"
	write(folder + "/own", {"manifest.json": {}, "a.scenario": script})
	var bank := IFSystem.new("bank")
	bank.effects.pay = func(_args: Dictionary, context: IFContext) -> void:
		context.state.apply_effects([{"kind": "item", "key": "coin", "value": context.state.get_item("coin") + 1}])
	var mods := IFMods.new()
	mods.systems.append(bank)
	for source: String in ["compiled", "cached"]:
		check(mods.open(folder + "/own", {"user": folder + "/bank"}).ok, "mods open with the game's own system")
		var runners: Array[IFRunner] = [begin(mods), begin(mods)]
		for index: int in [0, 0, 1]:
			runners[index].choose("a")
		var coins := runners.map(func(runner: IFRunner) -> int: return runner.state.get_item("coin"))
		check_equal(coins, [3, 1], "its context shows the state of the runner that calls it (%s)" % source)
		check(runners[1].reload().ok and runners[1].choose("a").ok, "the runner reads the mods again")
		check_equal(runners[1].state.get_item("coin"), 3, "and the context still shows its state")


func _stumble(args: Dictionary, context: IFContext) -> bool:
	context.data = 1
	context.data = args.text + context.data
	return true


## In a debug build a function that fails gives false or 0, as its type has it.
func _check_own_errors() -> void:
	var trip := {"kind": "trip", "text": "a"}
	var choice := {"id": "on", "text": "On", "effects": [trip], "goto": "a"}
	var book := {"id": "own", "start": "a", "passages": [{"id": "a", "choices": [choice]}]}
	var system := IFSystem.new()
	system.initial = 7
	system.effects.trip = _stumble
	system.conditions.trip = func(args: Dictionary, context: IFContext) -> bool: return args.text + context.data
	system.restore = func(saved: Variant) -> int: return trip.text + saved
	var runner := IFRunner.new()
	runner.systems.append(system)
	check(runner.open(book).ok and runner.start().ok, "a book opens with the game's own system")
	var before := runner.content_hash()
	check_equal(runner.choose("on").code, "callback-failed", "an error in an effect refuses the command")
	check_equal(runner.load_save(runner.save()).code, "save-damaged", "one in restore refuses the save")
	check_equal(runner.content_hash(), before, "and nothing has changed")
	choice.conditions = [trip]
	check(runner.open(book).ok and runner.start().code == "callback-failed", "one in a condition does not pass as no")


func _check_script_errors() -> void:
	_check_taken_back(_play(), "crash", "fail.gd:9" if OS.is_debug_build() else "stopped at an error")


func _check_compile_error() -> void:
	write(user + "/mods/typo", {"manifest.json": {"gd_sources": ["*.gd"]}, "typo.gd": "func run(ctx):\n\tvar = 1\n"})
	var mods := open_mods({"trust": ["typo"]})
	check_equal(states(mods), {"base": "loaded", "hooked": "loaded", "typo": "broken"}, "a script that does not compile disables its mod")
	check("/typo/typo.gd:2:1 " in mods.manager.statuses()[2].reasons[0], "and the reason is at its line")
