// Registers RefCounted classes with Godot.
#pragma once

#include "godot.h"

// A NULL `create` makes a class that scripts cannot instantiate.
void class_register(const StringName *name, GDExtensionClassCreateInstance2 create, GDExtensionClassFreeInstance destroy);

// The method takes any arguments and returns a Variant.
void class_add_method(const StringName *class_name, const char *name, GDExtensionClassMethodCall call);

// Makes a Godot object of a registered class around `instance`.
GDExtensionObjectPtr class_construct(const StringName *name, void *instance);

// Puts a newly made object into the null `out`, which then owns it.
void class_adopt(GDExtensionObjectPtr object, Variant *out);

// Whether argument `index` exists and has that type. If not, `error` says so.
bool class_expect(const GDExtensionConstVariantPtr *args, GDExtensionInt count, int index, GDExtensionVariantType type,
                  GDExtensionCallError *error);
