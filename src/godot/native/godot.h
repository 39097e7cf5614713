// The part of Godot's C interface that the bridge uses.
#pragma once

#include <gdextension_interface.h>
#include <stdbool.h>

// Large enough for a double-precision build, so Godot's own may be smaller: never assign one. All zeros is null.
typedef struct {
  uint64_t opaque[5];
} Variant;

// All zeros is the empty string.
typedef struct {
  void *opaque;
} String;

// Interned: equal names hold the same pointer.
typedef struct {
  void *interned;
} StringName;

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

#define GODOT_FUNCTIONS(X) \
  X(array_operator_index, ArrayOperatorIndex) \
  X(array_operator_index_const, ArrayOperatorIndexConst) \
  X(classdb_construct_object2, ClassdbConstructObject2) \
  X(classdb_register_extension_class5, ClassdbRegisterExtensionClass5) \
  X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod) \
  X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass) \
  X(dictionary_operator_index, DictionaryOperatorIndex) \
  X(dictionary_operator_index_const, DictionaryOperatorIndexConst) \
  X(get_variant_from_type_constructor, GetVariantFromTypeConstructor) \
  X(object_get_instance_binding, ObjectGetInstanceBinding) \
  X(object_get_instance_from_id, ObjectGetInstanceFromId) \
  X(object_set_instance, ObjectSetInstance) \
  X(object_set_instance_binding, ObjectSetInstanceBinding) \
  X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex) \
  X(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst) \
  X(print_error, PrintError) \
  X(register_main_loop_callbacks, RegisterMainLoopCallbacks) \
  X(string_name_new_with_latin1_chars, StringNameNewWithLatin1Chars) \
  X(string_operator_index, StringOperatorIndex) \
  X(string_operator_index_const, StringOperatorIndexConst) \
  X(string_resize, StringResize) \
  X(string_to_utf32_chars, StringToUtf32Chars) \
  X(variant_call, VariantCall) \
  X(variant_construct, VariantConstruct) \
  X(variant_destroy, VariantDestroy) \
  X(variant_get_object_instance_id, VariantGetObjectInstanceId) \
  X(variant_get_ptr_builtin_method, VariantGetPtrBuiltinMethod) \
  X(variant_get_ptr_destructor, VariantGetPtrDestructor) \
  X(variant_get_type, VariantGetType) \
  X(variant_get_type_name, VariantGetTypeName) \
  X(variant_new_copy, VariantNewCopy) \
  X(variant_new_nil, VariantNewNil) \
  X(variant_stringify, VariantStringify)

typedef struct {
#define DECLARE(name, type) GDExtensionInterface##type name;
  GODOT_FUNCTIONS(DECLARE)
#undef DECLARE
  GDExtensionClassLibraryPtr library;
  GDExtensionVariantFromTypeConstructorFunc wrap[TYPE(VARIANT_MAX)];
  GDExtensionVariantGetInternalPtrFunc unwrap[TYPE(VARIANT_MAX)];
  GDExtensionPtrDestructor destroy_string, destroy_name;
  GDExtensionPtrBuiltInMethod array_size, array_resize, array_make_read_only;
  GDExtensionPtrBuiltInMethod bytes_size, bytes_resize;
  GDExtensionPtrBuiltInMethod dictionary_make_read_only;
  struct {
    StringName call, is_valid, keys, notification;
  } names;
} Godot;

extern Godot gd;

// False if this Godot lacks one of the functions.
bool godot_load(GDExtensionInterfaceGetProcAddress get, GDExtensionClassLibraryPtr library);
void godot_unload(void);

// The caller destroys the name.
StringName godot_name(const char *text);

// The value inside a Variant of that type, without copying it.
static inline void *godot_inside(const Variant *variant, GDExtensionVariantType type) {
  return gd.unwrap[type]((Variant *)variant);
}

// Makes the null `out` an empty value of that type, and returns the value inside it.
void *godot_construct(Variant *out, GDExtensionVariantType type);

int64_t godot_size(GDExtensionPtrBuiltInMethod size, void *container);
bool godot_resize(GDExtensionPtrBuiltInMethod resize, void *container, int64_t size);

// Destroys a Variant and leaves it null.
void godot_clear(Variant *variant);
