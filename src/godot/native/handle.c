#include "handle.h"

#include <stdlib.h>

#include "classes.h"
#include "convert.h"
#include "method_names.h"
#include "runtime.h"

#define INLINE_ARGUMENTS 8

typedef struct Handle {
  JSValue target;
  struct Handle *previous, *next;
  bool emptied; // The runtime stopped first.
} Handle;

static StringName class_name;
static Handle living = {.previous = &living, .next = &living};

static JSValue refuse_method(JSContext *ctx, JSAtom method) {
  const char *name = JS_AtomToCString(ctx, method);
  if (name) JS_ThrowTypeError(ctx, "the object has no method \"%s\"", name);
  JS_FreeCString(ctx, name);
  return JS_EXCEPTION;
}

static JSValue apply(JSContext *ctx, JSValueConst function, JSValueConst self, const GDExtensionConstVariantPtr *args,
                     int count) {
  JSValue few[INLINE_ARGUMENTS];
  JSValue *values = count <= INLINE_ARGUMENTS ? few : js_malloc(ctx, (size_t)count * sizeof *values);
  if (!values) return JS_EXCEPTION;
  int converted = 0;
  while (converted < count && !JS_IsException(values[converted] = to_js(ctx, args[converted]))) converted++;
  JSValue result = converted == count ? JS_Call(ctx, function, self, count, values) : JS_EXCEPTION;
  while (converted > 0) JS_FreeValue(ctx, values[--converted]);
  if (values != few) js_free(ctx, values);
  return result;
}

static JSValue call_method(JSContext *ctx, JSValueConst self, const GDExtensionConstVariantPtr *args, int count) {
  JSAtom method = method_names_atom(ctx, args[0]);
  if (method == JS_ATOM_NULL) return JS_EXCEPTION;
  JSValue function = JS_GetProperty(ctx, self, method), result = JS_EXCEPTION;
  if (JS_IsFunction(ctx, function)) result = apply(ctx, function, self, args + 1, count - 1);
  else if (!JS_IsException(function)) result = refuse_method(ctx, method);
  JS_FreeValue(ctx, function);
  JS_FreeAtom(ctx, method);
  return result;
}

// invoke(method: StringName, ...args) -> Variant
static void invoke(void *data, void *instance, const GDExtensionConstVariantPtr *args, GDExtensionInt count, void *out,
                   GDExtensionCallError *error) {
  (void)data;
  bool named_by_string = count > 0 && gd.variant_get_type(args[0]) == TYPE(STRING);
  if (!named_by_string && !class_expect(args, count, 0, TYPE(STRING_NAME), error)) return;
  const Handle *handle = instance;
  if (handle->emptied) return;
  JSContext *ctx = runtime_enter();
  // A callback may free the handle in the middle of the call.
  JSValue self = JS_DupValue(ctx, handle->target);
  JSValue result = call_method(ctx, self, args, (int)count);
  JS_FreeValue(ctx, self);
  runtime_return(ctx, result, out);
}

static void empty(JSContext *ctx, Handle *handle) {
  handle->previous->next = handle->next;
  handle->next->previous = handle->previous;
  handle->emptied = true;
  JS_FreeValue(ctx, handle->target);
  handle->target = JS_NULL;
}

static void destroy(void *data, void *instance) {
  (void)data;
  Handle *handle = instance;
  if (!handle->emptied) {
    empty(runtime_enter(), handle);
    runtime_leave();
  }
  free(handle);
}

bool handle_create(JSContext *ctx, JSValueConst target, Variant *out) {
  static const GDExtensionInstanceBindingCallbacks no_callbacks;
  Handle *handle = malloc(sizeof *handle);
  if (!handle) return false;
  *handle = (Handle){.target = JS_DupValue(ctx, target), .previous = &living, .next = living.next};
  handle->next->previous = handle;
  living.next = handle;
  GDExtensionObjectPtr object = class_construct(&class_name, handle);
  gd.object_set_instance_binding(object, gd.library, handle, &no_callbacks);
  class_adopt(object, out);
  return true;
}

const JSValue *handle_target(GDExtensionObjectPtr object) {
  const Handle *handle = gd.object_get_instance_binding(object, gd.library, NULL);
  return handle ? &handle->target : NULL;
}

void handle_stop(JSContext *ctx) {
  while (living.next != &living) empty(ctx, living.next);
}

void handle_register(void) {
  class_name = godot_name("IFQuickJSHandle");
  class_register(&class_name, NULL, destroy);
  class_add_method(&class_name, "invoke", invoke);
}

void handle_unregister(void) {
  gd.classdb_unregister_extension_class(gd.library, &class_name);
  gd.destroy_name(&class_name);
}
