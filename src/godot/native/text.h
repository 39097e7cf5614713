// Strings, between Godot's UTF-32 and JavaScript's UTF-16.
#pragma once

#include <quickjs.h>

#include "godot.h"

JSValue text_to_js(JSContext *ctx, const String *text);

// What str() gives for any Variant.
JSValue text_of_variant(JSContext *ctx, const Variant *variant);

// Fills the null `out`. NUL and unpaired surrogates, which a Godot String cannot hold, become U+FFFD.
// False means that an exception is pending.
bool text_to_godot(JSContext *ctx, JSValueConst text, Variant *out);
