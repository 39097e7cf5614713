#include "callable.h"
#include "convert.h"
#include "handle.h"
#include "text.h"

#define MAX_SAFE_INTEGER ((INT64_C(1) << 53) - 1)

static JSValue convert(JSContext *ctx, const Variant *value, int depth);

static JSValue refuse(JSContext *ctx, GDExtensionVariantType type, const char *role) {
  String name;
  gd.variant_get_type_name(type, &name);
  JSValue text = text_to_js(ctx, &name);
  gd.destroy_string(&name);
  const char *utf8 = JS_ToCString(ctx, text);
  if (utf8) JS_ThrowTypeError(ctx, "a Godot %s cannot be a JavaScript %s", utf8, role);
  JS_FreeCString(ctx, utf8);
  JS_FreeValue(ctx, text);
  return JS_EXCEPTION;
}

static JSValue from_array(JSContext *ctx, const Variant *value, int depth) {
  void *array = godot_inside(value, TYPE(ARRAY));
  int64_t size = godot_size(gd.array_size, array);
  JSValue result = JS_NewArray(ctx);
  for (int64_t i = 0; i < size && !JS_IsException(result); i++) {
    JSValue item = convert(ctx, gd.array_operator_index_const(array, i), depth + 1);
    if (JS_IsException(item) || JS_DefinePropertyValueUint32(ctx, result, (uint32_t)i, item, JS_PROP_C_W_E) < 0) {
      JS_FreeValue(ctx, result);
      result = JS_EXCEPTION;
    }
  }
  return result;
}

static JSValue from_packed_array(JSContext *ctx, const Variant *value, int depth) {
  Variant array;
  GDExtensionCallError error;
  gd.variant_construct(TYPE(ARRAY), &array, (GDExtensionConstVariantPtr[]){value}, 1, &error);
  JSValue result = convert(ctx, &array, depth);
  gd.variant_destroy(&array);
  return result;
}

static JSValue from_bytes(JSContext *ctx, const Variant *value) {
  void *bytes = godot_inside(value, TYPE(PACKED_BYTE_ARRAY));
  size_t size = (size_t)godot_size(gd.bytes_size, bytes);
  return JS_NewUint8ArrayCopy(ctx, size ? gd.packed_byte_array_operator_index_const(bytes, 0) : NULL, size);
}

// Defining the property, rather than setting it, makes "__proto__" an ordinary key.
static bool add_entry(JSContext *ctx, JSValueConst object, const Variant *key, const Variant *value, int depth) {
  GDExtensionVariantType type = gd.variant_get_type(key);
  bool usable = type == TYPE(STRING) || type == TYPE(STRING_NAME) || type == TYPE(INT);
  JSValue name = usable ? convert(ctx, key, depth) : refuse(ctx, type, "key");
  JSAtom atom = JS_IsException(name) ? JS_ATOM_NULL : JS_ValueToAtom(ctx, name);
  JS_FreeValue(ctx, name);
  if (atom == JS_ATOM_NULL) return false;
  JSValue item = convert(ctx, value, depth + 1);
  bool added = !JS_IsException(item) && JS_DefinePropertyValue(ctx, object, atom, item, JS_PROP_C_W_E) >= 0;
  JS_FreeAtom(ctx, atom);
  return added;
}

static JSValue from_dictionary(JSContext *ctx, const Variant *value, int depth) {
  void *dictionary = godot_inside(value, TYPE(DICTIONARY));
  Variant key_list;
  GDExtensionCallError error;
  gd.variant_call((Variant *)value, &gd.names.keys, NULL, 0, &key_list, &error);
  void *keys = godot_inside(&key_list, TYPE(ARRAY));
  int64_t size = godot_size(gd.array_size, keys);
  JSValue result = JS_NewObject(ctx);
  for (int64_t i = 0; i < size && !JS_IsException(result); i++) {
    const Variant *key = gd.array_operator_index_const(keys, i);
    if (!add_entry(ctx, result, key, gd.dictionary_operator_index_const(dictionary, key), depth)) {
      JS_FreeValue(ctx, result);
      result = JS_EXCEPTION;
    }
  }
  gd.variant_destroy(&key_list);
  return result;
}

static JSValue from_object(JSContext *ctx, const Variant *value) {
  GDExtensionObjectPtr object = gd.object_get_instance_from_id(gd.variant_get_object_instance_id(value));
  if (!object) return JS_NULL;
  const JSValue *target = handle_target(object);
  return target ? JS_DupValue(ctx, *target) : refuse(ctx, TYPE(OBJECT), "value");
}

static JSValue convert(JSContext *ctx, const Variant *value, int depth) {
  if (depth > MAX_DEPTH) return JS_ThrowRangeError(ctx, TOO_DEEP, MAX_DEPTH);
  GDExtensionVariantType type = gd.variant_get_type(value);
  switch (type) {
    case TYPE(NIL): return JS_NULL;
    case TYPE(BOOL): return JS_NewBool(ctx, *(bool *)godot_inside(value, type));
    case TYPE(INT): {
      int64_t whole = *(int64_t *)godot_inside(value, type);
      bool safe = whole >= -MAX_SAFE_INTEGER && whole <= MAX_SAFE_INTEGER;
      return safe ? JS_NewInt64(ctx, whole) : JS_NewBigInt64(ctx, whole);
    }
    case TYPE(FLOAT): return JS_NewNumber(ctx, *(double *)godot_inside(value, type));
    case TYPE(STRING): return text_to_js(ctx, godot_inside(value, type));
    case TYPE(STRING_NAME): return text_of_variant(ctx, value);
    case TYPE(OBJECT): return from_object(ctx, value);
    case TYPE(CALLABLE): return callable_to_js(ctx, value);
    case TYPE(DICTIONARY): return from_dictionary(ctx, value, depth);
    case TYPE(ARRAY): return from_array(ctx, value, depth);
    case TYPE(PACKED_BYTE_ARRAY): return from_bytes(ctx, value);
    case TYPE(PACKED_INT32_ARRAY):
    case TYPE(PACKED_INT64_ARRAY):
    case TYPE(PACKED_FLOAT32_ARRAY):
    case TYPE(PACKED_FLOAT64_ARRAY):
    case TYPE(PACKED_STRING_ARRAY): return from_packed_array(ctx, value, depth);
    default: return refuse(ctx, type, "value");
  }
}

JSValue to_js(JSContext *ctx, const Variant *value) { return convert(ctx, value, 0); }
