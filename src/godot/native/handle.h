// IFQuickJSHandle: a Godot object that keeps a JavaScript object alive and calls its methods.
#pragma once

#include <quickjs.h>

#include "godot.h"

// Fills the null `out` with a new handle. False if memory ran out.
bool handle_create(JSContext *ctx, JSValueConst target, Variant *out);

// What a Godot object is a handle on, or NULL if it is not a handle.
const JSValue *handle_target(GDExtensionObjectPtr object);

// Empties the handles that outlive the runtime.
void handle_stop(JSContext *ctx);

void handle_register(void);
void handle_unregister(void);
