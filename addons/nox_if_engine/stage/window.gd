extends RefCounted
## The window, as the game's configuration and the player want it.

const _Layout := preload("layout.gd")
## Beyond this the screens no longer fit.
const _MOST_SCALE := 1.2


## Scales all that is drawn, so that text takes the same share of a window of any size.
static func fit(window: Window) -> void:
	window.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	window.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_EXPAND
	window.content_scale_size = _Layout.LEAST


## Changes only what differs between [param wanted] and [param before], so that a window resized by hand stays so.
static func configure(window: Window, wanted: Dictionary, before: Dictionary) -> void:
	var differs := func(key: String) -> bool: return wanted[key] != before.get(key)
	window.content_scale_factor = clampf(wanted.scale, 0.5, _MOST_SCALE)
	# The screens can do with less height, but not with less width.
	window.content_scale_size.x = roundi(_Layout.LEAST.x * maxf(window.content_scale_factor, 1.0))
	if DisplayServer.get_name() == "headless":
		return
	if differs.call("current_screen") and wanted.current_screen < DisplayServer.get_screen_count():
		window.current_screen = wanted.current_screen
	if differs.call("window_mode") and wanted.window_mode != window.mode:
		window.mode = wanted.window_mode
	var vsync := DisplayServer.VSYNC_ENABLED if wanted.vsync_enabled else DisplayServer.VSYNC_DISABLED
	if wanted.vsync_enabled != (DisplayServer.window_get_vsync_mode() != DisplayServer.VSYNC_DISABLED):
		DisplayServer.window_set_vsync_mode(vsync)
	var size := Vector2i(wanted.resolution_width, wanted.resolution_height)
	if window.mode == Window.MODE_WINDOWED and size != window.size and ["resolution_width", "resolution_height"].any(differs):
		window.size = size.min(DisplayServer.screen_get_usable_rect().size)
		window.move_to_center()
