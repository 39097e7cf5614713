// IFQuickJS: the Godot class that evaluates scripts. All its instances share one runtime.
#pragma once

void scripts_register(void);
void scripts_unregister(void);
