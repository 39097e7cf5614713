// A parsed scene or resource, in the shape that patches work on.
import { type Diagnostic, diagnostic, quote } from "../../kernel/diagnostics.ts";
import { MAX_NESTING } from "../../kernel/limits.ts";
import { isCall, parse, partsOf, type Section, text, textOf, type Value } from "./syntax.ts";

/** The keys that each heading keeps. A `uid` must go, as Godot would follow it in place of the path. */
const HEADINGS = new Map<string, string[]>(
  Object.entries({
    gd_scene: [],
    gd_resource: ["type"],
    ext_resource: ["type", "path", "id"],
    sub_resource: ["type", "id"],
    resource: [],
    node: ["name", "type", "parent", "index", "instance", "instance_placeholder", "groups", "node_paths"],
    connection: ["signal", "from", "to", "method", "flags", "binds", "unbinds"],
    editable: ["path"],
  }),
);
const NEEDED = new Map(
  Object.entries({
    gd_resource: ["type"],
    ext_resource: ["path", "id"],
    sub_resource: ["type", "id"],
    node: ["name"],
    connection: ["signal", "from", "to", "method"],
  }),
);

export const ROOT = ".";

export interface Document {
  readonly head: Section;
  /** By `ExtResource:ID` and `SubResource:ID`, each after those that it uses. */
  readonly resources: Map<string, Section>;
  /** By path from the root, each after its parent and its elder siblings. A resource has its body at the root. */
  nodes: Map<string, Section>;
  /** Connections, and the marks of editable instances. */
  links: Section[];
}

export const named = (section: Section, key: string): string => textOf(section.heading.get(key));

export const isUnder = (path: string, parent: string): boolean =>
  parent === ROOT || path === parent || path.startsWith(`${parent}/`);

export const parentOf = (path: string): string => (path.includes("/") ? path.slice(0, path.lastIndexOf("/")) : ROOT);

/** Which resource a value names, as a key of `resources`. */
export const referenceOf = (value: Value): string | undefined =>
  ["ExtResource", "SubResource"].map((kind) => isCall(value, kind) && `${kind}:${textOf(value)}`).find(Boolean) ||
  undefined;

export const referencesIn = (values: Iterable<Value>): string[] =>
  [...values].flatMap((value) => partsOf(value).flatMap((part) => referenceOf(part) ?? []));

export const sectionsOf = ({ resources, nodes, links }: Document): Section[] => [
  ...resources.values(),
  ...nodes.values(),
  ...links,
];

/** Whether a path may lie inside an instanced scene, whose nodes this file does not list. */
export function isInInstance({ nodes }: Document, path: string): boolean {
  for (let above = path; above !== ROOT; ) {
    above = parentOf(above);
    if (nodes.get(above)?.heading.has("instance")) return true;
  }
  return false;
}

function pathOf(node: Section, { nodes }: Document): string {
  if (!node.heading.has("parent")) return ROOT;
  const names = named(node, "parent")
    .split("/")
    .filter((name) => name !== "" && name !== ROOT);
  // Files written by hand sometimes begin a path with the root's own name.
  const root = nodes.get(ROOT);
  if (root && !root.heading.has("instance") && names[0] === named(root, "name") && !nodes.has(names[0])) names.shift();
  node.heading.set("parent", text(names.join("/") || ROOT));
  return [...names, named(node, "name")].join("/");
}

