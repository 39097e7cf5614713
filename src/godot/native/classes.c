#include "classes.h"

#define PROPERTY_USAGE_NIL_IS_VARIANT (1 << 17)
#define NOTIFICATION_POSTINITIALIZE 0

void class_register(const StringName *name, GDExtensionClassCreateInstance2 create,
                    GDExtensionClassFreeInstance destroy) {
  StringName parent = godot_name("RefCounted");
  GDExtensionClassCreationInfo5 info = {
      .is_abstract = create == NULL,
      .is_exposed = true,
      .create_instance_func = create,
      .free_instance_func = destroy,
  };
  gd.classdb_register_extension_class5(gd.library, name, &parent, &info);
  gd.destroy_name(&parent);
}

void class_add_method(const StringName *class_name, const char *name, GDExtensionClassMethodCall call) {
  StringName method = godot_name(name), no_name = {0};
  GDExtensionPropertyInfo returned = {
      .name = &no_name,
      .class_name = &no_name,
      .hint_string = &(String){0},
      .usage = PROPERTY_USAGE_NIL_IS_VARIANT,
  };
  GDExtensionClassMethodInfo info = {
      .name = &method,
      .call_func = call,
      .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
      .has_return_value = true,
      .return_value_info = &returned,
  };
  gd.classdb_register_extension_class_method(gd.library, class_name, &info);
  gd.destroy_name(&method);
}

GDExtensionObjectPtr class_construct(const StringName *name, void *instance) {
  StringName parent = godot_name("RefCounted");
  GDExtensionObjectPtr object = gd.classdb_construct_object2(&parent);
  gd.destroy_name(&parent);
  gd.object_set_instance(object, name, instance);
  return object;
}

void class_adopt(GDExtensionObjectPtr object, Variant *out) {
  Variant what, ignored;
  GDExtensionCallError error;
  gd.wrap[TYPE(OBJECT)](out, &object);
  gd.wrap[TYPE(INT)](&what, &(int64_t){NOTIFICATION_POSTINITIALIZE});
  gd.variant_call(out, &gd.names.notification, (GDExtensionConstVariantPtr[]){&what}, 1, &ignored, &error);
}

bool class_expect(const GDExtensionConstVariantPtr *args, GDExtensionInt count, int index, GDExtensionVariantType type,
                  GDExtensionCallError *error) {
  if (index < count && gd.variant_get_type(args[index]) == type) return true;
  *error = index < count ? (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, index, (int32_t)type}
                         : (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, index + 1};
  return false;
}
