@tool
extends VBoxContainer
## A tab of the dock. Override [method _build] and [method _refresh], and name the script in the dock's list of tabs.

const JS := preload("js.gd")
const OpenBook := preload("open_book.gd")
const UI := preload("ui.gd")

## Set by the dock before the tab is built.
var book: OpenBook

var _stale := true


func _ready() -> void:
	_build()
	book.changed.connect(invalidate)
	visibility_changed.connect(_catch_up)


## Refreshes the tab now if it shows, and otherwise when it next does.
func invalidate() -> void:
	_stale = true
	_catch_up()


## Adds a field for a built-in ruleset's id or a ruleset's path. Empty means the book's own.
func ruleset_field(parent: Node) -> LineEdit:
	UI.label(parent, "Ruleset")
	var field := UI.combo(parent, "Ruleset", JS.call_editor(&"builtinRulesets"), 130)
	field.placeholder_text = "the book's own"
	return field


## Makes the controls.
func _build() -> void:
	pass


## Shows the book as it now is. It is called only once a book has been read, and may await its answers.
func _refresh() -> void:
	pass


func _catch_up() -> void:
	if _stale and book.summary and is_visible_in_tree():
		_stale = false
		_refresh()
