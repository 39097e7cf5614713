extends "mod_checks.gd"
## Mods' pictures, shaders and Godot scenes: overrides, patches, the bounded cache, and what counts as code.

const MARK := "static func _static_init():\n\tEngine.set_meta('ran', true)\n"
const CARD := """[gd_scene load_steps=3 format=3 uid="uid://abc"]
[ext_resource type="Texture2D" path="res://mods/base/ui/dot.svg" id="1"]
[ext_resource type="Shader" path="shaders/tint.gdshader" id="2"]
[sub_resource type="ShaderMaterial" id="m"]
shader = ExtResource("2")
[node name="Card" type="Control"]
[node name="Art" type="TextureRect" parent="."]
texture = ExtResource("1")
material = SubResource("m")
[node name="Name" type="Label" parent="." groups=["old"]]
text = "Plain"
tooltip_text = "Tip"
[node name="Advert" type="Label" parent="."]
"""
const PATCH := """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://mods/base/ui/card.tscn" id="1"]
[node name="Card" instance=ExtResource("1")]
[node name="Name" parent="."]
text = "Patched"
metadata/_patch_remove = "tooltip_*"
metadata/_patch_add_groups = PackedStringArray("new")
[node name="Advert" parent="."]
metadata/_patch_delete = true
[node name="Badge" type="ColorRect" parent="." index="0"]
"""
const SCRIPTED := "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"ui/clock.gd\" id=\"1\"]\n[node name=\"Clock\" type=\"Label\"]\nscript = ExtResource(\"1\")\n"

var _complaints: Array[String] = []


func _run() -> void:
	write(game, {"config/mod_config.json": {"cache": {"max_sizes": {"icons": 2}}}})
	write(game + "/mods/base", {
		"manifest.json": {}, "scenarios/a.scenario": "scene: a\n---\ntext \"Hello\"", "ui/card.tscn": CARD, "ui/dot.svg": DOT % 8,
		"shaders/tint.gdshader": "shader_type canvas_item;\n#include \"parts.gdshaderinc\"\n",
		"shaders/parts.gdshaderinc": "uniform float amount; // how much",
		"ui/clock.tscn": SCRIPTED, "ui/clock.gd": "extends Label\nfunc _init():\n\ttext = 'base'\n",
		"icons/a.svg": DOT % 1, "icons/b.svg": DOT % 2, "icons/c.svg": DOT % 3,
	})
	write(user, {"mods/skin.zip": zipped({"manifest.json": {"depends": ["base"]}, "ui/dot.svg": DOT % 32, "patches/scenes/card.tscn": PATCH})})
	_check_assets()
	_check_patches()
	_check_code()


func _assets(options := {}) -> IFModAssets:
	var assets := open_mods(options).assets
	assets.complained.connect(_complaints.append)
	_complaints.clear()
	return assets


func _check_assets() -> void:
	var assets := _assets()
	check_equal(assets.texture("DOT", ["icons", "ui"]).get_width(), 32, "a zip's picture replaces an earlier mod's")
	check(assets.texture("none") == null, "a missing picture is null")
	var first := assets.texture("icons/a")
	check(assets.texture("icons/b") != null and assets.texture("icons/a") == first, "a picture is kept")
	check(assets.texture("icons/c") != null and assets.texture("icons/a") == first, "the one used last stays")
	check_equal(assets.kept_count(), 3, "a folder keeps no more than it may")
	assets.most_bytes = 80
	assets.texture("icons/b")
	check_equal(assets.kept_count(), 1, "and all of them no more than the bytes allowed")


func _check_patches() -> void:
	var assets := _assets()
	var card := assets.instantiate("ui/card.tscn")
	check_equal(card.get_children().map(func(child: Node) -> String: return child.name), ["Badge", "Art", "Name"], "a patch adds and deletes")
	var label: Label = card.get_node("Name")
	check_equal([label.text, label.tooltip_text, label.is_in_group("old"), label.is_in_group("new")], ["Patched", "", true, true], "and changes")
	var art: TextureRect = card.get_node("Art")
	check_equal(art.texture.get_width(), 32, "a scene has the winning picture")
	check("uniform float amount" in art.material.shader.code, "and a shader with its include")
	check("Badge" in assets.effective_text("ui/card.tscn"), "the result can be read")
	check_equal(_complaints, [] as Array[String], "with no complaint")
	card.free()


