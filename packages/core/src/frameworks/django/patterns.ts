// The path that a regular expression in `re_path` stands for.

/** A group, with up to two levels of groups inside it. */
const GROUP = /\((?:\\.|[^()\\]|\((?:\\.|[^()\\]|\([^()]*\))*\))*\)[?*+]?/g;

function parameterOf(group: string): string {
  if (/^\(\?[!=<]/.test(group)) return '';
  const [, name, body = ''] = /^\((?:\?P<(\w+)>|\?:)?(.*)\)[?*+]?$/s.exec(group) ?? [];
  if (name === undefined && body.includes('(?P<')) return body.replace(GROUP, parameterOf);
  return `{${name ?? 'param'}${/^\.[*+]\??$/.test(body) ? '*' : ''}}`;
}

/** A view's pattern that does not end in `$` takes all that follows. A prefix is followed by the patterns below it. */
export function pathOfRegExp(pattern: string, isPrefix: boolean): string {
  const path = pattern
    .replace(/^\^|(\$|\\Z)$/g, '')
    .replace(GROUP, parameterOf)
    .replace(/\.[*+]/g, '{path*}')
    .replace(/(\[[^\]]*\]|\\[dwS])([*+?]|\{[\d,]+\})?/g, '{param}')
    .replace(/[\\?]/g, '');
  const takesRest = !isPrefix && !/(\$|\\Z)$/.test(pattern) && /(^|\/)$/.test(path);
  return takesRest ? `${path}{path*}` : path;
}
