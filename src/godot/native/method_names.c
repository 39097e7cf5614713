#include "method_names.h"

#include "text.h"

#define SLOT_BITS 10

// Holding the StringName keeps its address from being given to another name.
typedef struct {
  const void *interned;
  JSAtom atom;
  Variant name;
} Slot;

static Slot slots[1 << SLOT_BITS];

static JSAtom new_atom(JSContext *ctx, const Variant *name) {
  JSValue text = text_of_variant(ctx, name);
  JSAtom atom = JS_IsException(text) ? JS_ATOM_NULL : JS_ValueToAtom(ctx, text);
  JS_FreeValue(ctx, text);
  return atom;
}

static void empty(JSContext *ctx, Slot *slot) {
  JS_FreeAtom(ctx, slot->atom);
  gd.variant_destroy(&slot->name);
  *slot = (Slot){0};
}

JSAtom method_names_atom(JSContext *ctx, const Variant *name) {
  if (gd.variant_get_type(name) != TYPE(STRING_NAME)) return new_atom(ctx, name);
  const void *interned = ((const StringName *)godot_inside(name, TYPE(STRING_NAME)))->interned;
  Slot *slot = &slots[(uint64_t)(uintptr_t)interned * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SLOT_BITS)];
  if (slot->interned != interned || slot->atom == JS_ATOM_NULL) {
    empty(ctx, slot);
    slot->interned = interned;
    slot->atom = new_atom(ctx, name);
    gd.variant_new_copy(&slot->name, name);
  }
  return JS_DupAtom(ctx, slot->atom);
}

void method_names_stop(JSContext *ctx) {
  for (size_t i = 0; i < sizeof slots / sizeof *slots; i++) empty(ctx, &slots[i]);
}
