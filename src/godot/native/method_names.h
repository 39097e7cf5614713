// Turns method names into atoms, remembering the recent ones.
#pragma once

#include <quickjs.h>

#include "godot.h"

// `name` is a String or a StringName. The caller frees the atom; JS_ATOM_NULL means that an exception is pending.
JSAtom method_names_atom(JSContext *ctx, const Variant *name);

void method_names_stop(JSContext *ctx);
