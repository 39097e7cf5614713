import { formatDiagnostic } from "../../src/kernel/diagnostics.ts";
import { Resources } from "../../src/packs/tscn/resources.ts";
import { loaded } from "./fixtures.ts";

export const scene = (...lines) => ["[gd_scene format=3]", ...lines].join("\n");
export const ext = (id, path) => `[ext_resource type="Resource" path="${path}" id="${id}"]`;
export const patchOf = (target, ...lines) =>
  scene(ext("target", target), '[node name="Root" instance=ExtResource("target")]', ...lines);

/** What Godot would be given for a path, with the mods that `trusted` accepts, and the game's `own` files. */
export function made(tree, path, { trusted = (_id) => true, own = {}, project = "res://" } = {}) {
  const resources = new Resources(loaded(tree).set, {
    addon: "res://addon",
    isTrusted: ({ id }) => trusted(id),
    locate: (key) => (Object.hasOwn(own, key) ? project + key : null),
    read: (file) => own[file.slice(project.length)],
  });
  const recipe = resources.recipe(path);
  const body = recipe?.kind === "text" ? recipe.body : undefined;
  return {
    resources,
    recipe,
    body,
    needs: recipe?.kind === "text" ? recipe.needs.map(([, key]) => key) : [],
    nodes: Array.from(body?.matchAll(/^\[node name="(.*?)"/gm) ?? [], ([, name]) => name),
    problems: resources.log.map(formatDiagnostic),
  };
}
