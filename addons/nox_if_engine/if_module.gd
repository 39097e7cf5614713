@tool
class_name IFModule
extends IFContent
## A story with a contract for entering and leaving it, so that it can be part of an adventure.


## From a file. If there is none: null, and an error.
static func from_file(path: String) -> IFModule:
	return IFModule.new()._open(path)


func _kind() -> Variant:
	return "module"
