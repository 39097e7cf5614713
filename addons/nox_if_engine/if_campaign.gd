@tool
class_name IFCampaign
extends IFContent
## Linked modules with a roster and a world that carry over. [IFCampaignRunner] plays it.


## From a file. If there is none: null, and an error.
static func from_file(path: String) -> IFCampaign:
	return IFCampaign.new()._open(path)


func _kind() -> Variant:
	return "campaign"
