// A route's path in one spelling: `/users/{id}/files/{rest*}`.

import { HOLE } from '../../model/traced.js';

const SPELLINGS: [RegExp, string][] = [
  // `<path:rest>`, `<int:id>`
  [/<path:(\w+)>/g, '{$1*}'],
  [/<(?:[^<>:]+:)?(\w+)>/g, '{$1}'],
  // `{rest:path}`, `{rest:.*}`, `{rest...}`, `{*rest}`, `{/*rest}`
  [/\{(\w+)\s*(?::\s*(?:path|\.[*+])|\.\.\.)\}|\{\*(\w+)\}/g, '{$1$2*}'],
  [/\{\/\*(\w+)\}/g, '/{$1*}'],
  // `:id{[0-9]+}`, `:id(\d+)`, `:rest*`, `:id?`
  [/(?<![\w{]):(\w+)(?:\(\.[*+]\)|\{\.[*+]\}|[*+])/g, '{$1*}'],
  [/(?<![\w{]):(\w+)(?:\([^/]*\)|\{[^/]*\})?\??/g, '{$1}'],
  [/\{(\w+)\s*:(?:[^{}]|\{[^{}]*\})*\}/g, '{$1}'],
  [/(^|\/)\*([A-Za-z_]\w*)/g, '$1{$2*}'],
  [/(?:\(\.\*\)|\*+)(?![^{]*\})/g, '{path*}'],
  [/\{\$\}/g, ''],
];

/** A part that is not known is taken for a base that comes from a setting, unless it stands inside the path. */
export function plainPath(written: string): string {
  const known = written.replace(new RegExp(`^/?${HOLE}`), '').replaceAll(HOLE, '{param}');
  return SPELLINGS.reduce((path, [spelling, plain]) => path.replace(spelling, plain), known);
}

export function joinPaths(prefix: string, path: string, keepsSlash = false): string {
  const rest = path === '/' && !keepsSlash ? '' : path;
  // A prefix that ends in a dot goes on in the same segment, as tRPC's nested routers do.
  const slash = rest === '' || /\w\.$/.test(prefix) ? '' : '/';
  return `/${prefix}${slash}${rest}`.replace(/\/{2,}/g, '/');
}
