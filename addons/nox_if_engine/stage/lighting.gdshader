// Lights the scene's picture. A mod replaces this with shaders/stage_lighting.gdshader.
shader_type canvas_item;

uniform vec2 stage_size = vec2(1280.0, 720.0);
uniform vec3 ambient = vec3(1.0);
uniform int light_count = 0;
// x and y in fractions of the picture, the radius in fractions of its width, and the influence.
uniform vec4 lights[10];
uniform vec3 light_colors[10];
// White is near.
uniform sampler2D depth_map : hint_default_black, filter_linear;

varying vec2 place;

void vertex() {
	place = VERTEX / stage_size;
}

// How much of a light gets past whatever stands nearer than this point on the way to it. Each pixel
// starts its steps a little apart, or the shadow would fall in bands.
float reach(vec2 uv, vec2 way, float jitter) {
	float depth = texture(depth_map, uv).r;
	float shadow = 0.0;
	for (int step = 1; step <= 6; step++) {
		shadow += smoothstep(0.04, 0.25, texture(depth_map, uv + way * (float(step) - jitter) / 8.0).r - depth);
	}
	return 1.0 - shadow / 7.5;
}

void fragment() {
	vec3 gathered = vec3(0.0);
	float jitter = fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715))));
	for (int index = 0; index < light_count; index++) {
		vec2 way = lights[index].xy - place;
		float away = length(way * vec2(1.0, stage_size.y / stage_size.x)) / max(lights[index].z, 0.0001);
		if (away < 1.0) {
			gathered += light_colors[index] * lights[index].w * (1.0 - away) * (1.0 - away) * reach(UV, way, jitter);
		}
	}
	COLOR.rgb = COLOR.rgb * (ambient + gathered * (1.45 - ambient)) + gathered * 0.1;
}
