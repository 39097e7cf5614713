@tool
extends IFSlotMenu
## The player's slots as cards, each with a picture of the stage. The picture is a file beside the save.

const _Session := preload("../session.gd")
const _Look := preload("../look.gd")
const _Frame := preload("frame.gd")
const _Screen := preload("screen.gd")
const _THUMBNAIL := Vector2i(384, 216)

var _session: _Session
var _frame: _Frame
var _photograph: Image
var _photographed_scene: Variant = null
var _autosave_failed := false


class Cards:
	extends _Screen

	var heading: String
	## Each is a choice as [IFSlotMenu] makes them, with a [code]texture[/code].
	var cards: Array
	var chosen: Callable

	func title() -> String:
		return heading

	func fill(body: VBoxContainer) -> void:
		IFUi.text(body, tr("There are no saved games yet.") if cards.is_empty() else "", &"IFAside")
		_columns(body, 3, cards, _add)

	func _add(card: Dictionary, grid: Control) -> void:
		var lines := IFUi.column(_Look.tile(grid, "slot:" + card.id, card.caption, chosen.bind(card.id), card.get("available", true)), 4)
		_Look.picture(lines, card.get("texture"), Vector2(0, 166), card.id.to_upper())
		IFUi.text(lines, card.caption, &"IFCaption")
		var words := IFUi.text(lines, card.get("reason", card.detail if card.get("detail") else card.text), &"IFBad" if card.has("reason") else &"IFSmall")
		words.max_lines_visible = -1 if card.has("reason") else 2
		words.text_overrun_behavior = TextServer.OVERRUN_NO_TRIMMING if card.has("reason") else TextServer.OVERRUN_TRIM_WORD_ELLIPSIS
		words.custom_minimum_size.y = 42


func _init(session: _Session, dialog: IFDialog) -> void:
	super(session.runner, dialog, IFSaveSlots.for_book(session.runner.about().id, session.user_folder.path_join("saves")))
	_session = session


func offer(frame: _Frame, is_saving: bool) -> void:
	_frame = frame
	var used := {}
	for entry in slots.list():
		used[entry.slot] = _choice_of(entry).merged({"texture": _thumbnail(entry.slot)})
	var screen := Cards.new(_session)
	screen.heading = tr("Save") if is_saving else tr("Load")
	screen.chosen = _on_slot_chosen if is_saving else load_slot
	screen.cards = used.values() if not is_saving else []
	for number in count if is_saving else 0:
		var slot := str(number + 1)
		screen.cards.append(used.get(slot, {"id": slot, "caption": _name_of(slot), "text": tr("Empty")}).merged({"available": true}, true))
	frame.show_screen(screen)


## The newest slot that can be read; empty if there is none.
func latest() -> String:
	for entry in slots.list():
		if entry.ok:
			return entry.slot
	return ""


## Takes the picture for the next save. Without a display there is none.
func photograph(viewport: Viewport) -> void:
	if DisplayServer.get_name() != "headless":
		_photograph = viewport.get_texture().get_image()
		_photograph.resize(_THUMBNAIL.x, _THUMBNAIL.y, Image.INTERPOLATE_LANCZOS)


## A disk that stays full is mentioned once. The picture is taken once a scene, after its curtain has risen.
func autosave(stage: Control) -> void:
	var result := slots.write(AUTOSAVE, _runner.save())
	if not result.ok and not _autosave_failed:
		_dialog.tell(tr("The game was not saved"), result.message)
	_autosave_failed = not result.ok
	var scene: Variant = _session.system("scene").get("name")
	if result.ok and scene != _photographed_scene:
		_photographed_scene = scene
		stage.create_tween().tween_callback(_photograph_autosave.bind(stage)).set_delay(0.5)


func _photograph_autosave(stage: Control) -> void:
	if _dialog.visible or stage.find_button("menu") == null:
		_photographed_scene = null
		return
	photograph(stage.get_viewport())
	_keep_photograph(AUTOSAVE)


func _write(slot: String) -> void:
	_dialog.close()
	if not slot.is_empty() and _session.accepts(slots.write(slot, _runner.save())):
		_keep_photograph(slot)
		offer(_frame, true)


func _keep_photograph(slot: String) -> void:
	if _photograph != null:
		_photograph.save_jpg(_thumbnail_path(slot), 0.85)


func _thumbnail(slot: String) -> Texture2D:
	var image := Image.new()
	var is_read := FileAccess.file_exists(_thumbnail_path(slot)) and image.load_jpg_from_buffer(FileAccess.get_file_as_bytes(_thumbnail_path(slot))) == OK
	return ImageTexture.create_from_image(image) if is_read else null


func _thumbnail_path(slot: String) -> String:
	return slots.path_of(slot).get_basename() + ".jpg"
