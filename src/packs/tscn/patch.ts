// A scene patch is an inherited scene. What Godot's inheritance cannot say is in `metadata/_patch_*` properties.
import { type Diagnostic, diagnostic, quote } from "../../kernel/diagnostics.ts";
import { hint } from "../../kernel/suggest.ts";
import {
  type Document,
  dropNodes,
  dropResources,
  isInInstance,
  isUnder,
  named,
  parentOf,
  ROOT,
  referenceOf,
  referencesIn,
  sectionsOf,
} from "./document.ts";
import { call, list, mapValue, type Section, text, textOf, textsOf, write } from "./syntax.ts";

const PREFIX = "metadata/_patch_";
const OF_NODES = ["delete", "remove", "add_groups", "remove_groups"];
const OF_ROOTS = [...OF_NODES, "delete_nodes", "remove_connections", "remove_ext_resources", "gc"];
const SELECTORS = ["from", "to", "signal", "method", "flags"];

const operands = ({ body }: Section, operation: string): string[] => textsOf(body.get(PREFIX + operation));
const asks = (section: Section, operation: string): boolean => operands(section, operation)[0] === "true";

/** `*` is any run of characters and `?` is one. A pattern of many stars would keep a regular expression for ever. */
export function fits(name: string, mask: string): boolean {
  let [at, place, star, retry] = [0, 0, -1, 0];
  while (at < name.length) {
    if (mask[place] === "*") [star, retry] = [++place, at];
    else if (mask[place] === "?" || mask[place] === name[at]) [at, place] = [at + 1, place + 1];
    else if (star < 0) return false;
    else [at, place] = [++retry, star];
  }
  return /^\**$/.test(mask.slice(place));
}

/** The resource of the scene that a patch's root is an instance of. */
export function targetOf({ nodes, resources }: Document): Section | undefined {
  const instance = nodes.get(ROOT)?.heading.get("instance");
  const found = instance && resources.get(referenceOf(instance) ?? "");
  return found?.tag === "ext_resource" ? found : undefined;
}

class Layer {
  constructor(
    private readonly scene: Document,
    private readonly patch: Document,
    private readonly log: Diagnostic[],
  ) {}

  apply(root: Section): void {
    const { scene, patch } = this;
    const unwanted = new Set(operands(root, "remove_ext_resources").map((id) => `ExtResource:${id}`));
    for (const [key, section] of patch.resources) if (asks(section, "delete")) unwanted.add(key);
    for (const key of unwanted) if (!scene.resources.has(key)) this.skip(root, `the scene has no ${quote(key)}.`);
    dropResources(scene, (key) => unwanted.has(key));
    for (const mask of operands(root, "delete_nodes")) {
      const before = scene.nodes.size;
      dropNodes(scene, (path) => path !== ROOT && fits(path, mask));
      if (scene.nodes.size === before) this.skip(root, `no node fits ${quote(mask)}.`);
    }
    for (const selector of operands(root, "remove_connections")) this.disconnect(selector, root);
    this.mergeResources();
    for (const [path, node] of patch.nodes) this.mergeNode(path, node);
    const known = new Set(scene.links.map((link) => write([link])));
    scene.links.push(...patch.links.filter((link) => !known.has(write([link]))));
  }

  private skip({ position }: Section, why: string): void {
    this.log.push(diagnostic("ignored-command", `${why} This part of the patch is skipped.`, position));
  }

  private disconnect(selector: string, root: Section): void {
    const pairs = selector.split(";").filter((pair) => pair.trim() !== "");
    const fields = new Map(pairs.map((pair) => pair.split("=").map((side) => side.trim()) as [string, string]));
    const isSound = [...fields.keys()].every((key) => SELECTORS.includes(key));
    if (!isSound || !fields.has("signal") || !(fields.has("from") || fields.has("to"))) {
      this.skip(root, `${quote(selector)} needs "signal", and "from" or "to". It may add "method" and "flags".`);
      return;
    }
    const kept = this.scene.links.filter((link) => [...fields].some(([key, value]) => named(link, key) !== value));
    if (kept.length === this.scene.links.length) this.skip(root, `no connection fits ${quote(selector)}.`);
    this.scene.links = kept;
  }

