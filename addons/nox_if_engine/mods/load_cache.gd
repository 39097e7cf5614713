extends RefCounted
## Keeps one compiled game for each folder and collection. The engine decides whether it still holds.

const _Services := preload("services.gd")
const _SEAL_SIZE := 16


static func file_of(opening: Dictionary) -> String:
	return opening.cache.path_join(str([opening.path, opening.get("collection"), opening.get("book")]).md5_text() + ".cache")


## [code]{head, part}[/code]; null if there is none, or it is damaged, or another build of the engine wrote it.
static func read(file: String) -> Variant:
	if not FileAccess.file_exists(file):
		return null
	var bytes := FileAccess.get_file_as_bytes(file)
	var body := bytes.slice(_SEAL_SIZE)
	if body.is_empty() or bytes.slice(0, _SEAL_SIZE) != _seal(body):
		return null
	var stored: Array = bytes_to_var(body)
	var text_at := _text_at.bind(stored[0], stored[1])
	return {"head": text_at.call(0), "part": func(index: int) -> String: return text_at.call(index + 1)}


## A cache that cannot be written only costs time.
static func write(file: String, texts: Variant) -> void:
	if texts == null:
		return
	var bytes := PackedByteArray()
	var starts := PackedInt64Array([0])
	for text: String in texts:
		bytes.append_array(text.to_utf8_buffer())
		starts.append(bytes.size())
	var body := var_to_bytes([bytes, starts])
	_Services.write(file, _seal(body) + body)


## Decoded when it is asked for: as Strings, the texts would take four times the memory for as long as the game runs.
static func _text_at(index: int, bytes: PackedByteArray, starts: PackedInt64Array) -> String:
	return bytes.slice(starts[index], starts[index + 1]).get_string_from_utf8()


static func _seal(body: PackedByteArray) -> PackedByteArray:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_MD5)
	hashing.update(FileAccess.get_md5(_Services.in_addon("bin/bundle.res")).to_ascii_buffer())
	hashing.update(body)
	return hashing.finish()
