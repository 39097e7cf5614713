extends Control
## The backdrop with its lights and its animation, and the hotspots' two lower layers.

const _Session := preload("session.gd")
const _Look := preload("look.gd")
const _Layout := preload("layout.gd")
const _LIGHTING := preload("lighting.gdshader")
const _SPRITES: Array[String] = ["backgrounds", "avatars", "characters", "effects", ""]
## A light's radius is in pixels of a screen this wide.
const _LIGHT_SCALE := 1920.0
const _MOST_FRAMES := 1000
const _FADE_SECONDS := 0.4
const _SURROUND_DARKENING := 0.45
## The colour of daylight, by the hour.
const _HOURS: Dictionary[float, Color] = {
	4.5: Color(0.5, 0.56, 0.8), 7.0: Color(1.0, 0.88, 0.8), 10.0: Color.WHITE, 17.0: Color.WHITE,
	19.5: Color(0.98, 0.84, 0.8), 22.0: Color(0.5, 0.56, 0.8),
}

## Lit along with the backdrop.
var lighting := ShaderMaterial.new()
var behind := Control.new()
var before := Control.new()
## It belongs above the portraits, so its owner places it.
var foreground: TextureRect

var _session: _Session
var _backdrop := Control.new()
var _color := ColorRect.new()
## Fills what the picture leaves of a stage of another shape.
var _surround: TextureRect
var _former: TextureRect
var _picture: TextureRect
var _missing: Label
var _sprite: TextureRect
var _image := ""
var _fade: Tween
var _blend: Tween
var _animation: Variant = null
var _frames: Array = []
var _played := 0.0
var _daylight := Gradient.new()


func _init(session: _Session) -> void:
	_session = session
	var own := session.mods.assets.shader("stage_lighting")
	lighting.shader = own if own != null else _LIGHTING
	_Look.place(self, _backdrop)
	_Look.place(_backdrop, _color)
	_surround = _Look.sheet(_backdrop)
	_surround.stretch_mode = TextureRect.STRETCH_SCALE
	var far := _Layout.frame(_backdrop)
	_former = _Look.sheet(far)
	_picture = _Look.sheet(far)
	_missing = _Look.place(far, IFUi.word(far, "", &"IFCaption"), Rect2(0, 0.2, 1, 0.1))
	_missing.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	var near := _Layout.frame(self)
	_Look.place(near, behind)
	_sprite = _Look.sheet(near)
	_sprite.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	_Look.place(near, before)
	for lit: TextureRect in [_former, _picture, _sprite]:
		lit.material = lighting
	_daylight.offsets = PackedFloat32Array(_HOURS.keys().map(func(hour: float) -> float: return hour / 24))
	_daylight.colors = PackedColorArray(_HOURS.values())
	resized.connect(_on_resized)


func _process(delta: float) -> void:
	if _frames.is_empty():
		return
	_played += delta * maxf(_animation.speed, 0.0)
	if _played >= _frames.size() and not _animation.loop:
		animate(null)
	else:
		_sprite.texture = _frames[int(_played) % _frames.size()]


## Draws all that lasts, from the view's [code]stage[/code].
func show_stage(stage: Dictionary) -> void:
	show_background(stage.backgrounds)
	show_color(stage.color)
	show_foreground(stage.foreground)
	show_lights(stage.lights)
	use_time(is_same(stage.lightUseTime, true))
	use_depth(stage.lightMaps)
	if _fade == null or not _fade.is_running():
		fade(stage.backgroundVisible, 0.0)
	# One that does not loop is no part of the state, and plays to its end.
	if stage.animation != _animation and (stage.animation != null or _animation.loop):
		animate(stage.animation)


