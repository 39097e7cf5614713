@tool
extends RefCounted
## The part of a file that is being edited as text: all of it, unless laying that out would take Godot seconds.

const _MOST_BYTES := 100_000
## Each key lays its whole line out again, and some files are one line.
const _MOST_BYTES_UNBROKEN := 20_000
## A part ends with a line, unless that would leave out more than this.
const _LONGEST_LINE := 10_000
const _MARK := [0xef, 0xbb, 0xbf]
const _LINE_FEED := 10

## With line feeds alone.
var text: String
## How many lines stand before it, and how many characters before it on its first line.
var lines_before: int
var columns_before: int
## False if it is not UTF-8, as saving would then replace its letters for good.
var is_sound: bool
## Its bounds in the file's bytes.
var start: int
var end: int

var _bytes: PackedByteArray
var _most: int
var _first: int
## What ends a line, but for a carriage return before it.
var _separator: String
var _lines: PackedStringArray


## The part begins near the offset [param from].
func _init(bytes: PackedByteArray, from: int) -> void:
	_bytes = bytes
	_most = _MOST_BYTES if bytes.count(_LINE_FEED) * _LONGEST_LINE > bytes.size() else _MOST_BYTES_UNBROKEN
	_first = _MARK.size() if bytes.slice(0, _MARK.size()) == PackedByteArray(_MARK) else 0
	start = _cut_near(mini(from, bytes.size() - _most))
	end = _cut_near(maxi(from, start) + _most)
	var head := bytes.slice(0, start)
	lines_before = head.count(_LINE_FEED)
	columns_before = head.slice(head.rfind(_LINE_FEED) + 1).get_string_from_utf8().length()
	_decode()


func is_first() -> bool:
	return start == _first


func is_last() -> bool:
	return end == _bytes.size()


## The part of the same file that has this offset in its middle.
func around(offset: int) -> RefCounted:
	return (get_script() as GDScript).new(_bytes, offset - (_most >> 1))


## The offset of a place in the file. Both are counted from 1.
func offset_of(line: int, column: int) -> int:
	var offset := 0
	var left := line - 1
	# Whole blocks first: a loop over a million lines would be felt.
	while offset + _LONGEST_LINE < _bytes.size():
		var count := _bytes.slice(offset, offset + _LONGEST_LINE).count(_LINE_FEED)
		if count >= left:
			break
		left -= count
		offset += _LONGEST_LINE
	for _line in left:
		offset = maxi(offset, _bytes.find(_LINE_FEED, offset) + 1)
	var line_end := _bytes.find(_LINE_FEED, offset)
	var words := _bytes.slice(offset, line_end if line_end >= 0 else _bytes.size()).get_string_from_utf8()
	return maxi(offset, _first) + words.left(column - 1).to_utf8_buffer().size()


## The whole file, with this part changed. The lines around the change keep their ends, even where those are mixed.
func file_with(new_text: String) -> PackedByteArray:
	var lines := new_text.split("\n")
	var shorter := mini(lines.size(), _lines.size())
	var head := 0
	var tail := 0
	while head < shorter - 1 and lines[head] == _lines[head].replace("\r", ""):
		head += 1
	while tail < shorter - head and lines[-1 - tail] == _lines[-1 - tail].replace("\r", ""):
		tail += 1
	var carriage := "\r" if _lines[mini(head, maxi(0, _lines.size() - 2))].ends_with("\r") else ""
	for index in range(head, lines.size() - maxi(tail, 1)):
		lines[index] += carriage
	var kept := _lines.slice(0, head) + lines.slice(head, lines.size() - tail) + _lines.slice(_lines.size() - tail)
	return _bytes.slice(0, start) + _separator.join(kept).to_utf8_buffer() + _bytes.slice(end)


## Notes that the file now holds these bytes, which [method file_with] gave.
func take(saved: PackedByteArray) -> void:
	end += saved.size() - _bytes.size()
	_bytes = saved
	_decode()


func _decode() -> void:
	var part := _bytes.slice(start, end)
	var written := part.get_string_from_utf8()
	is_sound = written.to_utf8_buffer() == part
	_separator = "\r" if "\r" in written and "\n" not in written else "\n"
	_lines = written.split(_separator)
	text = "\n".join(_lines).replace("\r", "")


func _cut_near(offset: int) -> int:
	if offset <= _first or offset >= _bytes.size():
		return clampi(offset, _first, _bytes.size())
	var line_start := _bytes.rfind(_LINE_FEED, offset - 1) + 1
	if offset - line_start < _LONGEST_LINE:
		return maxi(line_start, _first)
	var cut := offset
	# Not inside a letter, nor between a carriage return and its line feed.
	while cut > _first and (_bytes[cut] & 0xc0 == 0x80 or _bytes[cut] == _LINE_FEED):
		cut -= 1
	return cut
