extends "screen.gd"
## The party and its reserve, with their action cards, and the skills that they share.

const _DAY := 24 * 60


func title() -> String:
	return tr("Party")


func fill(body: VBoxContainer) -> void:
	var skills: Array = _session.system("skills").get("owned", [])
	if not skills.is_empty() and _tabs(body, ["Members", "Skills"]) == "Skills":
		_columns(body, 360, skills, _add_skill)
	else:
		_columns(body, 430, _session.system("party").get("members", []), _add_member)


func _add_member(member: Dictionary, grid: Control) -> void:
	var party: Dictionary = _session.system("party")
	var lines := _entry(grid, member, "" if member.active else tr(" (in reserve)"), 104 if room.x >= 430 else 64)
	var health := IFMeter.new()
	health.show_value(tr("Health"), member.health, member.maxHealth)
	lines.add_child(health)
	var figures := IFUi.flow(lines, 6)
	for words: String in [tr("Level %d") % member.level, tr("Exp %d") % member.exp, tr("Attack %d") % member.attack]:
		IFUi.chip(figures, words)
	if member.shield > 0:
		IFUi.chip(figures, tr("Shield %d") % member.shield, &"IFGood")
	for card: Variant in member.slots:
		if card != null:
			_add_card(lines, member, card)
	var buttons := IFUi.flow(lines, 6)
	var offered := {}
	for card: Dictionary in party.pool:
		if not offered.has(card.id):
			offered[card.id] = true
			_choice(buttons, "equip:%s:%s" % [member.id, card.id], tr("Give %s") % card.name)
	_choice(buttons, "enlist:" + member.id, tr("Bring into the party"))
	for recruit: Dictionary in _session.system("recruiting").get("recruits", []):
		if recruit.id == member.id:
			_add_recruit(recruit, figures, buttons)


func _add_card(lines: Control, member: Dictionary, card: Dictionary) -> void:
	var line := IFUi.row(lines, 8)
	_Look.picture(line, _session.picture(card.image), Vector2(32, 32), card.name)
	var name := IFUi.text(line, card.name + (tr("  ·  %d AP") % card.cost if card.type.begins_with("To") else ""))
	name.tooltip_text = card.description
	name.mouse_filter = Control.MOUSE_FILTER_PASS
	_choice(line, "ability:%s:%s" % [member.id, card.id], tr("Use"))
	_choice(line, "unequip:%s:%s" % [member.id, card.id], tr("Take off"))


func _add_recruit(recruit: Dictionary, figures: Control, buttons: Control) -> void:
	var is_fed: bool = recruit.fullFor > 0
	IFUi.chip(figures, tr("Fed for %d h") % ceili(recruit.fullFor / 60.0) if is_fed else tr("Starving"), &"IFGood" if recruit.fullFor > _DAY else &"IFBad")
	for meal: Dictionary in recruit.meals:
		_choice(buttons, meal.id, meal.text)
	_choice(buttons, "bench:" + recruit.id, tr("Leave in reserve"))
	_choice(buttons, "dismiss:" + recruit.id, tr("Send away"))


func _add_skill(skill: Dictionary, grid: Control) -> void:
	var tags := IFUi.flow(_entry(grid, skill), 6)
	IFUi.chip(tags, tr(skill.rarity))
	if skill.card != null:
		IFUi.chip(tags, tr("Card: %s") % skill.card.name, &"IFGood")
	for effect: Dictionary in skill.effects:
		IFUi.chip(tags, "%s %s" % [effect.name, effect.text], &"IFGood")
