extends "screen.gd"
## The recipes that are known, with what each needs.


func title() -> String:
	return tr("Crafting")


func fill(body: VBoxContainer) -> void:
	for recipe: Dictionary in _session.system("crafting").get("recipes", []):
		var lines := _entry(body, recipe, "", 88 if room.x >= 430 else 48)
		var sum := IFUi.flow(lines, 10)
		for input: Dictionary in recipe.inputs:
			_add_stack(sum, input, "%d / %d" % [input.held, input.count], &"IFGood" if input.held >= input.count else &"IFBad")
		IFUi.word(sum, "→", &"IFHeading")
		for output: Dictionary in recipe.outputs:
			_add_stack(sum, output, "×%d" % output.count, &"IFAccent")
		var last := IFUi.row(lines, 12)
		_Look.button(last, recipe.choice, tr("Make"), _session.choose.bind(recipe.choice), recipe.available)
		IFUi.word(last, tr("Takes %d minutes") % recipe.minutes if recipe.minutes > 0 else "", &"IFSmall")
		IFUi.text(lines, recipe.reason, &"IFBad")


func _add_stack(parent: Control, stack: Dictionary, count: String, variation: StringName) -> void:
	var line := IFUi.row(IFUi.panel(parent, &"IFChip"), 8)
	_Look.picture(line, _session.picture(stack.image), Vector2(36, 36), stack.name)
	IFUi.word(line, stack.name)
	IFUi.word(line, count, variation)
