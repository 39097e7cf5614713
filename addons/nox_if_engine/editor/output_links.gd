@tool
extends RefCounted
## Prints diagnostics in the Output panel as links. Godot follows a link only into a script, so these are of a form
## that it leaves alone.

## A diagnostic of the imported file at [param path] was clicked.
signal followed(path: String, place: Dictionary)

const _PREFIX := "if-engine-"

static var _links: Dictionary[String, Array] = {}


func _init() -> void:
	for panel in EditorInterface.get_base_control().find_children("*", "EditorLog", true, false):
		for output: RichTextLabel in panel.find_children("*", "RichTextLabel", true, false):
			output.meta_clicked.connect(_on_clicked)


static func print_link(path: String, found: Dictionary) -> void:
	var link := _PREFIX + str(_links.size())
	var colour := "salmon" if found.severity == "error" else "gold"
	_links[link] = [path, found]
	print_rich("[color=%s][url=%s]%s[/url][/color]" % [colour, link, found.text.replace("[", "[lb]")])


func _on_clicked(link: Variant) -> void:
	if _links.has(str(link)):
		followed.emit(_links[link][0], _links[link][1])
