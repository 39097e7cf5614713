import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Most of the time goes on waiting for Godot and Chromium, so two cores are worth two workers.
    maxWorkers: "100%",
    alias: { godot: fileURLToPath(new URL("test/godot/fake-godot.ts", import.meta.url)) },
  },
});
