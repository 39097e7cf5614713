// The JavaScript runtime: its life, the way in and out, and its errors.
#pragma once

#include <quickjs.h>

#include "godot.h"

// Takes the lock and returns the context, which starts on first use. Calls may nest.
JSContext *runtime_enter(void);

// Ends a call that produced `result`: stores it in the null `out`, or reports the exception and leaves `out` null.
void runtime_return(JSContext *ctx, JSValue result, Variant *out);

// Ends a call that has no result.
void runtime_leave(void);

// Collects cyclic garbage if enough has been allocated since the last time. Call it where a pause is not felt.
void runtime_collect(void);

// Errors go to this Callable, as one String.
void runtime_set_error_handler(const Variant *handler);

// Godot is about to unload its scripts, and a lambda destroyed after that corrupts memory. From now on JavaScript
// keeps no Callable beyond the call that passed it.
void runtime_wind_down(void);

void runtime_stop(void);
