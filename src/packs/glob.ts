const WILDCARDS: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };

/** Tests paths against patterns with `*`, `**` and `?`, in any letter case. */
export function globs(patterns: readonly string[]): (path: string) => boolean {
  const sources = patterns.map((pattern) =>
    pattern
      .replace(/\\/g, "/")
      .replace(/^\.\/|\/$/g, "")
      .replace(/(?:\*{2,}\/)+/g, "**/")
      .replace(/\*{3,}/g, "**")
      .replace(/\*\*\/|\*\*|[*?]|[.+^${}()|[\]]/g, (token) => WILDCARDS[token] ?? `\\${token}`),
  );
  const whole = new RegExp(`^(?:${sources.join("|")})$`, "i");
  return (path) => whole.test(path);
}
