@tool
class_name IFScenario
extends IFContent
## A story: passages, choices and checks. [IFRunner] plays it.


## From a file. If there is none: null, and an error.
static func from_file(path: String) -> IFScenario:
	return IFScenario.new()._open(path)


func _kind() -> Variant:
	return "scenario"
