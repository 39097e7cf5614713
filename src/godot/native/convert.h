// Values, in both directions. docs/bridge.md has the table.
#pragma once

#include <quickjs.h>

#include "godot.h"

#define MAX_DEPTH 128
#define TOO_DEEP "the value is cyclic or nested more than %d deep"

// JS_EXCEPTION if the value cannot cross.
JSValue to_js(JSContext *ctx, const Variant *value);

// Fills the null `out`. False leaves it null, with an exception pending.
bool to_godot(JSContext *ctx, JSValueConst value, Variant *out);

void to_godot_start(JSContext *ctx);
void to_godot_stop(JSContext *ctx);
