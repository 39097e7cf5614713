#include <string.h>

#include "callable.h"
#include "convert.h"
#include "frozen.h"
#include "handle.h"
#include "text.h"

// In order, so that a container is no better than the worst thing in it.
typedef enum {
  FAILED,
  FRESH,     // Mutable, or it keeps a JavaScript or Godot object alive: each caller gets its own.
  SHAREABLE, // Immutable data throughout.
} Outcome;

static JSValue object_prototype;
static JSClassID object_class;

static Outcome convert(JSContext *ctx, JSValueConst value, Variant *out, int depth);

static Outcome worst(Outcome a, Outcome b) { return a < b ? a : b; }

static Outcome out_of_memory(JSContext *ctx) {
  JS_ThrowOutOfMemory(ctx);
  return FAILED;
}

static Outcome from_int(int64_t whole, Variant *out) {
  gd.wrap[TYPE(INT)](out, &whole);
  return SHAREABLE;
}

static Outcome from_number(double number, Variant *out) {
  if (number >= -0x1p63 && number < 0x1p63 && (double)(int64_t)number == number) return from_int((int64_t)number, out);
  gd.wrap[TYPE(FLOAT)](out, &number);
  return SHAREABLE;
}

static Outcome from_bigint(JSContext *ctx, JSValueConst value, Variant *out) {
  int64_t whole;
  if (JS_ToBigInt64(ctx, &whole, value) < 0) return FAILED;
  JSValue wrapped = JS_NewBigInt64(ctx, whole);
  bool fits = JS_IsStrictEqual(ctx, value, wrapped);
  JS_FreeValue(ctx, wrapped);
  if (fits) return from_int(whole, out);
  JS_ThrowRangeError(ctx, "the BigInt does not fit in a Godot int");
  return FAILED;
}

static Outcome from_bytes(JSContext *ctx, JSValueConst value, Variant *out) {
  size_t size;
  const uint8_t *data = JS_GetUint8Array(ctx, &size, value);
  if (!data) return FAILED;
  void *bytes = godot_construct(out, TYPE(PACKED_BYTE_ARRAY));
  if (!godot_resize(gd.bytes_resize, bytes, (int64_t)size)) return out_of_memory(ctx);
  if (size > 0) memcpy(gd.packed_byte_array_operator_index(bytes, 0), data, size);
  return FRESH;
}

static Outcome from_array(JSContext *ctx, JSValueConst value, Variant *out, int depth) {
  int64_t length;
  if (JS_GetLength(ctx, value, &length) < 0) return FAILED;
  void *array = godot_construct(out, TYPE(ARRAY));
  if (length > INT32_MAX || !godot_resize(gd.array_resize, array, length)) return out_of_memory(ctx);
  Outcome outcome = SHAREABLE;
  for (int64_t i = 0; i < length && outcome != FAILED; i++) {
    JSValue item = JS_GetPropertyInt64(ctx, value, i);
    outcome = worst(outcome, convert(ctx, item, gd.array_operator_index(array, i), depth + 1));
    JS_FreeValue(ctx, item);
  }
  return outcome;
}

static Outcome add_entry(JSContext *ctx, void *dictionary, JSAtom atom, JSValueConst item, int depth) {
  if (JS_IsException(item)) return FAILED;
  Variant key = {0};
  JSValue name = JS_AtomToString(ctx, atom);
  Outcome outcome = convert(ctx, name, &key, depth);
  if (outcome != FAILED) {
    Variant *slot = gd.dictionary_operator_index(dictionary, &key);
    godot_clear(slot); // Two keys become one if they differ only in characters that Godot cannot hold.
    outcome = convert(ctx, item, slot, depth + 1);
  }
  gd.variant_destroy(&key);
  JS_FreeValue(ctx, name);
  return outcome;
}

static Outcome from_plain_object(JSContext *ctx, JSValueConst value, Variant *out, int depth) {
  JSPropertyEnum *keys;
  uint32_t count;
  if (JS_GetOwnPropertyNames(ctx, &keys, &count, value, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) < 0) return FAILED;
  void *dictionary = godot_construct(out, TYPE(DICTIONARY));
  Outcome outcome = SHAREABLE;
  for (uint32_t i = 0; i < count && outcome != FAILED; i++) {
    JSValue item = JS_GetProperty(ctx, value, keys[i].atom);
    if (!JS_IsUndefined(item)) outcome = worst(outcome, add_entry(ctx, dictionary, keys[i].atom, item, depth));
    JS_FreeValue(ctx, item);
  }
  JS_FreePropertyEnum(ctx, keys, count);
  return outcome;
}