  /** A resource whose id is taken gets another, and the patch's references follow it. */
  private mergeResources(): void {
    const { scene, patch } = this;
    const renamed = new Map<string, string>();
    const target = targetOf(patch);
    for (const [key, section] of patch.resources) {
      if (section === target || asks(section, "delete")) continue;
      const kind = key.slice(0, key.indexOf(":"));
      const isSame = (other: Section): boolean =>
        kind === "ExtResource" && other.tag === section.tag && named(other, "path") === named(section, "path");
      const same = [...scene.resources.values()].find(isSame);
      const wanted = named(section, "id");
      let id = same ? named(same, "id") : wanted;
      const isTaken = (): boolean =>
        scene.resources.has(`${kind}:${id}`) || (id !== wanted && patch.resources.has(`${kind}:${id}`));
      for (let count = 1; !same && isTaken(); count++) id = `${wanted}_p${count}`;
      renamed.set(key, id);
      section.heading.set("id", text(id));
      if (!same) scene.resources.set(`${kind}:${id}`, section);
    }
    for (const table of sectionsOf(patch).flatMap(({ heading, body }) => [heading, body])) {
      for (const [key, value] of table) {
        const followed = mapValue(value, (part) => {
          const id = renamed.get(referenceOf(part) ?? "");
          return id !== undefined && part.kind === "group" ? call(part.name, id) : undefined;
        });
        table.set(key, followed);
      }
    }
  }

  private mergeNode(path: string, node: Section): void {
    const { scene } = this;
    const isNew = path !== ROOT && (node.heading.has("type") || node.heading.has("instance"));
    const present = scene.nodes.get(path);
    const needed = isNew ? parentOf(path) : path;
    if (isNew && present) this.skip(node, `the scene already has a node ${quote(path)}.`);
    else if (!scene.nodes.has(needed) && !isInInstance(scene, needed))
      this.skip(node, `the scene has no node ${quote(needed)}.${hint(needed, scene.nodes.keys())}`);
    else if (!asks(node, "delete")) this.change(path, present, node);
    else if (present?.heading.has("type") || present?.heading.has("instance")) dropNodes(scene, (one) => one === path);
    else this.skip(node, `${quote(path)} belongs to an instanced scene: patch that scene to delete it.`);
  }

  private change(path: string, present: Section | undefined, node: Section): void {
    const { heading, body } = present ?? { heading: node.heading, body: new Map() };
    for (const mask of operands(node, "remove")) for (const key of body.keys()) if (fits(key, mask)) body.delete(key);
    const known = path === ROOT ? OF_ROOTS : OF_NODES;
    for (const [key, value] of node.body) {
      const operation = key.slice(PREFIX.length);
      if (!key.startsWith(PREFIX)) body.set(key, value);
      else if (!known.includes(operation))
        this.skip(node, `${quote(key)} is no operation on this node.${hint(operation, known)}`);
    }
    const dropped = operands(node, "remove_groups");
    const groups = [...textsOf(node.heading.get("groups") ?? heading.get("groups")), ...operands(node, "add_groups")];
    const bound = [heading, node.heading].flatMap((one) => textsOf(one.get("node_paths")));
    const lists = { groups: groups.filter((group) => !dropped.includes(group)), node_paths: bound };
    for (const [key, names] of Object.entries(lists)) {
      if (names.length > 0) heading.set(key, list([...new Set(names)].map(text)));
      else heading.delete(key);
    }
    if (!present) this.scene.nodes.set(path, { ...node, body });
    if (path !== ROOT && node.heading.has("index")) this.move(path, Number(textOf(node.heading.get("index"))));
  }

  /** Among an instance's children, which this file does not list, Godot does the placing. */
  private move(path: string, index: number): void {
    const { scene } = this;
    if (isInInstance(scene, path)) return;
    scene.nodes.get(path)?.heading.delete("index");
    const all = [...scene.nodes];
    const [moved, rest] = [all.filter(([one]) => isUnder(one, path)), all.filter(([one]) => !isUnder(one, path))];
    const next = rest.filter(([one]) => one !== ROOT && parentOf(one) === parentOf(path))[index];
    const at = next ? rest.indexOf(next) : rest.length;
    scene.nodes = new Map([...rest.slice(0, at), ...moved, ...rest.slice(at)]);
  }
}

function collectGarbage(scene: Document): void {
  const roots = [...scene.nodes.values(), ...scene.links];
  const used = new Set(roots.flatMap(({ heading, body }) => referencesIn([...heading.values(), ...body.values()])));
  for (const key of used)
    for (const inner of referencesIn(scene.resources.get(key)?.body.values() ?? [])) used.add(inner);
  dropResources(scene, (key) => !used.has(key));
}

/** Changes `scene` by each patch in turn, and uses the patches up. */
export function applyPatches(scene: Document, patches: readonly Document[], log: Diagnostic[]): void {
  let collects = false;
  for (const patch of patches) {
    const root = patch.nodes.get(ROOT) as Section;
    if (asks(root, "delete")) {
      log.push(diagnostic("bad-value", "a scene's root cannot be deleted, so this patch is skipped.", root.position));
      continue;
    }
    collects ||= asks(root, "gc");
    new Layer(scene, patch, log).apply(root);
  }
  if (collects) collectGarbage(scene);
}
