import { compileRegExp, escapeRegExp } from '../../support/reg-exp.js';

const WILDCARDS: Readonly<Record<string, string>> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

export const classFileOf = (name: string): string => `${name.replaceAll('.', '/')}.class`;

/** Ant's patterns, which both builds use. Unlike globs, they give brackets and braces no meaning. */
export function matchesAntPattern(pattern: string, path: string): boolean {
  const source = pattern
    .replace(/\/$/, '/**')
    .replace(/\*\*\/|\*\*|./g, (part) => WILDCARDS[part] ?? escapeRegExp(part));
  return compileRegExp(`^${source}$`)?.test(path) ?? false;
}
