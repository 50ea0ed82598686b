// Regular expressions that the project's own files give.

export const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** Undefined for a faulty one. It keeps no position between tests, whatever the flags say. */
export function compileRegExp(source: string, flags = ''): RegExp | undefined {
  try {
    return new RegExp(source, flags.replace(/[gy]/g, ''));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** From a literal as JavaScript writes it, such as `/\.js$/i`. */
export function parseRegExp(literal: string): RegExp | undefined {
  const end = literal.lastIndexOf('/');
  return compileRegExp(literal.slice(1, end), literal.slice(end + 1));
}
