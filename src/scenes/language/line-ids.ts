import { digest } from "../ids.ts";
import type { Statement } from "./statement.ts";

/** The commands that become a passage which a save may rest at. */
const SHOWN = ["text", "ptext", "select", "encounter", "ending"];

function wording({ command, positional, named }: Statement, next: Statement | undefined): string {
  const key = named.find(({ name }) => name === "key")?.text;
  const words = (command === "encounter" ? next?.positional : positional)?.map(({ text }) => text).join(" ");
  return digest(`${command === "ptext" ? "text" : command} ${key || words}`);
}

/**
 * Names each line by its locale key or its words, so that lines can be added around it. Twins are told apart by their
 * label and the line before them; none keeps the plain name, or a twin added above would take over a save.
 */
export function lineIds(statements: readonly Statement[]): Map<Statement, string> {
  const ids = new Map<Statement, string>();
  const uses = new Map<string, number>();
  const count = (id: string): number => uses.set(id, (uses.get(id) ?? 0) + 1).get(id) as number;
  statements.forEach((statement, index) => {
    if (!SHOWN.includes(statement.command)) return;
    const id = wording(statement, statements[index + 1]);
    ids.set(statement, id);
    count(id);
  });
  if (uses.size === ids.size) return ids;
  let [label, before] = ["", ""];
  for (const statement of statements) {
    if (statement.command === ":") [label, before] = [statement.positional[0]?.text ?? "", ""];
    const id = ids.get(statement);
    if (id === undefined) continue;
    if ((uses.get(id) as number) > 1) {
      const twin = `${id}~${digest(`${label} ${before}`)}`;
      const nth = count(twin);
      ids.set(statement, nth > 1 ? `${twin}.${nth}` : twin);
    }
    before = id;
  }
  return ids;
}
