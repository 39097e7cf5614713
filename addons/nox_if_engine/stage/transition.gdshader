// Covers the stage between scenes. A mod replaces this with shaders/stage_transition.gdshader.
shader_type canvas_item;

// From 0, clear, to 1, covered.
uniform float progress = 0.0;

void fragment() {
	COLOR.a *= smoothstep(0.0, 1.0, progress * 1.8 - 0.8 + length(UV - 0.5) * step(0.001, progress));
}
