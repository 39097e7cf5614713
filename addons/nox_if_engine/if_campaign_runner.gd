@tool
class_name IFCampaignRunner
extends IFPlay
## Plays an [IFCampaign]. When a module ends, what lasts is carried over, and the campaign waits for
## [method start_current_module].


## Starts the campaign and its first module. With a null [param ruleset], its own is used.
func begin(campaign: Variant, ruleset: Variant = null) -> Dictionary:
	var opened := _open_or_report(campaign, {"ruleset": ruleset})
	return start() if opened.ok else opened


## Continues from a save: an [IFSaveGame], or its Dictionary or text. If that is refused, the running game is untouched.
func resume(saved: Variant, campaign: Variant, ruleset: Variant = null) -> Dictionary:
	return _open_or_report(campaign, {"ruleset": ruleset, "save": saved})


## Enters the module that is due, unless it is in play already. Refused if what the module requires has not come about.
func start_current_module() -> Dictionary:
	return _DONE if status() in ["playing", "stuck"] else start()


## The module in play, or the one to come. Empty once the campaign is over.
func active_module_id() -> String:
	return _play.invoke(&"moduleId")


func is_between_modules() -> bool:
	return status() == "between"


func is_campaign_ended() -> bool:
	return status() == "ended"


## [code]"active"[/code], [code]"complete"[/code] or [code]"failed"[/code].
func campaign_status() -> String:
	return _play.invoke(&"campaignStatus")


## What lasts between modules: [code]{status, progress, campaignVars, campaignFlags, roster}[/code].
func long_term() -> Dictionary:
	return _play.invoke(&"longTerm")


## The state of the module in play, or of the one that has just ended.
func state() -> IFState:
	return _state
