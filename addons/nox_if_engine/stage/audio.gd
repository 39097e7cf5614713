extends Node
## Music, ambience and sounds, each on its own bus. A bus that the project lacks is made.

const _Session := preload("session.gd")
## Each bus, and how the configuration's keys for it begin.
const _BUSES: Dictionary[StringName, String] = {&"Music": "musics", &"Ambient": "ambient", &"SFX": "sounds"}
const _FADE_SECONDS := 1.0
const _VOICES := 12
## Longer than one step of the mixer, and longer than a working driver ever leaves between two.
const _MIX_MSEC := 30
const _MOST_DRAIN_MSEC := 1000

## The names of the track and of the ambience that are playing; empty for none.
var track := ""
var ambience := ""

var _session: _Session
var _players: Dictionary[StringName, AudioStreamPlayer] = {}
var _voices: Array[AudioStreamPlayer] = []
var _tracks := []
var _is_paused := false
var _is_combat := false
## The track that a battle broke into, and how far it had got.
var _interrupted := {}


func _init(session: _Session) -> void:
	_session = session
	for bus in _BUSES:
		if AudioServer.get_bus_index(bus) < 0:
			AudioServer.add_bus()
			AudioServer.set_bus_name(AudioServer.bus_count - 1, bus)
	session.config_changed.connect(_set_volumes)


func _enter_tree() -> void:
	# Static, because the stage may be freed a moment before the game quits.
	var at_exit := Callable(get_script(), &"_drain_mixer")
	if not get_tree().root.tree_exiting.is_connected(at_exit):
		get_tree().root.tree_exiting.connect(at_exit)


## A single [param chosen] track, or else the scene's playlist. A track that is still wanted plays on.
func play_music(scene: String, chosen := "", is_combat := false) -> void:
	_tracks = [chosen] if not chosen.is_empty() else _session.mods.handle.invoke(&"playlist", scene, is_combat)
	if is_combat and not _is_combat and _players.has(&"Music"):
		_interrupted = {"track": track, "at": _players[&"Music"].get_playback_position()}
	var resumes: bool = _is_combat and not is_combat and _interrupted.get("track") in _tracks
	_is_combat = is_combat
	if resumes:
		_start_track(_interrupted.track, _interrupted.at)
	elif track not in _tracks:
		_next_track()


func pause_music(paused: bool) -> void:
	_is_paused = paused
	if _players.has(&"Music"):
		_players[&"Music"].stream_paused = paused


func play_ambience(id: String) -> void:
	if id == ambience:
		return
	ambience = id
	var player := _replace(&"Ambient", _session.mods.assets.audio(id, ["sounds", ""]), 0.0)
	if player != null:
		player.finished.connect(player.play)


## A sound that no mod has is silence.
func play_sound(id: String) -> void:
	var stream := _session.mods.assets.audio(id, ["sounds", ""])
	if stream == null:
		return
	var voice: AudioStreamPlayer = _voices.pop_front() if _voices.size() == _VOICES else _new_player(&"SFX")
	_voices.append(voice)
	voice.stream = stream
	voice.play()


func _next_track() -> void:
	var others := _tracks.filter(func(one: String) -> bool: return one != track)
	_start_track(others.pick_random() if not others.is_empty() else track if track in _tracks else "", 0.0)


func _start_track(id: String, at: float) -> void:
	track = id
	var player := _replace(&"Music", _session.mods.assets.audio(id, ["music", ""]), at)
	if player != null:
		player.stream_paused = _is_paused
		player.finished.connect(_next_track)


## Fades from what a bus is playing to [param stream], which may be null.
func _replace(bus: StringName, stream: AudioStream, at: float) -> AudioStreamPlayer:
	var seconds := _FADE_SECONDS * _session.pace
	if _players.has(bus):
		var old := _players[bus]
		_players.erase(bus)
		old.set_block_signals(true)
		var fade := old.create_tween()
		fade.tween_property(old, ^"volume_linear", 0.0, seconds)
		fade.tween_callback(old.queue_free)
	if stream == null:
		return null
	var player := _new_player(bus)
	_players[bus] = player
	player.stream = stream
	player.volume_linear = 0.0
	player.create_tween().tween_property(player, ^"volume_linear", 1.0, seconds)
	player.play(at)
	return player


func _new_player(bus: StringName) -> AudioStreamPlayer:
	var player := AudioStreamPlayer.new()
	player.bus = bus
	add_child(player)
	return player


## Only its next mix lets go of a sound that has stopped. Godot quits without one, and reports the sound as leaked.
static func _drain_mixer() -> void:
	for player: AudioStreamPlayer in (Engine.get_main_loop() as SceneTree).root.find_children("*", "AudioStreamPlayer", true, false):
		player.stop()
	var stopped := Time.get_ticks_msec()
	var waited := 0
	while waited - AudioServer.get_time_since_last_mix() * 1000 < _MIX_MSEC and waited < _MOST_DRAIN_MSEC:
		OS.delay_msec(5)
		waited = Time.get_ticks_msec() - stopped


func _set_volumes() -> void:
	for bus in _BUSES:
		var index := AudioServer.get_bus_index(bus)
		AudioServer.set_bus_volume_linear(index, _session.config.audio[_BUSES[bus] + "_volume"] / 100.0)
		AudioServer.set_bus_mute(index, not _session.config.audio[_BUSES[bus] + "_enabled"])
