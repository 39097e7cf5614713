@tool
class_name IFOneOff
extends IFContent
## One module, a seed and perhaps a character. [IFOneOffRunner] plays it.


## From a file. If there is none: null, and an error.
static func from_file(path: String) -> IFOneOff:
	return IFOneOff.new()._open(path)


func _kind() -> Variant:
	return "oneoff"
