// Python's own patterns, in which `*` matches `/` too.

function translate(part: string): string {
  if (part[0] === '*' || part === '?') return part === '?' ? '.' : '.*';
  if (part.length === 1) return part.replace(/[\\^$.+()[\]{}|]/, '\\$&');
  const isNegated = part[1] === '!';
  const members = [...part.slice(isNegated ? 2 : 1, -1).matchAll(/(.)-(.)|./gs)]
    .filter(([, from = '', to = '']) => from <= to)
    .map(([member]) => member.replace(/[\\^[\]]|^-|-$/g, '\\$&'));
  return `[${isNegated ? '^' : ''}${members.join('')}]`;
}

export function fnmatcher(patterns: readonly string[]): (text: string) => boolean {
  const expressions = patterns.map(
    (pattern) => new RegExp(`^${pattern.replace(/\*+|\[!?.[^\]]*\]|./gs, translate)}$`, 's'),
  );
  return (text) => expressions.some((expression) => expression.test(text));
}

/** A pattern that matches this text alone. */
export const literalPattern = (text: string): string => text.replace(/[*?[]/g, '[$&]');
