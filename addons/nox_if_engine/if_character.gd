@tool
class_name IFCharacter
extends IFContent
## A character with a sheet of its own, or a companion whose sheet is derived.


## From a file. If there is none: null, and an error.
static func from_file(path: String) -> IFCharacter:
	return IFCharacter.new()._open(path)


## Its numbers, as [code]{attributes, resources, attribute_max, resource_max}[/code]. Empty if they are to be rolled.
func to_slot_sheet(ruleset: Variant = null) -> Dictionary:
	var sheet: Variant = handle.invoke(&"sheet", _RulesetChoice.of(ruleset))
	return sheet if sheet != null else {}


func _kind() -> Variant:
	return "character"
