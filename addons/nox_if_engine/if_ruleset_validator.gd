@tool
class_name IFRulesetValidator
extends RefCounted
## Checks a ruleset that someone has written.


## Gives [code]{ok, errors, warnings, ruleset}[/code]. The [IFRuleset] is null if there are errors.
static func validate(definition: Dictionary) -> Dictionary:
	return _report(IFRuleset.new(definition))


## The same for a file. Each message begins with its line and column.
static func validate_file(path: String) -> Dictionary:
	if FileAccess.file_exists(path):
		return _report(IFRuleset.from_file(path))
	var errors: Array[String] = ["%s:1:1 error missing-file: there is no such file." % path]
	return {"ok": false, "errors": errors, "warnings": [] as Array[String], "ruleset": null}


## The ruleset, or null if it has errors.
static func import_ruleset(definition: Dictionary) -> IFRuleset:
	return validate(definition).ruleset


static func _report(ruleset: IFRuleset) -> Dictionary:
	var found := ruleset.diagnostics()
	var errors := IFContent._messages(found, "error")
	return {
		"ok": errors.is_empty(),
		"errors": errors,
		"warnings": IFContent._messages(found, "warning"),
		"ruleset": ruleset if errors.is_empty() else null,
	}
