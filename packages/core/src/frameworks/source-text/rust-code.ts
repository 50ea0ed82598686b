// Paths, method chains and local variables among Rust's tokens.

import { membersIn, tokensUntil } from './rust-items.js';
import { allTokens, beside, is, type Token } from './tokens.js';

export interface Path {
  first: Token;
  segments: string[];
  /** Its last token, after any type arguments. */
  last: Token;
}

export interface Link {
  name: Token;
  /** Absent for a field, and for `await`. */
  args?: Token;
}

/** The end of `::<…>` after a token, or else the token. */
function pastTypes(token: Token): Token {
  if (!is(beside(token, 1), '::') || !is(beside(token, 2), '<')) return token;
  let depth = 0;
  const closes = (one: Token): boolean => {
    depth += is(one, '<') ? 1 : is(one, '>') ? -1 : 0;
    return depth === 0 && is(one, '>');
  };
  return tokensUntil(token, closes).at(-1) ?? token;
}

/** Undefined unless a path begins at this token. A field's name before its colon is none. */
export function pathAt(first: Token | undefined): Path | undefined {
  const before = beside(first, -1);
  if (first?.kind !== 'name' || is(before, '.') || is(beside(first, 1), ':')) return undefined;
  if (is(before, '::') && (beside(first, -2)?.kind === 'name' || is(beside(first, -2), '>'))) return undefined;
  const path = { first, segments: [first.text], last: pastTypes(first) };
  for (
    let next = beside(path.last, 2);
    is(beside(path.last, 1), '::') && next?.kind === 'name';
    next = beside(path.last, 2)
  ) {
    path.segments.push(next.text);
    path.last = pastTypes(next);
  }
  return path;
}

export const pathsIn = (tokens: readonly Token[]): Path[] => allTokens(tokens).flatMap((token) => pathAt(token) ?? []);

/** The paths in a file's code: not those of `use` statements, nor those in the groups that `skips` picks. */
export function pathsInCode(group: Token, skips: (group: Token) => boolean, found: Path[] = []): Path[] {
  let isInUse = false;
  for (const token of group.parts) {
    isInUse = isInUse ? !is(token, ';') : is(token, 'use');
    const path = isInUse ? undefined : pathAt(token);
    if (path) found.push(path);
    else if (!isInUse && token.kind === 'group' && !skips(token)) pathsInCode(token, skips, found);
  }
  return found;
}

export const isAttribute = (group: Token): boolean => is(group, '[') && is(beside(group, -1), '#');

/** The brackets with which a path is called. */
export const argumentsOf = ({ last }: Path): Token | undefined =>
  is(beside(last, 1), '(') ? beside(last, 1) : undefined;

/** The methods and fields that follow an expression's start. */
export function linksAfter(path: Path): Link[] {
  const links: Link[] = [];
  for (let end = beside(path.last, 1)?.kind === 'group' ? beside(path.last, 1) : path.last; end; ) {
    const name = is(beside(end, 1), '.') ? beside(end, 2) : undefined;
    const next = name && beside(pastTypes(name), 1);
    if (name) links.push({ name, args: is(next, '(') ? next : undefined });
    end = name ? (links.at(-1)?.args ?? name) : is(beside(end, 1), '?') ? beside(end, 1) : undefined;
  }
  return links;
}

/** The path at the start of the chain that has a method of this name. */
export function startOfChain(method: Token): Path | undefined {
  for (let token = beside(method, -2); token && !is(token, ';'); token = beside(token, -1)) {
    const path = pathAt(token);
    if (path && linksAfter(path).some(({ name }) => name === method)) return path;
  }
  return undefined;
}

export const tokensOfLinks = (links: readonly Link[], names: RegExp): Token[] =>
  links.flatMap(({ name, args }) => (args && names.test(name.text) ? args.parts : []));

/** The name of the function or method whose brackets these are. */
export const calledWith = (group: Token | undefined): Token | undefined =>
  is(group, '(') ? beside(group, -1) : undefined;

/** The tokens from the last `;` or block up to a group: `impl A for B`, `fn f(a: A) -> B`, `match x`. */
export function headerOf(group: Token): Token[] {
  const header: Token[] = [];
  for (let token = beside(group, -1); token && !is(token, ';') && !is(token, '{'); token = beside(token, -1))
    header.unshift(token);
  return header;
}

