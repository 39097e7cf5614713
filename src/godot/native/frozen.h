// Remembers what each frozen object was converted to, for as long as that object lives.
#pragma once

#include <quickjs.h>

#include "godot.h"

// NULL if the object is not remembered.
const Variant *frozen_find(JSValueConst object);

// Object.isFrozen: 1, 0, or -1 with an exception pending.
int frozen_test(JSContext *ctx, JSValueConst object);

// `converted` must hold only data. False means that an exception is pending.
bool frozen_remember(JSContext *ctx, JSValueConst object, const Variant *converted);

void frozen_start(JSContext *ctx);
void frozen_stop(JSContext *ctx);
