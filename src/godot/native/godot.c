#include "godot.h"

Godot gd;

typedef void (*AnyFunction)(void);
// Godot's header has no stable name for this type.
typedef GDExtensionVariantGetInternalPtrFunc (*FindGetter)(GDExtensionVariantType);

// Godot finds a built-in method by its name and the hash of its signature, as listed by --dump-extension-api.
#define RETURNS_INT 3173160232
#define TAKES_AND_RETURNS_INT 848867239
#define RETURNS_NOTHING 3218959716

static GDExtensionPtrBuiltInMethod find_method(GDExtensionVariantType type, const char *text, GDExtensionInt hash) {
  StringName name = godot_name(text);
  GDExtensionPtrBuiltInMethod method = gd.variant_get_ptr_builtin_method(type, &name, hash);
  gd.destroy_name(&name);
  return method;
}

bool godot_load(GDExtensionInterfaceGetProcAddress get, GDExtensionClassLibraryPtr library) {
#define LOAD(name, type) \
  if (!(gd.name = (GDExtensionInterface##type)(AnyFunction)get(#name))) return false;
  GODOT_FUNCTIONS(LOAD)
#undef LOAD
  FindGetter find_getter = (FindGetter)(AnyFunction)get("variant_get_ptr_internal_getter");
  if (!find_getter) return false;
  gd.library = library;
  for (int type = TYPE(BOOL); type < TYPE(VARIANT_MAX); type++) {
    gd.wrap[type] = gd.get_variant_from_type_constructor((GDExtensionVariantType)type);
    gd.unwrap[type] = find_getter((GDExtensionVariantType)type);
  }
  gd.destroy_string = gd.variant_get_ptr_destructor(TYPE(STRING));
  gd.destroy_name = gd.variant_get_ptr_destructor(TYPE(STRING_NAME));
  gd.array_size = find_method(TYPE(ARRAY), "size", RETURNS_INT);
  gd.array_resize = find_method(TYPE(ARRAY), "resize", TAKES_AND_RETURNS_INT);
  gd.array_make_read_only = find_method(TYPE(ARRAY), "make_read_only", RETURNS_NOTHING);
  gd.bytes_size = find_method(TYPE(PACKED_BYTE_ARRAY), "size", RETURNS_INT);
  gd.bytes_resize = find_method(TYPE(PACKED_BYTE_ARRAY), "resize", TAKES_AND_RETURNS_INT);
  gd.dictionary_make_read_only = find_method(TYPE(DICTIONARY), "make_read_only", RETURNS_NOTHING);
  gd.names.call = godot_name("call");
  gd.names.is_valid = godot_name("is_valid");
  gd.names.keys = godot_name("keys");
  gd.names.notification = godot_name("notification");
  return true;
}

void godot_unload(void) {
  gd.destroy_name(&gd.names.call);
  gd.destroy_name(&gd.names.is_valid);
  gd.destroy_name(&gd.names.keys);
  gd.destroy_name(&gd.names.notification);
}

StringName godot_name(const char *text) {
  StringName name;
  gd.string_name_new_with_latin1_chars(&name, text, false);
  return name;
}

void *godot_construct(Variant *out, GDExtensionVariantType type) {
  GDExtensionCallError error;
  gd.variant_construct(type, out, NULL, 0, &error);
  return godot_inside(out, type);
}

int64_t godot_size(GDExtensionPtrBuiltInMethod size, void *container) {
  int64_t result;
  size(container, NULL, &result, 0);
  return result;
}

bool godot_resize(GDExtensionPtrBuiltInMethod resize, void *container, int64_t size) {
  int64_t error;
  resize(container, (GDExtensionConstTypePtr[]){&size}, &error, 1);
  return error == 0;
}

void godot_clear(Variant *variant) {
  gd.variant_destroy(variant);
  gd.variant_new_nil(variant);
}
