#include "runtime.h"

#include <stdlib.h>

#include "callable.h"
#include "convert.h"
#include "frozen.h"
#include "handle.h"
#include "lock.h"
#include "method_names.h"
#include "text.h"

// How much of the calling thread's stack JavaScript may use. Apple gives secondary threads only 512 kB.
#ifdef __APPLE__
#define STACK_BYTES (320 * 1024)
#else
#define STACK_BYTES (1024 * 1024)
#endif
// Lent on top of that while an error is described, since the error may be that the stack is full.
#define SPARE_STACK_BYTES (48 * 1024)
// Reference counts free nearly everything at once. The collector of cycles walks the whole heap, which would drop a
// frame, so it waits for runtime_collect() unless the heap grows this much beyond the point at which it was due.
#define COLLECTOR_SLACK_BYTES ((size_t)256 << 20)
#define FIRST_COLLECTION_BYTES ((size_t)16 << 20)

static JSRuntime *runtime;
static JSContext *context;
static int nesting;
static bool winding_down;
static Variant error_handler;
static JSValue describer;
static size_t collection_due;

static void postpone_collection(size_t due) {
  collection_due = due;
  JS_SetGCThreshold(runtime, due + COLLECTOR_SLACK_BYTES);
}

static void start(void) {
  runtime = JS_NewRuntime();
  context = runtime ? JS_NewContext(runtime) : NULL;
  if (!context) abort(); // Out of memory, which Godot does not survive either.
  JS_SetMaxStackSize(runtime, STACK_BYTES);
  postpone_collection(FIRST_COLLECTION_BYTES);
  static const char source[] = "e => e instanceof Error ? `${e}\\n${e.stack}`.trimEnd() : String(e)";
  describer = JS_Eval(context, source, sizeof source - 1, "<bridge>", JS_EVAL_TYPE_GLOBAL);
  callable_start(context);
  frozen_start(context);
  to_godot_start(context);
}

// "Name: message", then the stack.
static void describe(JSContext *ctx, JSValueConst error, Variant *out) {
  JSValue text = JS_Call(ctx, describer, JS_UNDEFINED, 1, &error);
  if (!JS_IsString(text)) {
    JS_FreeValue(ctx, text);
    text = JS_NewString(ctx, "JavaScript threw a value that cannot be shown");
  }
  text_to_godot(ctx, text, out);
  JS_FreeValue(ctx, JS_GetException(ctx));
  JS_FreeValue(ctx, text);
}

static void report_exception(JSContext *ctx) {
  Variant message = {0}, ignored;
  JSValue error = JS_GetException(ctx);
  JS_SetMaxStackSize(runtime, STACK_BYTES + SPARE_STACK_BYTES);
  describe(ctx, error, &message);
  JS_SetMaxStackSize(runtime, STACK_BYTES);
  JS_FreeValue(ctx, error);

  GDExtensionCallError outcome;
  gd.variant_call(&error_handler, &gd.names.call, (GDExtensionConstVariantPtr[]){&message}, 1, &ignored, &outcome);
  if (outcome.error != GDEXTENSION_CALL_OK) {
    gd.print_error("JavaScript failed, and no error handler could be called.", __func__, __FILE__, __LINE__, false);
  }
  gd.variant_destroy(&ignored);
  gd.variant_destroy(&message);
}

JSContext *runtime_enter(void) {
  lock_acquire();
  if (!context) start();
  // The outermost call may come from any thread, at any depth of its stack.
  if (nesting++ == 0) JS_UpdateStackTop(runtime);
  return context;
}

void runtime_leave(void) {
  if (nesting == 1) {
    JSContext *ctx;
    while (JS_IsJobPending(runtime)) {
      if (JS_ExecutePendingJob(runtime, &ctx) < 0) report_exception(ctx);
    }
    if (winding_down) callable_revoke_all();
  }
  callable_release_collected();
  nesting--;
  lock_release();
}

void runtime_return(JSContext *ctx, JSValue result, Variant *out) {
  if (JS_IsException(result) || !to_godot(ctx, result, out)) report_exception(ctx);
  JS_FreeValue(ctx, result);
  runtime_leave();
}

void runtime_collect(void) {
  JSContext *ctx = runtime_enter();
  // QuickJS looks at its threshold whenever it makes an object, and sets the next one if it collects.
  JS_SetGCThreshold(runtime, collection_due);
  JS_FreeValue(ctx, JS_NewObject(ctx));
  postpone_collection(JS_GetGCThreshold(runtime));
  runtime_leave();
}

void runtime_set_error_handler(const Variant *handler) {
  lock_acquire();
  godot_clear(&error_handler);
  gd.variant_new_copy(&error_handler, handler);
  lock_release();
}

void runtime_wind_down(void) {
  lock_acquire();
  winding_down = true;
  if (context) {
    runtime_enter();
    runtime_leave();
  }
  lock_release();
}

void runtime_stop(void) {
  godot_clear(&error_handler);
  if (!context) return;
  handle_stop(context);
  method_names_stop(context);
  to_godot_stop(context);
  frozen_stop(context);
  JS_FreeValue(context, describer);
  JS_FreeContext(context);
  JS_FreeRuntime(runtime);
  context = NULL;
  callable_release_collected();
}