/** What is wrong with a section, if anything. Otherwise it is now part of `document`. */
function add(section: Section, document: Document): string | undefined {
  const { tag, heading, body } = section;
  const isScene = document.head.tag === "gd_scene";
  const misplaced = isScene ? ["resource"] : ["node", "connection", "editable"];
  if (!HEADINGS.has(tag) || tag.startsWith("gd_") || misplaced.includes(tag)) return `[${tag}] does not belong here.`;
  if (body.size > 0 && !["sub_resource", "resource", "node"].includes(tag)) return `[${tag}] has no properties.`;
  if (tag === "connection" || tag === "editable") return void document.links.push(section);
  const isResource = tag.endsWith("_resource");
  const table = isResource ? document.resources : document.nodes;
  const kind = tag === "ext_resource" ? "ExtResource" : "SubResource";
  const key = isResource ? `${kind}:${named(section, "id")}` : pathOf(section, document);
  if (tag === "node" && /^$|[./:@%"]/.test(named(section, "name"))) return "a node's name cannot hold . / : @ % or \".";
  if (table.has(key))
    return key === ROOT ? 'there is one root, and other nodes need a "parent".' : `${quote(key)} is there twice.`;
  if (!isResource && table.size === 0 && heading.has("parent"))
    return 'the first node is the root, and has no "parent".';
  const names = key.split("/");
  if (!isResource && (names.includes("..") || names.length > MAX_NESTING)) return `${quote(key)} is outside the scene.`;
  return void table.set(key, section);
}

function tidy({ tag, heading, body }: Section): string | undefined {
  const script = heading.get("script");
  if (script && tag === "node") body.set("script", script);
  for (const key of [...heading.keys()]) if (!HEADINGS.get(tag)?.includes(key)) heading.delete(key);
  const lacking = NEEDED.get(tag)?.find((key) => !heading.has(key));
  const isDeletion = tag === "sub_resource" && lacking === "type" && body.has("metadata/_patch_delete");
  return lacking === undefined || isDeletion ? undefined : `[${tag}] needs ${quote(lacking)}.`;
}

/** Nothing, and located errors, if the file is neither a scene nor a resource. */
export function readDocument(source: string, file: string, log: Diagnostic[]): Document | undefined {
  const [head, ...sections] = parse(source, file, log) ?? [];
  if (!head) return undefined;
  const before = log.length;
  const report = (mistake: string | undefined, { position }: Section): void => {
    if (mistake !== undefined) log.push(diagnostic("syntax", mistake, position));
  };
  const isHead = ["gd_scene", "gd_resource"].includes(head.tag) && head.body.size === 0;
  report(isHead ? tidy(head) : "the file must begin with [gd_scene] or [gd_resource].", head);
  const document: Document = { head, resources: new Map(), nodes: new Map(), links: [] };
  for (const section of isHead ? sections : []) report(tidy(section) ?? add(section, document), section);
  if (log.length === before && !document.nodes.has(ROOT)) report("the file has no root.", head);
  return log.length === before ? document : undefined;
}

/** Takes some resources out, with each property that uses one and each node that is an instance of one. */
export function dropResources(document: Document, isGone: (reference: string) => boolean): void {
  for (const key of [...document.resources.keys()]) if (isGone(key)) document.resources.delete(key);
  const uses = (values: Iterable<Value>): boolean => referencesIn(values).some(isGone);
  for (const { body } of sectionsOf(document)) for (const [key, value] of body) if (uses([value])) body.delete(key);
  document.links = document.links.filter(({ heading }) => !uses(heading.values()));
  dropNodes(document, (_, { heading }) => uses(heading.values()));
}

/** Where a `NodePath` of the node at `from` leads. */
function followPath(from: string, path: string): string {
  const names = from === ROOT ? [] : from.split("/");
  for (const name of (path.split(":")[0] as string).split("/")) {
    if (name === ".." && names.length > 0 && names[names.length - 1] !== "..") names.pop();
    else if (name !== ROOT) names.push(name);
  }
  return names.join("/");
}

/** Takes nodes out with their descendants, their connections and the paths that point at them. */
export function dropNodes(document: Document, accepts: (path: string, node: Section) => boolean): void {
  const gone = new Set([...document.nodes].flatMap(([path, node]) => (accepts(path, node) ? path : [])));
  if (gone.size === 0) return;
  const isGone = (path: string): boolean => gone.has(path) || (path !== ROOT && isGone(parentOf(path)));
  document.nodes = new Map([...document.nodes].filter(([path]) => !isGone(path)));
  document.links = document.links.filter(
    (link) => !["from", "to", "path"].some((key) => link.heading.has(key) && isGone(named(link, key))),
  );
  for (const [path, { body }] of document.nodes) {
    const dangles = (part: Value): boolean => isCall(part, "NodePath") && isGone(followPath(path, textOf(part)));
    for (const [key, value] of body) if (partsOf(value).some(dangles)) body.delete(key);
  }
}
