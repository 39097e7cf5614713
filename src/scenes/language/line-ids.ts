import type { Statement } from "./statement.ts";

/** The commands that become a passage which a save may rest at, each with what its ids begin with. */
const MARKS = new Map(
  Object.entries({ text: "", ptext: "", select: "select-", encounter: "fight-", ending: "ending-" }),
);

type Digest = (text: string) => string;

function wording(statement: Statement, next: Statement | undefined, digest: Digest): string {
  const { command, positional } = statement;
  const tokens = (command === "encounter" ? next?.positional : positional) ?? [];
  const words = tokens.length === 1 ? tokens[0]?.text : tokens.map(({ text }) => text).join(" ");
  return (MARKS.get(command) as string) + digest(statement.param("key")?.text || (words as string));
}

/**
 * Names each line by its locale key or its words, so that lines can be added around it. Twins are counted, as in
 * `~2of3`. Adding one renames them all, so that it cannot take over another's saves: relocate.ts finds those.
 */
export function lineIds(statements: readonly Statement[], digest: Digest): Map<Statement, string> {
  const ids = new Map<Statement, string>();
  const totals = new Map<string, number>();
  statements.forEach((statement, index) => {
    if (!MARKS.has(statement.command)) return;
    const id = wording(statement, statements[index + 1], digest);
    ids.set(statement, id);
    totals.set(id, (totals.get(id) ?? 0) + 1);
  });
  if (totals.size === ids.size) return ids;
  const seen = new Map<string, number>();
  for (const [statement, id] of ids) {
    seen.set(id, (seen.get(id) ?? 0) + 1);
    if (totals.get(id) !== 1) ids.set(statement, `${id}~${seen.get(id)}of${totals.get(id)}`);
  }
  return ids;
}
