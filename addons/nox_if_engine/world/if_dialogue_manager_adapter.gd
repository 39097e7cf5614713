class_name IFDialogueManagerAdapter
extends RefCounted
## Shows generated dialogue through Dialogue Manager 3 or 4. Its conditions and mutations take no part.
##
## [codeblock]
## if world.talk("katarina").ok:
##     DialogueManager.show_dialogue_balloon(IFDialogueManagerAdapter.new(world).resource())
## [/codeblock]

## A project without Dialogue Manager could not compile this as a file, so it is compiled when first needed.
## A balloon asks its resource for each line, which is all that has to be taken over.
const _GLUE := """extends DialogueResource

class Line extends DialogueLine:
	var adapter: IFDialogueManagerAdapter

	func refresh() -> void:
		adapter.fill(self)

var adapter: IFDialogueManagerAdapter

func get_next_dialogue_line(id: String = "", _states: Array = [], _behaviour: Variant = null) -> DialogueLine:
	var line: DialogueLine = adapter.next_line(id)
	if line == null:
		Engine.get_singleton("DialogueManager").dialogue_ended.emit.call_deferred(self)
	return line

static func new_line() -> DialogueLine:
	return Line.new()

static func new_response() -> DialogueResponse:
	return DialogueResponse.new()
"""
## A response's [code]next_id[/code] is this and the option's id, as a book's choice is.
const _SAY := "say:"

var _source: RefCounted
var _glue: GDScript


## [param source] is an [IFWorld], or the [IFPlay] of a book that has a world.
func _init(source: RefCounted) -> void:
	_source = source


## Whether this project has Dialogue Manager.
static func is_available() -> bool:
	return ProjectSettings.get_global_class_list().any(func(entry: Dictionary) -> bool: return entry.class == &"DialogueResource")


## A [code]DialogueResource[/code] for any GDScript balloon, which plays the conversation under way to its end.
func resource() -> Resource:
	if not _compile():
		return null
	var made: Resource = _glue.new()
	made.set(&"adapter", self)
	return made


## Takes the response whose [code]next_id[/code] is given, if any, and returns the [code]DialogueLine[/code] in hand,
## for a [code]DialogueLabel[/code] and a [code]DialogueResponsesMenu[/code] of your own. Null once the talk is over.
func next_line(next_id := "") -> RefCounted:
	if next_id.begins_with(_SAY):
		if _source is IFWorld:
			_source.reply(next_id.trim_prefix(_SAY))
		else:
			_source.choose(next_id)
	if _dialogue().is_empty() or not _compile():
		return null
	var line: RefCounted = _glue.call(&"new_line")
	line.set(&"adapter", self)
	fill(line)
	return line


## Gives [param line] the words and responses of the line in hand.
func fill(line: RefCounted) -> void:
	var dialogue := _dialogue()
	if dialogue.is_empty():
		return
	line.id = "line:" + dialogue.intent
	# Both are shown as BBCode.
	line.character = dialogue.name.replace("[", "[lb]")
	line.text = dialogue.text.replace("[", "[lb]")
	line.tags = PackedStringArray(["speaker=" + dialogue.speaker, "intent=" + dialogue.intent])
	line.responses = dialogue.options.map(_response)


func _response(option: Dictionary) -> RefCounted:
	var response: RefCounted = _glue.call(&"new_response")
	response.id = option.id
	response.next_id = _SAY + option.id
	response.text = option.text
	response.is_allowed = option.available
	response.condition_as_text = option.reason
	return response


func _dialogue() -> Dictionary:
	if _source is IFWorld:
		return _source.dialogue()
	var dialogue: Variant = _source.view().get("systems", {}).get("world", {}).get("dialogue")
	return dialogue if dialogue != null else {}


func _compile() -> bool:
	if _glue == null and is_available():
		var script := GDScript.new()
		script.source_code = _GLUE
		_glue = script if script.reload() == OK else null
	if _glue == null:
		IFHost.report("if-engine: this needs the Dialogue Manager addon, version 3 or 4.")
	return _glue != null