/** Whether a token stands in a `type` item. */
export function isInTypeAlias(token: Token): boolean {
  const outer = token.parent && !is(token.parent, '{') ? token.parent : undefined;
  return outer ? isInTypeAlias(outer) : headerOf(token).some((one) => is(one, 'type'));
}

/** What is written of a variable where it is bound. Of a value that is taken apart, it has only the pattern's word. */
export interface Binding {
  type: Token[];
  value: Token[];
}

/** Whether a pattern is the name alone, or wraps it as `Some(name)` does. Undefined if it lacks the name. */
function bindsWhole(pattern: readonly Token[], name: string): boolean | undefined {
  const tokens = allTokens(pattern);
  return tokens.some((token) => is(token, name))
    ? !tokens.some((token) => is(token, ',') || is(token, '{'))
    : undefined;
}

function boundBy(keyword: Token, name: string, user: Token): Binding | undefined {
  const isInHeader = is(keyword, 'for') || is(beside(keyword, -1), 'if') || is(beside(keyword, -1), 'while');
  const statement = tokensUntil(keyword, (one) => is(one, ';') || (isInHeader && is(one, '{')));
  // A `let` holds after its statement, and the others in their block.
  if (isInHeader ? statement.at(-1) !== user : statement.includes(user)) return undefined;
  const found = statement.findIndex((one) => is(one, '=') || is(one, 'in'));
  const left = found < 0 ? statement : statement.slice(0, found);
  const colon = left.findIndex((one) => is(one, ':'));
  const isWhole = bindsWhole(colon < 0 ? left : left.slice(0, colon), name);
  if (!isWhole) return isWhole === false ? { type: [], value: [] } : undefined;
  return { type: colon < 0 ? [] : left.slice(colon + 1), value: statement.slice(left.length + 1, -1) };
}

/** For a closure's parameter, or the pattern of the arm that `user` stands in. */
function boundInline(end: Token, name: string): Binding | undefined {
  const pattern: Token[] = [];
  const isArm = is(end, '=>');
  let token = beside(end, -1);
  for (; token && !(isArm ? is(token, ',') || is(token, '{') : is(token, '|')); token = beside(token, -1))
    pattern.unshift(token);
  const colon = pattern.findIndex((one) => is(one, ':'));
  const isWhole = token || isArm ? bindsWhole(colon < 0 ? pattern : pattern.slice(0, colon), name) : undefined;
  if (!isWhole) return isWhole === false ? { type: [], value: [] } : undefined;
  const header = isArm && end.parent ? headerOf(end.parent) : [];
  const value = header.slice(header.findLastIndex((one) => is(one, 'match')) + 1);
  return { type: colon < 0 ? [] : pattern.slice(colon + 1), value };
}

export function bindingOf(variable: Token): Binding | undefined {
  for (let user: Token | undefined = variable; user; user = user.parent) {
    let isInExpression = true;
    for (let token = beside(user, -1); token; token = beside(token, -1)) {
      if (is(token, ';')) isInExpression = false;
      const isInline = isInExpression && (is(token, '=>') || is(token, '|'));
      const bound =
        is(token, 'let') || is(token, 'for')
          ? boundBy(token, variable.text, user)
          : isInline
            ? boundInline(token, variable.text)
            : undefined;
      if (bound) return bound;
      if (isInline) isInExpression = false;
      if (!is(token, 'fn') || !headerOf(user).includes(token)) continue;
      const parameters = membersIn(tokensUntil(token, (one) => is(one, '(')).at(-1));
      const parameter = parameters.find(({ name }) => name.text === variable.text);
      return parameter && { type: parameter.rest.slice(1), value: [] };
    }
  }
  return undefined;
}

/** The path that an expression starts with, past borrows and what only wraps a value. */
export function headOf(tokens: readonly Token[]): Path | undefined {
  const passed = /^(&|\*|!|mut|match|vec|Some|Ok)$/;
  const first = tokens.find(({ kind, text }) => kind === 'string' || !passed.test(text));
  return first?.kind === 'group' ? headOf(first.parts) : pathAt(first);
}

export const bindingAt = (path: Path | undefined): Binding | undefined =>
  path?.segments.length === 1 && /^[a-z_]/.test(path.first.text) && !argumentsOf(path)
    ? bindingOf(path.first)
    : undefined;

/** The keys of a struct's literal. */
export const keysIn = (literal: Token | undefined): string[] =>
  (is(literal, '{') ? (literal?.parts ?? []) : [])
    .filter((token) => token.kind === 'name' && (token.at === 0 || is(beside(token, -1), ',')))
    .map(({ text }) => text);
