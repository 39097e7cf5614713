@tool
extends IFSlotMenu
## The player's slots as cards, each with a picture of the stage. The picture is a file beside the save.

const _Session := preload("../session.gd")
const _Look := preload("../look.gd")
const _Layout := preload("../layout.gd")
const _Frame := preload("frame.gd")
const _Screen := preload("screen.gd")
const _THUMBNAIL := Vector2i(384, 216)

var _session: _Session
var _frame: _Frame
var _photograph: Image
var _photographed_scene: Variant = null


class Cards:
	extends _Screen

	var heading: String
	var words: String
	## Each is a choice as [IFSlotMenu] makes them, with a [code]texture[/code].
	var cards: Array
	var chosen: Callable

	func title() -> String:
		return heading

	func fill(body: VBoxContainer) -> void:
		IFUi.text(body, words, &"IFAside")
		_columns(body, 280, cards, _add)

	## Where there is one column, the picture is small and stands beside the words.
	func _add(card: Dictionary, grid: GridContainer) -> void:
		var lines := IFUi.column(_Look.tile(grid, "slot:" + card.id, card.caption, chosen.bind(card.id), card.get("available", true)), 4)
		var holder: Control = lines if grid.columns > 1 else lines.get_parent()
		holder.move_child(_Look.picture(holder, card.texture, Vector2(128, 150 if grid.columns > 1 else 72), card.id.to_upper()), 0)
		IFUi.text(lines, card.caption, &"IFCaption")
		IFUi.text(lines, card.text, &"IFChoiceText")
		IFUi.text(lines, card.get("reason", ""), &"IFBad")
		var excerpt := IFUi.text(lines, card.get("detail", ""), &"IFSmall")
		excerpt.autowrap_mode = TextServer.AUTOWRAP_OFF
		excerpt.text_overrun_behavior = TextServer.OVERRUN_TRIM_WORD_ELLIPSIS


func _init(session: _Session, dialog: IFDialog, frame: _Frame) -> void:
	super(session.runner, dialog, IFSaveSlots.for_book(session.runner.about().id, session.user_folder.path_join("saves")))
	_session = session
	_frame = frame


## The newest slot that can be read; empty if there is none.
func latest() -> String:
	for entry in slots.list():
		if entry.ok:
			return entry.slot
	return ""


## Takes the picture for the next save: the part of the stage where the scene is. Without a display there is none.
func photograph(stage: Control) -> void:
	if DisplayServer.get_name() == "headless":
		return
	var whole := stage.get_viewport().get_texture().get_image()
	var to_pixels := stage.get_global_transform_with_canvas().scaled(Vector2(whole.get_size()) / stage.get_viewport_rect().size)
	_photograph = whole.get_region(to_pixels * _Layout.picture_in(stage.size))
	_photograph.resize(_THUMBNAIL.x, _THUMBNAIL.y, Image.INTERPOLATE_LANCZOS)


## The picture is taken once a scene, after its curtain has risen.
func autosave(stage: Control) -> void:
	var scene: Variant = _session.system("scene").get("name")
	if write_autosave() and scene != _photographed_scene:
		_photographed_scene = scene
		stage.create_tween().tween_callback(_photograph_autosave.bind(stage)).set_delay(0.5)


func _photograph_autosave(stage: Control) -> void:
	if _dialog.visible or stage.find_button("menu") == null:
		_photographed_scene = null
		return
	photograph(stage)
	_keep_photograph(AUTOSAVE)


func _offer(title: String, words: String, choices: Array, then: Callable) -> IFDialog:
	var screen := Cards.new(_session)
	screen.heading = title
	screen.words = words
	screen.cards = choices.map(func(choice: Dictionary) -> Dictionary: return choice.merged({"texture": _thumbnail(choice.id)}))
	screen.chosen = then
	_dialog.close()
	_frame.show_screen(screen)
	return _frame


func _erase(slot: String) -> Dictionary:
	var picture := _thumbnail_path(slot)
	var result := super(slot)
	if result.ok and FileAccess.file_exists(picture):
		DirAccess.remove_absolute(picture)
	if slot == AUTOSAVE:
		_photographed_scene = null
	return result


func _on_written(slot: String) -> void:
	_keep_photograph(slot)
	offer_saving()


func _keep_photograph(slot: String) -> void:
	if _photograph != null:
		_photograph.save_jpg(_thumbnail_path(slot), 0.85)


func _thumbnail(slot: String) -> Texture2D:
	var image := Image.new()
	var path := _thumbnail_path(slot)
	var is_read := FileAccess.file_exists(path) and image.load_jpg_from_buffer(FileAccess.get_file_as_bytes(path)) == OK
	return ImageTexture.create_from_image(image) if is_read else null


func _thumbnail_path(slot: String) -> String:
	return slots.path_of(slot).get_basename() + ".jpg"
