// The library's entry point.
#include "godot.h"
#include "handle.h"
#include "lock.h"
#include "runtime.h"
#include "scripts.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static void initialize(void *data, GDExtensionInitializationLevel level) {
  (void)data;
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  lock_create();
  handle_register();
  scripts_register();
  gd.register_main_loop_callbacks(gd.library, &(GDExtensionMainLoopCallbacks){.shutdown_func = runtime_wind_down});
}

static void deinitialize(void *data, GDExtensionInitializationLevel level) {
  (void)data;
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  runtime_stop();
  scripts_unregister();
  handle_unregister();
  lock_destroy();
  godot_unload();
}

EXPORTED GDExtensionBool if_bridge_init(GDExtensionInterfaceGetProcAddress, GDExtensionClassLibraryPtr,
                                        GDExtensionInitialization *);

GDExtensionBool if_bridge_init(GDExtensionInterfaceGetProcAddress get, GDExtensionClassLibraryPtr library,
                               GDExtensionInitialization *initialization) {
  *initialization = (GDExtensionInitialization){
      .minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
      .initialize = initialize,
      .deinitialize = deinitialize,
  };
  return godot_load(get, library);
}
