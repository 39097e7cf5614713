extends "screen.gd"
## The game picker: each collection of the kind Game.


func title() -> String:
	return tr("Games")


func fill(body: VBoxContainer) -> void:
	_columns(body, 400, _session.mods.games(_session.runner.language), _add)


func _add(game: Dictionary, grid: Control) -> void:
	var line := _Look.tile(grid, "game:" + game.id, game.name, _session.reload.bind(game.id), game.isCollection)
	_Look.picture(line, _session.mods.assets.cover(game.cover), Vector2(120, 160), game.name)
	var lines := IFUi.column(line, 6)
	IFUi.text(lines, game.name, &"IFHeading")
	IFUi.text(lines, ("%s  %s" % [game.author, game.version]).strip_edges(), &"IFCaption")
	IFUi.text(lines, game.description, &"IFAside")
	IFUi.text(lines, tr("Loaded now") if game.current else "", &"IFGood")
