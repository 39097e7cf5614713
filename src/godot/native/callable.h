// A Godot Callable as a JavaScript function.
#pragma once

#include <quickjs.h>

#include "godot.h"

JSValue callable_to_js(JSContext *ctx, const Variant *callable);

// The Callable that a function stands for, or NULL.
const Variant *callable_inside(JSValueConst value);

// Destroys the Callables whose functions were collected. That can run GDScript, so the collector cannot do it.
void callable_release_collected(void);

// Gives up every Callable, after which their functions throw. callable_release_collected destroys them.
void callable_revoke_all(void);

void callable_start(JSContext *ctx);
