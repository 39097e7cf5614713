extends "mod_checks.gd"
## Installs from a catalog that it serves itself, on this machine.

var _server := TCPServer.new()
var _peers: Array[StreamPeerTCP] = []
## By path. One that is null is never answered.
var _pages := {}
var _address := ""


func _process(_delta: float) -> void:
	while _server.is_connection_available():
		_peers.append(_server.take_connection())
	for peer in _peers:
		peer.poll()
		if peer.get_status() == StreamPeerTCP.STATUS_CONNECTED and peer.get_available_bytes() > 0:
			var path := peer.get_utf8_string(peer.get_available_bytes()).get_slice(" ", 1)
			var page: Variant = _pages.get(path, "")
			if page != null:
				var head := "HTTP/1.1 %d X\r\nContent-Length: %d\r\n\r\n" % [200 if path in _pages else 404, bytes_of(page).size()]
				peer.put_data(head.to_ascii_buffer() + bytes_of(page))


func _run() -> void:
	check_equal(_server.listen(0, "127.0.0.1"), OK, "the server starts")
	_address = "http://127.0.0.1:%d" % _server.get_local_port()
	write(game, {
		"config/mod_config.json": {"catalog_urls": [_address + "/catalog.json", _address + "/gone.json"]},
		"mods/base/manifest.json": {}, "mods/base/a.scenario": "scene: a\n---\ntext \"Hello\"",
	})
	var town := _entry("town", "1.0", ["lib"], ["/missing", "/silent", "/forged"])
	_pages.merge({"/silent": null, "/forged": "not the archive"})
	var broken := _entry("broken", "1.0", ["extra"], [])
	_pages["/broken-1.0.zip"] = "swapped"
	var others := [_entry("lib", "1.0", [], []), _entry("extra", "1.0", [], []), broken]
	var collection := {"id": "more", "kind": "Game", "mechanics": [{"id": "all", "mods": ["base", "extra"]}]}
	_pages["/catalog.json"] = {"catalog": {"version": 1}, "mods": [town] + others, "collections": [collection]}

	var mods := open_mods()
	var result := await mods.manager.refresh_catalog()
	check(result.ok and result.failures.size() == 1 and "404" in result.failures[0], "one catalog of two is enough: %s" % result)
	check_equal(_states_in_catalog(mods).values(), ["not-installed", "not-installed", "not-installed", "not-installed"], "it is listed")
	result = await mods.manager.install(["broken"])
	check(not result.ok and "checksum" in result.message, "a wrong archive is refused: %s" % result.message)
	check_equal(states(open_mods()), {"base": "loaded"}, "and nothing is left half installed")
	check("no catalog offers" in (await mods.manager.install(["nothing"])).message, "an unknown mod is refused")

	mods.manager.patience_seconds = 1.5
	mods.manager.set_trusted("town", true)
	result = await mods.manager.install(["town"])
	check_equal([result.message, result.get("failures", []).size()], ["", 3], "mirrors are tried in turn")
	check(mods.reload().ok, "the game loads again")
	check_equal(states(mods), {"base": "loaded", "lib": "loaded", "town": "loaded"}, "with the mod and what it needs")
	check_equal(_states_in_catalog(mods).town, "installed", "which the catalog knows")
	check_equal(pluck(mods.manager.statuses(), "trusted"), [true, false, false], "downloaded code is not trusted")

	_pages["/catalog.json"].mods[0] = _entry("town", "2.0", ["lib"], [])
	await mods.manager.refresh_catalog()
	check_equal(_states_in_catalog(mods).town, "update-available", "a newer version is offered")
	check((await mods.manager.install(["town"])).ok and mods.reload().ok, "and installed")
	check_equal(mods.manager.statuses()[2].version, "2.0", "over the old one")
	write(user, {"mods/town/notes.txt": "Mine"})
	check("by hand" in mods.manager.uninstall("town").message, "a mod that was changed is not removed")
	Services.remove(user + "/mods/town/notes.txt")
	write(user, {"collections/mine/collection.json": {"id": "mine", "kind": "Component"}})
	check(mods.manager.edit_collection("mine", {"add": ["town"]}).ok, "it is added to a collection")
	check(mods.manager.uninstall("town").ok and not DirAccess.dir_exists_absolute(user + "/mods/town"), "an unchanged one is removed")
	check("town" not in FileAccess.get_file_as_string(user + "/collections/mine/collection.json"), "and no longer asked for")

	check_equal((await mods.manager.install_collection("more")).get("installed"), ["extra"], "a collection installs what it lacks")
	check(mods.manager.edit_collection("more", {}).ok, "and becomes the player's")
	check_equal(pluck(open_mods().games(), "id"), ["more"], "which the game picker offers")


func _entry(id: String, version: String, depends: Array, bad_mirrors: Array) -> Dictionary:
	var path := "/%s-%s.zip" % [id, version]
	_pages[path] = zipped({"manifest.json": {"id": id, "version": version, "depends": depends}, "art/a.png.import": ""}, id + "/")
	var urls := (bad_mirrors + [path]).map(func(mirror: String) -> String: return _address + mirror)
	var download := {"version": version, "urls": urls, "archive_sha256": FileAccess.get_sha256(folder + "/draft.zip")}
	return {"id": id, "version": version, "depends": depends, "downloads": [download]}


func _states_in_catalog(mods: IFMods) -> Dictionary:
	var found := {}
	for entry: Dictionary in mods.manager.catalog():
		found[entry.id] = entry.state
	return found
