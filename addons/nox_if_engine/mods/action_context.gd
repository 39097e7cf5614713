extends RefCounted
## The [code]ctx[/code] of a mod's [code]run(ctx)[/code]. Its names are those that existing mods use. It lasts until
## the hook returns, and all that it did is taken back if the hook fails.

var Quests: QuestService
var Character: CharacterService
var Battle: BattleService
var Lighting: LightingService
var Scene: SceneService
var Inventory: InventoryService
var ModRegistry: RegistryService

var _game: Service


class Service:
	var _lent: RefCounted

	func _init(lent: RefCounted) -> void:
		_lent = lent

	func ask(method: String, ...args: Array) -> Variant:
		return _lent.invoke(&"call", method, args)

	func run(action: String, args := {}) -> void:
		ask("run", action, args)


class QuestService:
	extends Service

	func Exists(id: String) -> bool:
		return ask("quest", id) != null

	func SetStatus(id: String, status: String) -> void:
		run("quest.set_status", {"quest_id": id, "status": status})

	func SetDataStatus(id: String, level: int) -> void:
		run("quest.set_data_status", {"quest_id": id, "level": level})

	func AddTag(id: String, tag: String) -> void:
		run("quest.add_tag", {"quest_id": id, "tag": tag})

	func RemoveTag(id: String, tag: String) -> void:
		run("quest.remove_tag", {"quest_id": id, "tag": tag})

	func SendNotification(id: String) -> void:
		run("quest.send_notification", {"quest_id": id})


class CharacterService:
	extends Service

	func AddToParty(type: String) -> void:
		run("character.add_to_party", {"type": type})

	func SendNotification(type: String) -> void:
		run("character.send_notification", {"type": type})


class BattleService:
	extends Service

	## [param enemies] is a list of ids, or one text with commas between them.
	func Init(scene: String, enemies: Variant, quest_id := "", new_tag := "") -> void:
		run("battle.init", {"scene": scene, "enemies": enemies, "quest_id": quest_id, "new_tag": new_tag})


class LightingService:
	extends Service

	func ClearDepthMap() -> void:
		run("lighting.clear_map")

	func SetUseTime(enabled: bool) -> void:
		run("light_use_time", {"enabled": enabled})


class SceneService:
	extends Service

	func Instantiate(path: String, node_name := "") -> void:
		run("scene.instantiate", {"path": path, "name": node_name})

	func Remove(node_name: String) -> void:
		run("scene.remove_object", {"name": node_name})


class InventoryService:
	extends Service

	func HasItem(id: String) -> bool:
		return CheckCount(id) > 0

	func CheckCount(id: String) -> int:
		return ask("itemCount", id)

	func Add(id: String, count := 1) -> void:
		ask("give", id, maxi(count, 0))

	## False, with nothing taken, if too few are held.
	func Remove(id: String, count := 1) -> bool:
		return is_same(ask("give", id, -maxi(count, 0)), true)


class RegistryService:
	extends Service

	func IsLoaded(id: String) -> bool:
		return GetOrderedModIds().any(func(other: String) -> bool: return other.nocasecmp_to(id) == 0)

	func GetOrderedModIds() -> Array:
		return ask("mods")


func _init(lent: RefCounted) -> void:
	_game = Service.new(lent)
	Quests = QuestService.new(lent)
	Character = CharacterService.new(lent)
	Battle = BattleService.new(lent)
	Lighting = LightingService.new(lent)
	Scene = SceneService.new(lent)
	Inventory = InventoryService.new(lent)
	ModRegistry = RegistryService.new(lent)


## A parameter as text, or else the variable of that name; empty if there is neither.
func GetParam(name: String) -> String:
	return _game.ask("param", name)


func GetSetting(key: String) -> Variant:
	return _game.ask("setting", key)


func SetVariable(name: String, value: Variant) -> void:
	_game.ask("set", name, value)


## One of the game's own dice, which saves and replays reproduce.
func Roll(sides: int) -> int:
	var face: Variant = _game.ask("roll", sides)
	return face if face != null else 0


## Any action, or a command such as [code]notify[/code].
func Run(action: String, args := {}) -> void:
	_game.run(action, args)


func Log(category: String, message: String) -> void:
	_game.ask("log", message, "message", category)


func LogWarning(category: String, message: String) -> void:
	_game.ask("log", message, "warning", category)


func PublishEvent(key: String, data := {}) -> void:
	_game.ask("publish", key, data)


## Takes the whole command back once the hook returns.
func Refuse(message: String) -> void:
	_game.ask("refuse", message)