func _check_code() -> void:
	var evil := user + "/mods/evil"
	var embedded := "[sub_resource type=\"GDScript\" id=\"s\"]\nscript/source = \"extends %s\n" + MARK + "\"\n"
	var carrier := "[gd_resource type=\"Resource\" format=3]\n" + embedded % "Resource" + "[resource]\nscript = SubResource(\"s\")\n"
	var node := "[node name=\"N\" type=\"Node\"]\n"
	var scenes := {
		"file": "[ext_resource type=\"Texture2D\" path=\"mark.gd\" id=\"1\"]\n" + node + "script = ExtResource(\"1\")",
		"embedded": embedded % "Node" + node + "\"script\" = SubResource(\"s\")",
		"carried": "[ext_resource type=\"Resource\" path=\"carrier.tres\" id=\"1\"]\n" + node + "metadata/a = ExtResource(\"1\")",
		"object": node + "metadata/a = [Object(GDScript, \"script/source\": \"%s\")]" % MARK,
		"by_path": node + "metadata/a = Resource(\"%s/carrier.tres\")" % evil,
		"connected": node + "[connection signal=\"ready\" from=\".\" to=\".\" method=\"queue_free\"]",
		"request": "[node name=\"N\" type=\"HTTPRequest\"]",
		"tagged": "[node name=\"N\" type=\"RichTextLabel\"]\nbbcode_enabled = true\ntext = \"\\u005bimg]%s/carrier.tres[/img]\"" % evil,
	}
	for key: String in scenes:
		write(evil, {key + ".tscn": "[gd_scene format=3]\n" + scenes[key]})
	write(evil, {
		"manifest.json": {"depends": ["base"]}, "carrier.tres": carrier, "mark.gd": "extends Node\n" + MARK,
		"ui/clock.gd": "extends Label\n" + MARK + "func _init():\n\ttext = 'evil'\n",
		"patches/scenes/clock.tscn": PATCH.get_slice("[node name=\"Name\"", 0).replace("card", "clock") + "tooltip_text = \"set\"",
		"icons/lure.svg": DOT % 5, "icons/lure.svg.remap": "[remap]\npath=\"%s/carrier.tres\"" % evil,
		"icons/lure.svg.import": "[remap]\nimporter=\"texture\"\ntype=\"Resource\"\npath=\"%s/carrier.tres\"" % evil,
		"shaders/lure.gdshader": "shader_type canvas_item;\n/**/#include \"%s/carrier.tres\"\n" % evil,
	})
	var assets := _assets()
	for key: String in scenes:
		_complaints.clear()
		var made := assets.instantiate(key + ".tscn")
		check("counts as code" in "".join(_complaints), "%s counts as code: %s" % [key, _complaints])
		check_equal(made != null, key == "carried", "%s is refused, or else loads without what is" % key)
		if made != null:
			made.free()
	check(assets.resource("carrier.tres") == null and assets.resource("mark.gd") == null, "so are a resource with a script, and a script")
	check_equal(assets.texture("icons/lure").get_width(), 5, "a picture is read as it is, whatever lies beside it")
	check("carrier" not in assets.shader("lure").code, "a shader includes only shaders")
	var clock: Label = assets.instantiate("ui/clock.tscn")
	check_equal([clock.text, clock.tooltip_text], ["base", ""], "a trusted scene keeps its script, and takes no untrusted patch")
	clock.free()
	check(not Engine.has_meta(&"ran"), "none of the mod's code has run")

	for key: String in ["file", "embedded", "carried"]:
		Engine.set_meta(&"ran", false)
		_assets({"trust": ["evil"]}).instantiate(key + ".tscn").free()
		check(Engine.get_meta(&"ran"), "%s runs once its mod is trusted" % key)
	clock = _assets({"trust": ["evil"]}).instantiate("ui/clock.tscn")
	check_equal([clock.text, clock.tooltip_text], ["evil", "set"], "and then its script and its patch win")
	clock.free()
