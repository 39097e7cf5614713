class_name IFModManager
extends RefCounted
## The player's choices about mods. Each is written at once, and counts from [method IFMods.reload]; a mod's setting
## counts at once. What changes anything returns [code]{ok, code, message}[/code].

## [param total] is -1 if the server does not say.
signal progressed(url: String, bytes: int, total: int)

const _MOST_CATALOG_BYTES := 64 << 20

## How long a download may stall before it gives way to the next mirror.
var patience_seconds := 30.0

## The manager that is installing. It lives until that is over, even if the mods are loaded again meanwhile.
static var _installer: IFModManager

var _handle: RefCounted


func _init(manager: RefCounted) -> void:
	_handle = manager


## Every mod that was found, the loaded ones first and in order, as [code]{id, name, version, author, description,
## depends, state, reasons, enabled, shipped, trusted, asksTrust}[/code].
func statuses(language := "") -> Array:
	return _handle.invoke(&"statuses", language)


## What one mod replaces of another's, as [code]{what, key, winner, loser, linked}[/code].
func conflicts() -> Array:
	return _handle.invoke(&"conflicts")


## Switching a mod on switches on what it needs.
func set_enabled(id: String, on: bool) -> Dictionary:
	return _handle.invoke(&"setEnabled", id, on)


## The order to load in, as far as dependencies allow.
func reorder(ids: Array) -> Dictionary:
	return _handle.invoke(&"reorder", ids)


## Lets a mod's code run, with all the rights of the game. Updating or removing the mod takes that back.
func set_trusted(id: String, on: bool) -> Dictionary:
	return _handle.invoke(&"setTrusted", id, on)


## The loaded mods' settings, as [code]{mod, modName, key, name, type, value, options}[/code], and perhaps
## [code]min[/code], [code]max[/code] and [code]step[/code].
func settings(language := "") -> Array:
	return _handle.invoke(&"settings", language)


func set_setting(mod: String, key: String, value: Variant) -> Dictionary:
	return _handle.invoke(&"setSetting", mod, key, value)


## Changes one value of [method IFMods.config], such as [code]"audio/musics_volume"[/code].
func set_config(path: String, value: Variant) -> Dictionary:
	return _handle.invoke(&"setConfig", path.split("/"), value)


## Every collection, as [code]{id, kind, origin, name, description, groups, nodes, install, missing, problems}[/code].
func collections(language := "") -> Array:
	return _handle.invoke(&"collections", language)


## [param edit] has any of [code]add[/code] and [code]drop[/code] (mods' ids), [code]into[/code] (a mechanic) and
## [code]select[/code] (pairs of an optional part and a bool). Edits to a game's own collection outlast its updates.
func edit_collection(id: String, edit: Dictionary) -> Dictionary:
	return _handle.invoke(&"editCollection", id, edit)


## The addresses in the game's [code]catalog_urls[/code].
func catalog_urls() -> Array:
	return _handle.invoke(&"catalogUrls")


## What the catalogs offered when they were last fetched, as [code]{id, name, description, author, version, category,
## tags, status, depends, state, disputed}[/code].
func catalog(language := "") -> Array:
	return _handle.invoke(&"catalog", language)


## Fetches the catalogs; await it. It succeeds if any could be read, and lists the rest in [code]failures[/code].
func refresh_catalog() -> Dictionary:
	var fetched := []
	var failures := []
	for url: String in catalog_urls():
		var got: Variant = await _download(url, _MOST_CATALOG_BYTES)
		if got is String:
			failures.append("%s: %s" % [url, got])
		fetched.append([url, got.get_string_from_utf8() if got is PackedByteArray else null])
	var result: Dictionary = _handle.invoke(&"storeCatalogs", fetched)
	if not result.ok:
		return result
	result.failures = failures + result.failures
	return result if result.read > 0 else _refusal("\n".join(["no catalog could be read."] + result.failures))


## Installs or updates mods from the catalog, with all that they need, together or not at all; await it.
func install(ids: Array) -> Dictionary:
	return await _install(ids, "")


## Installs and switches on all that a collection lacks; await it.
func install_collection(id: String) -> Dictionary:
	return await _install([], id)


## Refused for a mod that came with the game, or that was changed by hand.
func uninstall(id: String) -> Dictionary:
	return _handle.invoke(&"uninstall", id) if _installer == null else _refusal("an installation is under way.")


func _install(ids: Array, collection: String) -> Dictionary:
	if _installer != null:
		return _refusal("an installation is under way.")
	var plan: Dictionary = _handle.invoke(&"install", ids, collection)
	var result := plan
	_installer = self
	while result.ok:
		var wanted: Dictionary = plan.job.invoke(&"wanted")
		if wanted.is_empty():
			result = plan.job.invoke(&"finish").merged({"installed": plan.installed})
			break
		var got: Variant = await _download(wanted.url, wanted.limit)
		result = plan.job.invoke(&"fail" if got is String else &"receive", got)
	_installer = null
	return result


## The bytes at an address, or a text that says why there are none.
func _download(url: String, limit: int) -> Variant:
	var tree := Engine.get_main_loop() as SceneTree
	var request := HTTPRequest.new()
	var answer := []
	request.body_size_limit = mini(limit, (1 << 31) - 1)
	request.download_chunk_size = 1 << 20
	request.process_mode = Node.PROCESS_MODE_ALWAYS
	request.request_completed.connect(func(...given: Array) -> void: answer.assign(given))
	await tree.process_frame
	tree.root.add_child(request)
	var is_sent := request.request(url) == OK
	var received := 0
	var heard_at := Time.get_ticks_msec()
	while is_sent and answer.is_empty() and Time.get_ticks_msec() - heard_at < patience_seconds * 1000:
		await tree.process_frame
		if request.get_downloaded_bytes() != received:
			received = request.get_downloaded_bytes()
			heard_at = Time.get_ticks_msec()
			progressed.emit(url, received, request.get_body_size())
	request.queue_free()
	if answer.is_empty():
		return "the server does not answer" if is_sent else "it cannot be reached"
	if answer[0] == HTTPRequest.RESULT_BODY_SIZE_LIMIT_EXCEEDED:
		return "it is larger than the %d bytes expected" % limit
	if answer[0] != HTTPRequest.RESULT_SUCCESS:
		return "it cannot be reached"
	return answer[3] if answer[1] == HTTPClient.RESPONSE_OK else "the server answered %d" % answer[1]


static func _refusal(message: String) -> Dictionary:
	return {"ok": false, "code": "refused", "message": message}
