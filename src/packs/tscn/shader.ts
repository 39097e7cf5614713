// Godot follows a shader's #include with ResourceLoader, which would load any file and run the script in it. So
// includes are put in place here, and Godot is given text in which it can find none.

const MOST_INCLUDES = 256;
const COMMENT = /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/g;

/** Without what Godot's preprocessor reads past, as that could hide a directive. */
function bare(code: string): string {
  const next = code
    .replace(/[^\n\t -~]/g, "")
    .replace(/\\\n/g, "")
    // The slashes of res:// begin no comment.
    .replace(/(#\s*include\s*")res:\/\//g, "$1/")
    .replace(COMMENT, (comment) => ` ${comment.replace(/[^\n]/g, "")}`);
  return next === code ? code : bare(next);
}

/** `read` gives an included file's text, or nothing if there is none. A path from `res://` begins with a slash. */
export function flattenShader(code: string, read: (path: string) => string | undefined): string {
  let left = MOST_INCLUDES;
  const seen = new Set<string>();
  const flatten = (source: string): string =>
    bare(source).replace(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]*)"/gm, (_, path: string) => {
      if (seen.has(path) || left-- <= 0) return "";
      seen.add(path);
      return `${flatten(read(path) ?? "")}\n`;
    });
  return flatten(code)
    .replace(/\\/g, "")
    .replace(/\binclude\b/g, "include_");
}
