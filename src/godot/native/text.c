#include "text.h"

#define REPLACEMENT 0xFFFD

static bool is_lead(uint32_t unit) { return (unit & 0xFC00) == 0xD800; }
static bool is_trail(uint32_t unit) { return (unit & 0xFC00) == 0xDC00; }

static char *append_utf8(char *end, uint32_t point) {
  if (point < 0x80) {
    *end++ = (char)point;
    return end;
  }
  static const uint8_t first_byte[] = {0, 0xC0, 0xE0, 0xF0};
  int rest = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  *end++ = (char)(first_byte[rest] | point >> 6 * rest);
  while (rest--) *end++ = (char)(0x80 | (point >> 6 * rest & 0x3F));
  return end;
}

// Godot's own UTF-8 encoder allocates, which would double the cost of passing an id.
JSValue text_to_js(JSContext *ctx, const String *text) {
  size_t length = (size_t)gd.string_to_utf32_chars(text, NULL, 0);
  if (length == 0) return JS_NewStringLen(ctx, "", 0);
  const char32_t *points = gd.string_operator_index_const(text, 0);
  char small[256];
  char *utf8 = length * 4 <= sizeof small ? small : js_malloc(ctx, length * 4);
  if (!utf8) return JS_EXCEPTION;
  char *end = utf8;
  for (size_t i = 0; i < length; i++) end = append_utf8(end, points[i]);
  JSValue result = JS_NewStringLen(ctx, utf8, (size_t)(end - utf8));
  if (utf8 != small) js_free(ctx, utf8);
  return result;
}

JSValue text_of_variant(JSContext *ctx, const Variant *variant) {
  String text = {0};
  gd.variant_stringify(variant, &text);
  JSValue result = text_to_js(ctx, &text);
  gd.destroy_string(&text);
  return result;
}

// Godot's own decoders stop at NUL, drop a leading U+FEFF and print errors.
bool text_to_godot(JSContext *ctx, JSValueConst text, Variant *out) {
  size_t length;
  const uint16_t *units = JS_ToCStringLenUTF16(ctx, &length, text);
  if (!units) return false;
  gd.wrap[TYPE(STRING)](out, &(String){0});
  String *result = godot_inside(out, TYPE(STRING));
  bool fits = length == 0 || gd.string_resize(result, (int64_t)length + 1) == 0;
  if (fits && length > 0) {
    char32_t *points = gd.string_operator_index(result, 0);
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
      uint32_t point = units[i];
      if (is_lead(point) && i + 1 < length && is_trail(units[i + 1])) {
        point = 0x10000 + ((point & 0x3FF) << 10) + (units[++i] & 0x3FFu);
      } else if (point == 0 || is_lead(point) || is_trail(point)) {
        point = REPLACEMENT;
      }
      points[count++] = point;
    }
    points[count] = 0;
    if (count < length) gd.string_resize(result, (int64_t)count + 1);
  }
  JS_FreeCStringUTF16(ctx, units);
  if (!fits) JS_ThrowOutOfMemory(ctx);
  return fits;
}
