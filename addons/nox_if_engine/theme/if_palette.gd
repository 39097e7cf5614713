@tool
class_name IFPalette
extends Resource
## A few colours and fonts, from which [method build] makes the whole [Theme] of the player and its widgets.

const _SERIFS: PackedStringArray = [
	"Iowan Old Style", "Palatino Linotype", "Charter", "Georgia", "Noto Serif", "Liberation Serif", "serif"
]

## Behind everything.
@export var backdrop := Color("0b1119")
## The page and the dialogs.
@export var paper := Color("141d29")
@export var ink := Color("ebe4d3")
## Headings, focus and whatever else should catch the eye.
@export var accent := Color("e0b96e")
@export var good := Color("86cfa8")
@export var bad := Color("f0917f")
## For the story. By default, a serif that the system has.
@export var prose_font: Font
## For everything else. By default, the project's.
@export var interface_font: Font
## The size of the story's text. All other sizes follow from it.
@export_range(12, 40) var text_size := 19
@export_range(0, 24) var corner_radius := 8


## A new theme. The widgets use its type variations, whose names begin with [code]IF[/code].
func build() -> Theme:
	var theme := Theme.new()
	theme.default_font = interface_font
	theme.default_font_size = _scaled(0.8)
	var colors := {"accent": accent, "good": good, "bad": bad, "muted": _muted(), "ink": ink, "paper": paper}
	for color: String in colors:
		theme.set_color(color, &"IF", colors[color])
	_add_labels(theme)
	_add_panels(theme)
	_add_buttons(theme)
	_add_bars(theme)
	return theme


func _add_labels(theme: Theme) -> void:
	theme.set_color(&"font_color", &"Label", ink)
	var serif := prose_font if prose_font != null else _system_serif(false)
	var italic := prose_font if prose_font != null else _system_serif(true)
	var spaced := FontVariation.new()
	spaced.base_font = interface_font
	spaced.spacing_glyph = 1
	var labels := {
		&"IFTitle": [serif, 2.0, ink],
		&"IFHeading": [serif, 1.45, accent],
		&"IFSuccess": [serif, 1.15, good],
		&"IFFailure": [serif, 1.15, bad],
		&"IFProse": [serif, 1.0, ink],
		&"IFAside": [italic, 1.0, _muted()],
		&"IFChoiceText": [serif, 0.97, ink],
		&"IFLockedText": [serif, 0.97, _muted()],
		&"IFCaption": [spaced, 0.62, _muted()],
		&"IFSmall": [interface_font, 0.7, _muted()],
		&"IFAccent": [interface_font, 0.74, accent],
		&"IFGood": [interface_font, 0.74, good],
		&"IFBad": [interface_font, 0.74, bad],
	}
	for variation: StringName in labels:
		theme.set_type_variation(variation, &"Label")
		if labels[variation][0] != null:
			theme.set_font(&"font", variation, labels[variation][0])
		theme.set_font_size(&"font_size", variation, _scaled(labels[variation][1]))
		theme.set_color(&"font_color", variation, labels[variation][2])
	for variation: StringName in [&"IFProse", &"IFAside"]:
		theme.set_constant(&"line_spacing", variation, _scaled(0.32))


func _add_panels(theme: Theme) -> void:
	var panels := {
		&"IFBackdrop": _box(backdrop, 0, 0, 0),
		&"IFShade": _box(Color(backdrop, 0.82), 12, 12, 0),
		&"IFPaper": _box(paper, 0, 0, corner_radius),
		&"IFDialog": _outlined(_box(paper, 20, 16, corner_radius), _tint(0.2)),
		&"IFCard": _outlined(_box(_tint(0.04), 16, 12, corner_radius), _tint(0.12)),
		&"IFChip": _box(Color(ink, 0.08), 9, 2, 99),
	}
	for variation: StringName in panels:
		theme.set_type_variation(variation, &"PanelContainer")
		theme.set_stylebox(&"panel", variation, panels[variation])
	theme.set_stylebox(&"panel", &"TooltipPanel", panels[&"IFCard"])
	theme.set_color(&"font_color", &"TooltipLabel", ink)


func _add_buttons(theme: Theme) -> void:
	theme.set_type_variation(&"IFChoice", &"Button")
	var fills := {&"normal": 0.05, &"hover": 0.11, &"pressed": 0.17, &"disabled": 0.0}
	for look: StringName in fills:
		var fill: float = fills[look]
		theme.set_stylebox(look, &"IFChoice", _outlined(_box(_tint(fill), 0, 0, corner_radius), _tint(0.1 + fill)))
		theme.set_stylebox(look, &"Button", _box(Color(ink, maxf(fill - 0.05, 0.0)), 12, 10, corner_radius))
	var ring := _outlined(_box(Color(accent, 0.06), 0, 0, corner_radius), accent)
	ring.set_border_width_all(2)
	theme.set_stylebox(&"focus", &"Button", ring)
	for look: StringName in [&"font_color", &"font_focus_color", &"font_hover_color", &"font_pressed_color"]:
		theme.set_color(look, &"Button", ink)
	theme.set_color(&"font_disabled_color", &"Button", _tint(0.3))


func _add_bars(theme: Theme) -> void:
	theme.set_stylebox(&"background", &"ProgressBar", _box(Color(ink, 0.12), 0, 0, 3))
	theme.set_stylebox(&"fill", &"ProgressBar", _box(accent, 0, 0, 3))
	theme.set_type_variation(&"IFDanger", &"ProgressBar")
	theme.set_stylebox(&"fill", &"IFDanger", _box(bad, 0, 0, 3))
	theme.set_stylebox(&"scroll", &"VScrollBar", _box(Color.TRANSPARENT, 3, 3, 3))
	for look: StringName in [&"grabber", &"grabber_highlight", &"grabber_pressed"]:
		theme.set_stylebox(look, &"VScrollBar", _box(_tint(0.3) if look == &"grabber" else accent, 3, 16, 3))
	var rule := StyleBoxLine.new()
	rule.color = _tint(0.14)
	theme.set_stylebox(&"separator", &"HSeparator", rule)


func _scaled(factor: float) -> int:
	return roundi(text_size * factor)


func _tint(amount: float) -> Color:
	return paper.lerp(ink, amount)


func _muted() -> Color:
	return _tint(0.66)


static func _system_serif(italic: bool) -> Font:
	var font := SystemFont.new()
	font.font_names = _SERIFS
	font.font_italic = italic
	return font


static func _box(color: Color, across: int, down: int, radius: int) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = color
	box.set_corner_radius_all(radius)
	box.content_margin_left = across
	box.content_margin_right = across
	box.content_margin_top = down
	box.content_margin_bottom = down
	return box


static func _outlined(box: StyleBoxFlat, color: Color) -> StyleBoxFlat:
	box.border_color = color
	box.set_border_width_all(1)
	return box