static bool is_plain(JSContext *ctx, JSValueConst value) {
  if (JS_GetClassID(value) != object_class) return false;
  JSValue prototype = JS_GetPrototype(ctx, value);
  bool plain = JS_IsNull(prototype) || JS_VALUE_GET_PTR(prototype) == JS_VALUE_GET_PTR(object_prototype);
  JS_FreeValue(ctx, prototype);
  return plain;
}

static Outcome from_instance(JSContext *ctx, JSValueConst value, Variant *out) {
  if (JS_GetTypedArrayType(value) == JS_TYPED_ARRAY_UINT8) return from_bytes(ctx, value, out);
  const Variant *callable = callable_inside(value);
  if (callable) gd.variant_new_copy(out, callable);
  else if (!handle_create(ctx, value, out)) return out_of_memory(ctx);
  return FRESH;
}

static Outcome from_object(JSContext *ctx, JSValueConst value, Variant *out, int depth) {
  const Variant *known = frozen_find(value);
  if (known) {
    gd.variant_new_copy(out, known);
    return SHAREABLE;
  }
  bool is_array = JS_IsArray(value);
  if (!is_array && !is_plain(ctx, value)) return from_instance(ctx, value, out);
  Outcome outcome = is_array ? from_array(ctx, value, out, depth) : from_plain_object(ctx, value, out, depth);
  if (outcome == FAILED) return FAILED;
  int frozen = frozen_test(ctx, value);
  if (frozen <= 0) return frozen < 0 ? FAILED : FRESH;
  if (is_array) gd.array_make_read_only(godot_inside(out, TYPE(ARRAY)), NULL, NULL, 0);
  else gd.dictionary_make_read_only(godot_inside(out, TYPE(DICTIONARY)), NULL, NULL, 0);
  return outcome == SHAREABLE && !frozen_remember(ctx, value, out) ? FAILED : outcome;
}

static Outcome convert(JSContext *ctx, JSValueConst value, Variant *out, int depth) {
  if (depth > MAX_DEPTH) {
    JS_ThrowRangeError(ctx, TOO_DEEP, MAX_DEPTH);
    return FAILED;
  }
  if (JS_IsObject(value)) return from_object(ctx, value, out, depth);
  if (JS_IsString(value)) return text_to_godot(ctx, value, out) ? SHAREABLE : FAILED;
  if (JS_VALUE_GET_TAG(value) == JS_TAG_INT) return from_int(JS_VALUE_GET_INT(value), out);
  if (JS_IsNumber(value)) return from_number(JS_VALUE_GET_FLOAT64(value), out);
  if (JS_IsNull(value) || JS_IsUndefined(value)) return SHAREABLE;
  if (JS_IsBool(value)) {
    gd.wrap[TYPE(BOOL)](out, &(GDExtensionBool){JS_VALUE_GET_BOOL(value) != 0});
    return SHAREABLE;
  }
  if (JS_IsBigInt(value)) return from_bigint(ctx, value, out);
  if (!JS_IsException(value)) JS_ThrowTypeError(ctx, "a symbol cannot be a Godot value");
  return FAILED;
}

bool to_godot(JSContext *ctx, JSValueConst value, Variant *out) {
  if (convert(ctx, value, out, 0) != FAILED) return true;
  // Dropping a half-made value can run GDScript, and so JavaScript, which must not find an exception pending.
  JSValue error = JS_GetException(ctx);
  godot_clear(out);
  JS_Throw(ctx, error);
  return false;
}

void to_godot_start(JSContext *ctx) {
  JSValue object = JS_NewObject(ctx);
  object_class = JS_GetClassID(object);
  object_prototype = JS_GetPrototype(ctx, object);
  JS_FreeValue(ctx, object);
}

void to_godot_stop(JSContext *ctx) { JS_FreeValue(ctx, object_prototype); }
