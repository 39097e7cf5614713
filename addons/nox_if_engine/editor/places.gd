@tool
extends Tree
## A list of messages, each about a place in a file. A click leads there.

const _OpenBook := preload("open_book.gd")
const _UI := preload("ui.gd")
const _ICONS := {"error": &"StatusError", "warning": &"StatusWarning"}
const _MOST := 1000


func _init(book: _OpenBook) -> void:
	columns = 2
	hide_root = true
	hide_folding = true
	select_mode = SELECT_ROW
	set_column_expand(0, false)
	set_column_clip_content(1, true)
	var follow := func() -> void:
		if get_selected().get_metadata(0) != null:
			book.place_wanted.emit(get_selected().get_metadata(0))
	item_mouse_selected.connect(follow.unbind(2))
	item_activated.connect(follow)


## Each has a [code]file[/code], [code]line[/code], [code]column[/code] and [code]message[/code].
func show_places(places: Array) -> void:
	clear()
	for place: Dictionary in places.slice(0, _MOST):
		var row := _UI.add_row(self, ["%s:%d" % [place.file.get_file(), place.line], place.message])
		row.set_metadata(0, place)
		row.set_icon(0, _UI.icon(_ICONS.get(place.get("severity"), &"ArrowRight")))
		row.set_text_overrun_behavior(0, TextServer.OVERRUN_NO_TRIMMING)
		row.set_tooltip_text(0, place.file)
		row.set_tooltip_text(1, "%s %s" % [place.get("code", ""), place.message])
	if places.size() > _MOST:
		_UI.add_row(self, ["", "and %d more" % (places.size() - _MOST)])