## One of [param images], chosen by chance.
func show_background(images: Array, blends := false) -> void:
	if _image in images or (images.is_empty() and _image.is_empty()):
		return
	_image = images.pick_random() if not images.is_empty() else ""
	if _blend != null:
		_blend.kill()
	_former.texture = _picture.texture if blends and _session.pace > 0 else null
	_picture.texture = _session.picture(_image, ["backgrounds", ""])
	_picture.modulate.a = 1.0
	_missing.text = _image if _picture.texture == null else ""
	_surround.texture = null
	_fill_surround()
	use_depth(true)
	if _former.texture != null:
		_blend = create_tween()
		_blend.tween_property(_picture, ^"modulate:a", 1.0, _FADE_SECONDS * _session.pace).from(0.0)
		_blend.tween_callback(_former.set_texture.bind(null))


## A colour takes the picture's place. Empty brings the picture back.
func show_color(color: String) -> void:
	_picture.visible = color.is_empty()
	_surround.visible = color.is_empty()
	_color.color = Color.from_string(color.to_lower().replace("grey", "gray"), get_theme_color(&"paper", &"IF"))


func show_foreground(image: String) -> void:
	foreground.texture = _session.picture(image, _SPRITES)


func fade(shown: bool, seconds: float) -> void:
	if _fade != null:
		_fade.kill()
	if seconds > 0:
		_fade = create_tween()
		_fade.tween_property(_backdrop, ^"modulate:a", float(shown), seconds)
	else:
		_backdrop.modulate.a = float(shown)


func show_lights(lights: Array) -> void:
	var places := PackedVector4Array()
	var colors := PackedVector3Array()
	for light: Variant in lights:
		if light is Dictionary:
			var radius := _number(light, "radius", 300) / _LIGHT_SCALE
			places.append(Vector4(_number(light, "x", 0.5), _number(light, "y", 0.5), radius, _number(light, "influence", 1)))
			colors.append(_triple(Color.from_string(str(light.get("color")), Color.WHITE)))
	lighting.set_shader_parameter(&"light_count", places.size())
	lighting.set_shader_parameter(&"lights", places)
	lighting.set_shader_parameter(&"light_colors", colors)


func use_time(enabled: bool) -> void:
	var hour: float = _session.system("clock").get("normalized", 12.0)
	var light := _daylight.sample(hour / 24) if enabled else Color.WHITE
	lighting.set_shader_parameter(&"ambient", _triple(light))
	_surround.self_modulate = light.darkened(_SURROUND_DARKENING)


func use_depth(enabled: bool) -> void:
	var stem := _image.get_basename() if _image.get_extension().to_lower() in ["png", "jpg", "jpeg", "webp", "svg"] else _image
	lighting.set_shader_parameter(&"depth_map", _session.picture(stem + "_depth", ["backgrounds", ""]) if enabled else null)


## [param animation] is the cue's data, or null to stop.
func animate(animation: Variant) -> void:
	_animation = animation
	_played = 0.0
	_frames = []
	if animation != null and animation.get("sprites"):
		_frames = animation.sprites.map(_session.picture.bind(_SPRITES))
	elif animation != null:
		_frames = range(mini(animation.count, _MOST_FRAMES)).map(_frame)
	_sprite.texture = _frames[0] if not _frames.is_empty() else null


func _on_resized() -> void:
	lighting.set_shader_parameter(&"stage_size", _Layout.picture_in(size).size)
	_fill_surround()


## Only where it would be seen, since blurring reads the picture back from the graphics card.
func _fill_surround() -> void:
	if _surround.texture == null and not _Layout.picture_in(size).size.is_equal_approx(size):
		_surround.texture = _Look.blurred(_picture.texture)


func _frame(index: int) -> Texture2D:
	for form: String in ["_%d", "%d", "/%d", "_%02d", "_%03d", "_%04d"]:
		var found := _session.picture(_animation.get("base", "") + form % (_animation.start + index), _SPRITES)
		if found != null:
			return found
	return _session.picture(_animation.get("base", ""), _SPRITES)


static func _number(light: Dictionary, key: String, usual: float) -> float:
	return light[key] if light.get(key) is float or light.get(key) is int else usual


static func _triple(color: Color) -> Vector3:
	return Vector3(color.r, color.g, color.b)
