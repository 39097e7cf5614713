@tool
class_name IFBook
extends Resource
## A [code].ifbook[/code] file, checked and compiled by the editor plugin. A game decodes a passage when play first
## reaches it, so a book of any length starts at once.

## The book's id.
@export var id := ""
## Its name, or its manifest's title.
@export var title := ""
## The id of the ruleset that it was compiled under.
@export var ruleset_id := ""
## Its errors and warnings: [code]{severity, code, message, file, line, column, text}[/code].
@export_storage var diagnostics: Array[Dictionary] = []
## Every file and folder that it was read from, or that was looked for.
@export_storage var sources := PackedStringArray()
## A digest of all that went into it, by which the editor knows when to import it again.
@export_storage var fingerprint := ""
## The compiled program without its passages. Empty when the book has errors.
@export_storage var head := ""

# One block of UTF-8 loads in a fraction of the time that thousands of Strings take.
@export_storage var _parts := PackedByteArray()
@export_storage var _bounds := PackedInt64Array()


## Stores the compiled passages and translations.
func set_parts(parts: Array) -> void:
	_parts = PackedByteArray()
	_bounds = PackedInt64Array([0])
	for part: String in parts:
		_parts.append_array(part.to_utf8_buffer())
		_bounds.append(_parts.size())


## A function from a part's index to its text. It goes with today's [member head], even once the book is reloaded.
func part_reader() -> Callable:
	return _reader(_parts, _bounds)


static func _reader(parts: PackedByteArray, bounds: PackedInt64Array) -> Callable:
	return func(index: int) -> String: return parts.slice(bounds[index], bounds[index + 1]).get_string_from_utf8()
