@tool
class_name IFStatGrid
extends GridContainer
## A meter for each of a sheet's stats, in as many [member GridContainer.columns] as it is given.

## See [member IFMeter.compact].
var compact := false


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	add_theme_constant_override(&"h_separation", 16)
	add_theme_constant_override(&"v_separation", 10)


## Each stat is [code]{label, value, max}[/code], the last being optional.
func show_stats(stats: Array) -> void:
	if get_child_count() != stats.size():
		IFUi.clear(self)
		for _stat: Dictionary in stats:
			add_child(IFMeter.new())
	for index in stats.size():
		var meter: IFMeter = get_child(index)
		meter.compact = compact
		meter.show_value(stats[index].label, stats[index].value, stats[index].get("max"))
