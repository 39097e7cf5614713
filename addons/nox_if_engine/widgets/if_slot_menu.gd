@tool
class_name IFSlotMenu
extends RefCounted
## Saves, loads and deletes a runner's games through an [IFDialog], with a preview of each slot.

## A save has been loaded, and the dialog is closed.
signal loaded
## The player has deleted a slot.
signal erased

## The slot that is written as play goes on. The player can load it, but not write to it.
const AUTOSAVE := "auto"

## How many numbered slots are offered for saving.
var count := 6
var slots: IFSaveSlots

var _runner: IFPlay
var _dialog: IFDialog
var _is_failing := false
var _is_loading := false


func _init(runner: IFPlay, dialog: IFDialog, save_slots: IFSaveSlots) -> void:
	_runner = runner
	_dialog = dialog
	slots = save_slots


func offer_saving() -> void:
	var used := {}
	for entry in slots.list():
		used[entry.slot] = entry
	var choices := []
	for number in count:
		var slot := str(number + 1)
		var empty := {"id": slot, "caption": _name_of(slot), "text": tr("Empty")}
		choices.append(_open_choice_of(used[slot]) if used.has(slot) else empty)
	_offer(tr("Save"), "", choices, _on_slot_chosen)


func offer_loading() -> void:
	var choices := slots.list().map(_choice_of)
	var shown := _offer(tr("Load"), tr("There are no saved games yet.") if choices.is_empty() else "", choices, load_slot)
	if not choices.is_empty():
		shown.add_button(tr("Delete…"), _offer_erasing).set_meta(&"id", "delete")


## If the save is refused, the dialog says why, and the game goes on as it was.
func load_slot(slot: String) -> void:
	var save := slots.read(slot)
	_is_loading = true
	var result := _runner.load_save(save)
	_is_loading = false
	if not result.ok:
		# The next game would write over it, and the next edition of the book may open it again.
		var is_kept := slot == AUTOSAVE and not slots.set_aside(slot).is_empty()
		var comfort := "\n\n" + tr("A copy stays among the saved games, in case an update can open it.") if is_kept else ""
		_dialog.tell(tr("This save cannot be loaded"), result.message + comfort)
		return
	_dialog.close()
	loaded.emit()
	if save.recovered:
		_dialog.tell(tr("An earlier save was loaded"), tr("The latest save in this slot is damaged. This is the one before it."))


## Writes the autosave, and says whether it could. A disk that stays full is mentioned once, not after every move.
func write_autosave() -> bool:
	# Loading a slot leaves the autosave until the next move, in case the wrong slot was picked.
	if _is_loading:
		return false
	var result := slots.write(AUTOSAVE, _runner.save())
	if not result.ok and not _is_failing:
		_dialog.tell(tr("The game was not saved"), result.message)
	_is_failing = not result.ok
	return result.ok


## Override it to show the slots in another way. It takes what [method IFDialog.ask] does, and returns the dialog that it opened.
func _offer(title: String, words: String, choices: Array, then: Callable) -> IFDialog:
	_dialog.ask(title, words, choices, then)
	return _dialog


## Override it to answer in another way when the player has saved.
func _on_written(slot: String) -> void:
	_dialog.tell(tr("Saved"), tr("Your game is in slot %s.") % slot)


## Override it to remove what is kept beside a slot.
func _erase(slot: String) -> Dictionary:
	return slots.erase(slot)


func _on_slot_chosen(slot: String) -> void:
	if slots.read(slot) == null:
		_write(slot)
		return
	var answers := [{"id": "", "text": tr("Keep it")}, {"id": slot, "text": tr("Replace it")}]
	_dialog.ask(_name_of(slot), tr("This slot already holds a game."), answers, _write)


func _write(slot: String) -> void:
	if slot.is_empty():
		offer_saving()
		return
	var result := slots.write(slot, _runner.save())
	if result.ok:
		_on_written(slot)
	else:
		_dialog.tell(tr("The game was not saved"), result.message)


func _offer_erasing() -> void:
	var choices := slots.list().map(_open_choice_of)
	_offer(tr("Delete"), tr("Which saved game?"), choices, _ask_erasing.bind(choices)).add_button(tr("Back"), offer_loading)


func _ask_erasing(slot: String, choices: Array) -> void:
	var chosen: Dictionary = choices.filter(func(choice: Dictionary) -> bool: return choice.id == slot)[0]
	var words := "%s\n%s\n\n%s" % [chosen.caption, chosen.text, tr("A deleted game cannot be brought back.")]
	var answers := [{"id": "keep", "text": tr("Keep it")}, {"id": "erase", "text": tr("Delete it")}]
	_dialog.ask(tr("Delete"), words, answers, _on_erasing_answered.bind(slot))


func _on_erasing_answered(answer: String, slot: String) -> void:
	if answer == "erase":
		var result := _erase(slot)
		if not result.ok:
			_dialog.tell(tr("The game was not deleted"), result.message)
			return
		erased.emit()
	offer_loading()


func _name_of(slot: String) -> String:
	if slot.begins_with(AUTOSAVE + "-"):
		return tr("Earlier autosave")
	return tr("Autosave") if slot == AUTOSAVE else tr("Slot %s") % slot


## An unreadable slot can still be replaced or deleted.
func _open_choice_of(entry: Dictionary) -> Dictionary:
	return _choice_of(entry).merged({"available": true}, true)


func _choice_of(entry: Dictionary) -> Dictionary:
	var caption := _name_of(entry.slot)
	if not entry.ok:
		return {"id": entry.slot, "caption": caption, "text": tr("Unreadable"), "available": false, "reason": entry.message}
	if not entry.saved_at.is_empty():
		var local: int = Time.get_unix_time_from_datetime_string(entry.saved_at) + 60 * Time.get_time_zone_from_system().bias
		caption += " · " + Time.get_datetime_string_from_unix_time(local, true).left(16)
	if entry.recovered:
		caption += " · " + tr("Recovered")
	var preview: Dictionary = entry.preview
	var about := _runner.about()
	var excerpt: String = preview.get("text", "")
	return {
		"id": entry.slot,
		"caption": caption,
		"text": preview.title if preview.get("title") else about.title,
		"detail": excerpt if excerpt.length() <= 90 else excerpt.left(90).strip_edges() + "…",
		"picture": about.images.get(preview.get("illustration"), about.cover),
	}
