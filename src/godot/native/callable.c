#include "callable.h"

#include <stdlib.h>

#include "convert.h"

typedef struct Held {
  Variant callable;
  JSValue function; // Not counted as a reference: the function owns this.
  struct Held *previous, *next;
} Held;

static JSClassID function_class;
static Held living = {.previous = &living, .next = &living};
static Held *collected;

// A release build of Godot calls a freed object without checking.
static bool is_valid(Held *held) {
  Variant valid;
  GDExtensionCallError error;
  gd.variant_call(&held->callable, &gd.names.is_valid, NULL, 0, &valid, &error);
  return *(bool *)godot_inside(&valid, TYPE(BOOL));
}

static JSValue call(JSContext *ctx, JSValueConst function, JSValueConst self, int argc, JSValueConst *argv, int flags) {
  (void)self, (void)flags;
  size_t count = (size_t)argc, converted = 0;
  Variant *values = js_mallocz(ctx, (count + 1) * (sizeof(Variant) + sizeof(GDExtensionConstVariantPtr)));
  if (!values) return JS_EXCEPTION;
  GDExtensionConstVariantPtr *args = (GDExtensionConstVariantPtr *)(values + count);
  for (; converted < count && to_godot(ctx, argv[converted], &values[converted]); converted++) {
    args[converted] = &values[converted];
  }

  Held *held = JS_GetOpaque(function, function_class);
  Variant returned = {0};
  JSValue result = JS_EXCEPTION;
  if (converted == count) {
    GDExtensionCallError error = {.error = GDEXTENSION_CALL_ERROR_INSTANCE_IS_NULL};
    if (held && is_valid(held)) gd.variant_call(&held->callable, &gd.names.call, args, argc, &returned, &error);
    if (error.error == GDEXTENSION_CALL_OK) result = to_js(ctx, &returned);
    else JS_ThrowTypeError(ctx, "the Callable is no longer valid, or does not take these arguments");
  }

  // Destroying these can run GDScript, and so JavaScript, which must not find an exception pending.
  JSValue thrown = JS_IsException(result) ? JS_GetException(ctx) : JS_UNDEFINED;
  gd.variant_destroy(&returned);
  while (converted > 0) gd.variant_destroy(&values[--converted]);
  js_free(ctx, values);
  return JS_IsException(result) ? JS_Throw(ctx, thrown) : result;
}

static void collect(Held *held) {
  held->previous->next = held->next;
  held->next->previous = held->previous;
  held->next = collected;
  collected = held;
}

static void finalize(JSRuntime *rt, JSValueConst function) {
  (void)rt;
  Held *held = JS_GetOpaque(function, function_class);
  if (held) collect(held);
}

void callable_revoke_all(void) {
  while (living.next != &living) {
    JS_SetOpaque(living.next->function, NULL);
    collect(living.next);
  }
}

JSValue callable_to_js(JSContext *ctx, const Variant *callable) {
  JSValue function = JS_NewObjectClass(ctx, function_class);
  if (JS_IsException(function)) return function;
  Held *held = malloc(sizeof *held);
  if (!held) {
    JS_FreeValue(ctx, function);
    return JS_ThrowOutOfMemory(ctx);
  }
  *held = (Held){.function = function, .previous = &living, .next = living.next};
  held->next->previous = held;
  living.next = held;
  gd.variant_new_copy(&held->callable, callable);
  JS_SetOpaque(function, held);
  return function;
}

const Variant *callable_inside(JSValueConst value) {
  const Held *held = JS_GetOpaque(value, function_class);
  return held ? &held->callable : NULL;
}

void callable_release_collected(void) {
  // Each destruction can collect more and come back here; the outermost loop takes them all, without recursion.
  static bool releasing;
  if (releasing) return;
  releasing = true;
  while (collected) {
    Held *held = collected;
    collected = held->next;
    gd.variant_destroy(&held->callable);
    free(held);
  }
  releasing = false;
}

void callable_start(JSContext *ctx) {
  JSRuntime *rt = JS_GetRuntime(ctx);
  function_class = 0;
  JS_NewClassID(rt, &function_class);
  JS_NewClass(rt, function_class, &(JSClassDef){.class_name = "Callable", .finalizer = finalize, .call = call});
  JS_SetClassProto(ctx, function_class, JS_GetFunctionProto(ctx));
}
