// Look-ups go through a hash table keyed by the object's address. A WeakMap ties a token to each object, and the
// token's finalizer removes the entry before that address can be used again.
#include "frozen.h"

#include <stdlib.h>

typedef struct Entry {
  const void *address;
  struct Entry *next;
  Variant converted;
} Entry;

static Entry **buckets;
static unsigned bucket_bits;
static size_t entry_count;
static JSClassID token_class;
static JSValue tokens, set_token, is_frozen;

static Entry **bucket_of(const void *address) {
  return &buckets[(uint64_t)(uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bucket_bits)];
}

static void insert(Entry *entry) {
  Entry **bucket = bucket_of(entry->address);
  entry->next = *bucket;
  *bucket = entry;
}

static bool make_room(void) {
  size_t old_size = buckets ? (size_t)1 << bucket_bits : 0;
  if (entry_count < old_size) return true;
  unsigned bits = buckets ? bucket_bits + 1 : 8;
  Entry **old = buckets, **grown = calloc((size_t)1 << bits, sizeof *grown);
  if (!grown) return false;
  buckets = grown;
  bucket_bits = bits;
  for (size_t i = 0; i < old_size; i++) {
    for (Entry *entry = old[i], *next; entry; entry = next) {
      next = entry->next;
      insert(entry);
    }
  }
  free(old);
  return true;
}

static void forget(JSRuntime *rt, JSValueConst token) {
  Entry *entry = JS_GetOpaque(token, token_class);
  if (!entry) return;
  Entry **link = bucket_of(entry->address);
  while (*link != entry) link = &(*link)->next;
  *link = entry->next;
  gd.variant_destroy(&entry->converted);
  js_free_rt(rt, entry);
  if (--entry_count == 0) {
    free(buckets);
    buckets = NULL;
  }
}

const Variant *frozen_find(JSValueConst object) {
  if (!buckets) return NULL;
  const void *address = JS_VALUE_GET_PTR(object);
  for (const Entry *entry = *bucket_of(address); entry; entry = entry->next) {
    if (entry->address == address) return &entry->converted;
  }
  return NULL;
}

int frozen_test(JSContext *ctx, JSValueConst object) {
  if (JS_IsExtensible(ctx, object)) return 0;
  return JS_ToBool(ctx, JS_Call(ctx, is_frozen, JS_UNDEFINED, 1, &object));
}

bool frozen_remember(JSContext *ctx, JSValueConst object, const Variant *converted) {
  JSValue token = JS_NewObjectProtoClass(ctx, JS_NULL, token_class);
  if (JS_IsException(token)) return false;
  JSValue map = JS_Call(ctx, set_token, tokens, 2, (JSValueConst[]){object, token});
  Entry *entry = JS_IsException(map) ? NULL : js_malloc(ctx, sizeof *entry);
  if (entry && make_room()) {
    entry->address = JS_VALUE_GET_PTR(object);
    gd.variant_new_copy(&entry->converted, converted);
    insert(entry);
    entry_count++;
    JS_SetOpaque(token, entry);
  } else if (entry) {
    js_free(ctx, entry);
    entry = NULL;
    JS_ThrowOutOfMemory(ctx);
  }
  JS_FreeValue(ctx, map);
  JS_FreeValue(ctx, token);
  return entry != NULL;
}

#define EVALUATE(source) JS_Eval(ctx, source, sizeof source - 1, "<bridge>", JS_EVAL_TYPE_GLOBAL)

void frozen_start(JSContext *ctx) {
  JSRuntime *rt = JS_GetRuntime(ctx);
  token_class = 0;
  JS_NewClass(rt, JS_NewClassID(rt, &token_class), &(JSClassDef){.class_name = "FrozenToken", .finalizer = forget});
  tokens = EVALUATE("new WeakMap()");
  set_token = EVALUATE("WeakMap.prototype.set");
  is_frozen = EVALUATE("Object.isFrozen");
}

void frozen_stop(JSContext *ctx) {
  JS_FreeValue(ctx, is_frozen);
  JS_FreeValue(ctx, set_token);
  JS_FreeValue(ctx, tokens);
}
