extends Node
## What "npm start" runs: the sample book, or the book named after "--". Without a display it plays by itself.

const Transcript := preload("transcript.gd")
const SAMPLE := "res://data/books/sample"


func _ready() -> void:
	var args := OS.get_cmdline_user_args()
	var book := SAMPLE if args.is_empty() else args[0]
	if DisplayServer.get_name() == "headless":
		get_tree().quit(Transcript.new().print_playthrough(book))
		return
	var player := IFPlayer.new()
	player.book_path = book
	add_child(player)
	get_window().content_scale_factor = DisplayServer.screen_get_scale()
	get_window().size = Vector2i(get_window().size * get_window().content_scale_factor)
