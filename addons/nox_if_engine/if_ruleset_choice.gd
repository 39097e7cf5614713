@tool
extends RefCounted
## Apart from IFContent and IFRuleset, so that the addon's scripts do not refer to each other in a circle.

const _Idle := preload("if_idle.gd")


## What the engine takes for a ruleset given as an IFRuleset, a Dictionary, an id, a path or null.
static func of(ruleset: Variant) -> Variant:
	if ruleset is Dictionary:
		return _Idle.content({"data": ruleset, "kind": "ruleset"})
	if ruleset is Object:
		return ruleset.handle
	if ruleset == null or str(ruleset).is_empty():
		return null
	return str(ruleset)
