import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    alias: { godot: fileURLToPath(new URL("test/godot/fake-godot.ts", import.meta.url)) },
  },
});
