// The names that a format string captures: `LIMIT` and `WIDTH` in `format!("{LIMIT:>WIDTH$}")`.
import { Node } from '../tree-sitter/node.js';
import { refer } from '../tree-sitter/walk.js';
import { isCapitalised, lookUp, type RustFile } from './paths.js';

/** Macros whose strings are plain data. Any other may format, as those of `log`, `tracing` and `anyhow` do. */
const NEVER_FORMATS =
  /^(vec|concat|stringify|matches|dbg|cfg|(option_)?env|include(_str|_bytes)?|compile_error|json|quote|indoc|query\w*|\w*snapshot)$/;

/** Escapes come first, so that `{{NAME}}` and `\u{FEFF}` are passed over. */
const PLACEHOLDER = /\{\{|\\u\{\w*\}|\{([^{}:]*)(?::([^{}]*))?\}/g;
const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;
const WIDTH_OR_PRECISION = /[\p{L}_][\p{L}\p{N}_]*(?=\$)/gu;

export const isString = (node: Node | undefined): node is Node => node?.type.endsWith('string_literal') ?? false;

/** A place inside a string, which may span lines. */
export function placeIn(literal: Node, offset: number): Node {
  const start = literal.start + offset;
  return new Node('identifier', '', true, literal.source, start, start, literal);
}

/** The arguments of a macro or an attribute, each as its tokens. */
export function splitArguments(list: Node): Node[][] {
  const all: Node[][] = [[]];
  for (const token of list.parts.slice(1, -1)) {
    if (token.type === ',') all.push([]);
    else if (!token.isComment) all.at(-1)?.push(token);
  }
  return all.filter((tokens) => tokens.length > 0);
}

/**
 * `args` start at the first that may be the format string. Where local variables are not known, as among bare tokens,
 * only a capitalised name is taken for an item.
 */
export function referToCaptures(file: RustFile, args: readonly Node[][], knowsLocals: boolean): void {
  const literal = args.find((tokens) => tokens.length === 1 && isString(tokens[0]))?.[0];
  if (!literal?.text.includes('{')) return;
  const written = args.map((tokens) => tokens.map(({ text }) => text).join(''));
  const given = new Set(written.map((text) => /^(\w+)\s*=(?!=)/.exec(text)?.[1]));
  for (const { 1: argument = '', 2: options = '', index } of literal.text.matchAll(PLACEHOLDER)) {
    for (const name of [argument.trimEnd(), ...(options.match(WIDTH_OR_PRECISION) ?? [])]) {
      if (NAME.test(name) && !given.has(name) && (knowsLocals || isCapitalised(name)))
        refer(file, 'references', lookUp(file, name), placeIn(literal, index));
    }
  }
}

/** `list` holds the macro's arguments, parsed or as tokens. */
export function referFromFormatMacro(file: RustFile, name: string, list: Node): void {
  if (NEVER_FORMATS.test(name)) return;
  // The two values that `assert_eq!` compares may be strings themselves.
  const args = splitArguments(list).slice(/(assert|ensure)_(eq|ne|matches)$/.test(name) ? 2 : 0);
  referToCaptures(file, args, list.type === 'array_expression');
}
