// The entity whose row a value holds, as far as the types and calls around it say.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { SymbolRef } from '../../model/traced.js';
import { firstDefined } from '../../support/collections.js';
import { argumentsOf, bindingAt, headOf, type Link, linksAfter, type Path, pathsIn } from '../source-text/rust-code.js';
import { rustTokens, tokensUntil } from '../source-text/rust-items.js';
import type { Resolver } from '../source-text/rust-names.js';
import { allTokens, beside, is, type Token } from '../source-text/tokens.js';
import { type Entity, type Mention, mentionOf } from './entities.js';

export interface Reading {
  file: FrameworkFile;
  resolve: Resolver;
  /** The first tokens of the paths that a statement has accounted for. */
  taken: Set<Token>;
}

const MAX_VARIABLES = 8;

export const mentionAt = ({ resolve }: Reading, path: Path | undefined, from?: string): Mention | undefined =>
  path?.segments.some((name) => /^([A-Z]|self$)/.test(name)) ? mentionOf(resolve(path, from)) : undefined;

/** Undefined if a type has several, as a tuple may. */
function entityInType(reading: Reading, type: readonly Token[], from?: string): Entity | undefined {
  const [only, other] = new Set(pathsIn(type).flatMap((path) => mentionAt(reading, path, from)?.entity ?? []));
  return other ? undefined : only;
}

/** The project's function that is called by this name. */
export function calleeAt({ file }: Reading, { text, line }: Pick<Token, 'text' | 'line'>): SymbolRef | undefined {
  const target = file.calls.find((call) => call.line === line && call.name === text)?.target;
  return target?.kind === 'symbol' ? target : undefined;
}

function resultOf(reading: Reading, { path, symbol }: SymbolRef): Entity | undefined {
  const name = symbol.split('.').at(-1) ?? '';
  const declared = allTokens(rustTokens(reading.file, path).parts).filter(
    (one) => is(one, name) && is(beside(one, -1), 'fn'),
  );
  const results = declared.map((token) => {
    const header = tokensUntil(token, (one) => is(one, '{') || is(one, ';')).slice(0, -1);
    const arrow = header.findIndex((one) => is(one, '->'));
    return arrow < 0 ? undefined : entityInType(reading, header.slice(arrow), path);
  });
  return new Set(results).size === 1 ? results[0] : undefined;
}

/** For the value of a chain, after these of its links. */
export function entityOf(
  reading: Reading,
  start: Path | undefined,
  links?: readonly Link[],
  depth = 0,
): Entity | undefined {
  if (!start || depth > MAX_VARIABLES) return undefined;
  for (const { name, args } of (links ?? linksAfter(start)).toReversed()) {
    if (!args && !is(name, 'await')) return undefined;
    if (/^find_(also_|with_)related$/.test(name.text)) return undefined;
    if (is(name, 'find_related')) return mentionAt(reading, headOf(args?.parts ?? []))?.entity;
    const callee = args && calleeAt(reading, name);
    const result = callee && resultOf(reading, callee);
    if (result) return result;
  }
  const callee = argumentsOf(start) && calleeAt(reading, { text: start.segments.at(-1) ?? '', line: start.first.line });
  const own = (callee && resultOf(reading, callee)) ?? mentionAt(reading, start)?.entity;
  if (own) return own;
  const { type = [], value = [] } = bindingAt(start) ?? {};
  // Each branch of an `if` or a `match` gives the same type.
  const branches = is(value[0], 'if') || is(value[0], 'match') ? pathsIn(value.filter((one) => is(one, '{'))) : [];
  const built = firstDefined(branches, (path) => (mentionAt(reading, path)?.part === 'ActiveModel' ? path : undefined));
  return entityInType(reading, type) ?? entityOf(reading, built ?? headOf(value), undefined, depth + 1);
}
