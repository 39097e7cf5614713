// What a scene may hold without counting as code. A script is only the plainest way to act: a connection calls any
// method, an HTTPRequest writes files, and a tag in rich text loads a resource, script and all. So this lists what is
// known only to draw or to sound, and everything else counts.
import { type Position, quote } from "../../kernel/diagnostics.ts";
import { type Document, named, sectionsOf } from "./document.ts";
import { isCall, partsOf, type Section, textOf, type Value } from "./syntax.ts";

const NODES =
  /^(Node|Node2D|Control|Canvas(Layer|Group|Modulate)|(Animated)?Sprite2D|Polygon2D|Line2D|Marker2D|Path(Follow)?2D|Parallax2D|[CG]PUParticles2D|(Point|Directional)Light2D|LightOccluder2D|BackBufferCopy|Timer|AnimationPlayer|AudioStreamPlayer(2D)?|(RichText)?Label|(Color|Texture|NinePatch|Reference)Rect|Panel|(Texture|Check)?Button|CheckBox|(Texture)?ProgressBar|[HV](Separator|Slider)|([HV]?(Box|Flow|Split)|Grid|Margin|Center|Panel|Scroll|Tab|AspectRatio)Container)$/;
const RESOURCES =
  /^(StyleBox(Flat|Line|Empty|Texture)|Theme|LabelSettings|FontVariation|SystemFont|Gradient(Texture[12]D)?|Curve(2D|Texture|XYZTexture)?|(Atlas|Canvas|Image)Texture|Image|(Noise|Placeholder)Texture2D|FastNoiseLite|SpriteFrames|Shader|(Shader|CanvasItem|ParticleProcess)Material|OccluderPolygon2D|Animation(Library)?|ButtonGroup|AudioStreamRandomizer)$/;
const ANIMATED =
  /^[^:]*:((global_)?(position|rotation|rotation_degrees|scale)|skew|size|offset|(self_)?modulate|color|visible|frame|texture|emitting|energy|value|progress(_ratio)?|visible_(ratio|characters)|volume_db|playing|(anchor|offset)_(left|right|top|bottom)|material:shader_parameter\/\w+)(:[xyrgba])?$/;

const isObject = (part: Value): boolean => isCall(part, "Object") || isCall(part, "Resource");

function activeProperty(key: string, value: Value): string | undefined {
  const is = (word: string): boolean => value.kind === "word" && value.text === word;
  if (key === "script" && !is("null")) return "a script";
  if (key === "bbcode_enabled" && !is("false")) return "BBCode, whose tags load files,";
  if (key === "resource_path" || key === "scene_file_path") return quote(key);
  const [, part] = /^tracks\/[^/]*\/(type|path)/.exec(key) ?? [];
  const allowed = part === "type" ? /^(value|bezier|audio)$/ : ANIMATED;
  // A track with no property is an audio track's, or does nothing.
  const isPassive =
    part === undefined || allowed.test(textOf(value)) || (part === "path" && !textOf(value).includes(":"));
  return isPassive ? undefined : `an animation of ${quote(textOf(value))}`;
}

function activeIn(section: Section): string | undefined {
  const { tag, heading, body } = section;
  if (tag === "connection") return "a signal's connection";
  if (heading.has("instance_placeholder")) return "a placeholder";
  const type = named(section, "type");
  const isMade = heading.has("type") && tag !== "ext_resource";
  if (isMade && !(tag === "node" ? NODES : RESOURCES).test(type)) return `the type ${quote(type)}`;
  const values = [...heading.values(), ...body.values()].flatMap((value) => partsOf(value));
  if (values.some(isObject)) return "an object written in place";
  return Array.from(body, ([key, value]) => activeProperty(key, value)).find(Boolean);
}

export interface Code {
  readonly what: string;
  readonly position: Position;
}

/** The first thing in the file itself that counts as code. */
export function codeIn(document: Document): Code | undefined {
  for (const section of [document.head, ...sectionsOf(document)]) {
    const what = activeIn(section);
    if (what !== undefined) return { what, position: section.position };
  }
  return undefined;
}
