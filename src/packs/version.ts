import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import type { Spot } from "../kernel/spot.ts";

type Operator = ">=" | "<=" | ">" | "<" | "=" | "^";

/** A dependency string taken apart: `town_pack>=1.2?`. */
export interface Requirement {
  readonly id: string;
  readonly operator?: Operator;
  readonly version?: string;
  readonly optional: boolean;
}

/** The ids of mods, collections and kinds match in any letter case; tables are keyed by this form. */
export const fold = (id: string): string => id.toLowerCase();

/** An order that is the same on every host, which `localeCompare` is not. */
export const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** A release, and the tag of a version that comes before it, as in `1.0-beta.2`. */
const PREVIEW = /^(.*?\d)[-._]?((?:alpha|beta|dev|pre|prerelease|preview|rc)(?![a-z]).*)$/i;

const segments = (version: string): string[] =>
  version
    .trim()
    .replace(/^v(?=\d)/i, "")
    .split(".");

function partsOf(version: string): [release: string[], tag: string[]] {
  const [, release = version, tag = ""] = PREVIEW.exec(version) ?? [];
  return [segments(release), fold(tag).match(/\d+|[a-z]+/g) ?? []];
}

function compareSegments(a: string | undefined, b: string | undefined): number {
  const [left, right] = [a || "0", b || "0"];
  return /^\d+$/.test(left) && /^\d+$/.test(right) ? Math.sign(Number(left) - Number(right)) : byText(left, right);
}

function compareFirst(count: number, a: string[], b: string[]): number {
  for (let index = 0; index < count; index++) {
    const order = compareSegments(a[index], b[index]);
    if (order !== 0) return order;
  }
  return 0;
}

const compareAll = (a: string[], b: string[]): number => compareFirst(Math.max(a.length, b.length), a, b);

/** Segment by segment: as numbers where both are, and otherwise as text. What is left out counts as 0. */
export function compareVersions(a: string, b: string): number {
  const [[left, leftTag], [right, rightTag]] = [partsOf(a), partsOf(b)];
  const byRelease = compareAll(left, right) || Number(leftTag.length === 0) - Number(rightTag.length === 0);
  return byRelease || compareAll(leftTag, rightTag);
}

export function satisfies(version: string, { operator, version: wanted = "" }: Requirement): boolean {
  if (operator === undefined) return true;
  if (operator === "^") return compareFirst(segments(wanted).length, segments(version), segments(wanted)) === 0;
  return operator.includes("<=>".charAt(compareVersions(version, wanted) + 1));
}

export function parseRequirement(text: string): Requirement | undefined {
  const optional = text.trim().endsWith("?");
  const parts = text
    .trim()
    .replace(/\?$/, "")
    .split(/(>=|<=|[<>=^])/);
  const [id = "", operator, version] = parts.map((part) => part.trim());
  if (id === "" || /[?~!]/.test(id) || parts.length > 3 || (operator && !/^[\w.+-]+$/.test(version ?? ""))) {
    return undefined;
  }
  return operator ? { id, operator: operator as Operator, version, optional } : { id, optional };
}

export function requirementText({ id, operator, version = "" }: Requirement): string {
  return `${id}${operator ?? ""}${version}`;
}

export function readRequirement(at: Spot): Requirement | undefined {
  const text = at.as(z.string());
  const found = text === undefined ? undefined : parseRequirement(text);
  if (text !== undefined && !found) {
    at.report("bad-value", `${quote(text)} is not an id, then one of >= <= > < = ^ and a version, as in "town>=1.2".`);
  }
  return found;
}

export function readRequirements(at: Spot): (Requirement & { readonly at: Spot })[] {
  return at.oneOrMany().flatMap((item) => {
    const found = readRequirement(item);
    return found ? [{ ...found, at: item }] : [];
  });
}
