@tool
class_name IFRuleset
extends IFContent
## A game system as data: attributes, resources and the rules that resolve checks.


## From a file. If there is none: null, and an error.
static func from_file(path: String) -> IFRuleset:
	return IFRuleset.new()._open(path)


## A built-in ruleset. If there is none of that id: null, and an error.
static func builtin(ruleset: String) -> IFRuleset:
	if IFHost.engine() != null and ruleset not in builtin_ids():
		IFHost.report("if-engine: no ruleset \"%s\" is built in. These are: %s." % [ruleset, ", ".join(builtin_ids())])
		return null
	var made := IFRuleset.new()
	made._begin({"builtin": ruleset, "kind": "ruleset"})
	return made


## The ids that [method builtin] takes.
static func builtin_ids() -> PackedStringArray:
	return _Idle.engine().invoke(&"builtinRulesets")


func _kind() -> Variant:
	return "ruleset"
