#include "scripts.h"

#include "classes.h"
#include "convert.h"
#include "runtime.h"

static StringName class_name;

// Both arguments are Strings: the source, and the file name that stacks show.
static JSValue parse(JSContext *ctx, const GDExtensionConstVariantPtr *args, int flags) {
  JSValue source = to_js(ctx, args[0]), name = to_js(ctx, args[1]), result = JS_EXCEPTION;
  size_t length;
  const char *source_utf8 = JS_ToCStringLen(ctx, &length, source), *name_utf8 = JS_ToCString(ctx, name);
  if (source_utf8 && name_utf8) result = JS_Eval(ctx, source_utf8, length, name_utf8, JS_EVAL_TYPE_GLOBAL | flags);
  JS_FreeCString(ctx, source_utf8);
  JS_FreeCString(ctx, name_utf8);
  JS_FreeValue(ctx, source);
  JS_FreeValue(ctx, name);
  return result;
}

static bool expect_script(const GDExtensionConstVariantPtr *args, GDExtensionInt count, GDExtensionCallError *error) {
  return class_expect(args, count, 0, TYPE(STRING), error) && class_expect(args, count, 1, TYPE(STRING), error);
}

// evaluate(source: String, name: String) -> Variant
static void evaluate(void *data, void *instance, const GDExtensionConstVariantPtr *args, GDExtensionInt count,
                     void *out, GDExtensionCallError *error) {
  (void)data, (void)instance;
  if (!expect_script(args, count, error)) return;
  JSContext *ctx = runtime_enter();
  runtime_return(ctx, parse(ctx, args, 0), out);
}

// compile(source: String, name: String) -> PackedByteArray
static void compile(void *data, void *instance, const GDExtensionConstVariantPtr *args, GDExtensionInt count, void *out,
                    GDExtensionCallError *error) {
  (void)data, (void)instance;
  if (!expect_script(args, count, error)) return;
  JSContext *ctx = runtime_enter();
  JSValue script = parse(ctx, args, JS_EVAL_FLAG_COMPILE_ONLY);
  size_t size;
  int flags = JS_WRITE_OBJ_BYTECODE | JS_WRITE_OBJ_STRIP_SOURCE;
  uint8_t *bytecode = JS_IsException(script) ? NULL : JS_WriteObject(ctx, &size, script, flags);
  JSValue result = bytecode ? JS_NewUint8ArrayCopy(ctx, bytecode, size) : JS_EXCEPTION;
  js_free(ctx, bytecode);
  JS_FreeValue(ctx, script);
  runtime_return(ctx, result, out);
}

// run(bytecode: PackedByteArray) -> Variant. QuickJS trusts bytecode: it must come from this build's compile().
static void run(void *data, void *instance, const GDExtensionConstVariantPtr *args, GDExtensionInt count, void *out,
                GDExtensionCallError *error) {
  (void)data, (void)instance;
  if (!class_expect(args, count, 0, TYPE(PACKED_BYTE_ARRAY), error)) return;
  void *bytes = godot_inside(args[0], TYPE(PACKED_BYTE_ARRAY));
  size_t size = (size_t)godot_size(gd.bytes_size, bytes);
  JSContext *ctx = runtime_enter();
  const uint8_t *bytecode = size ? gd.packed_byte_array_operator_index_const(bytes, 0) : (const uint8_t *)"";
  JSValue script = JS_ReadObject(ctx, bytecode, size, JS_READ_OBJ_BYTECODE);
  runtime_return(ctx, JS_IsException(script) ? script : JS_EvalFunction(ctx, script), out);
}

// set_error_handler(handler: Callable)
static void set_error_handler(void *data, void *instance, const GDExtensionConstVariantPtr *args, GDExtensionInt count,
                              void *out, GDExtensionCallError *error) {
  (void)data, (void)instance, (void)out;
  if (class_expect(args, count, 0, TYPE(CALLABLE), error)) runtime_set_error_handler(args[0]);
}

// collect()
static void collect(void *data, void *instance, const GDExtensionConstVariantPtr *args, GDExtensionInt count, void *out,
                    GDExtensionCallError *error) {
  (void)data, (void)instance, (void)args, (void)count, (void)out, (void)error;
  runtime_collect();
}

// Instances have no state, but Godot wants a pointer for each.
static GDExtensionObjectPtr create(void *data, GDExtensionBool notify) {
  (void)data, (void)notify;
  return class_construct(&class_name, &class_name);
}

static void destroy(void *data, void *instance) { (void)data, (void)instance; }

void scripts_register(void) {
  class_name = godot_name("IFQuickJS");
  class_register(&class_name, create, destroy);
  class_add_method(&class_name, "evaluate", evaluate);
  class_add_method(&class_name, "compile", compile);
  class_add_method(&class_name, "run", run);
  class_add_method(&class_name, "collect", collect);
  class_add_method(&class_name, "set_error_handler", set_error_handler);
}

void scripts_unregister(void) {
  gd.classdb_unregister_extension_class(gd.library, &class_name);
  gd.destroy_name(&class_name);
}
