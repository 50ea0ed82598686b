// Annotations on the JVM, however they were imported, and wherever a class or a method gets them from.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { firstGiven, memberOf, type SymbolRef, type Traced, type TracedCall } from '../../model/traced.js';
import { lastWord } from '../../support/names.js';

/** How many of the project's own annotations may stand between a symbol and a framework's. */
const MAX_COMPOSITION = 3;

export interface Annotation {
  name: string;
  call: TracedCall;
}

/** What comes from a wildcard import has no package, so the name alone has to tell. Empty for the project's own. */
export function foreignName(value: Traced): string {
  if (value.kind === 'unknown') return value.written ?? '';
  if (value.kind === 'member') return value.typed.kind === 'symbol' ? '' : value.name;
  return value.kind === 'foreign' ? lastWord(value.name) : '';
}

export const isForeign = (call: Call, name: RegExp): boolean => name.test(call.name) && call.target.kind !== 'symbol';

/** Other frameworks have a `@Bean` and a `@Controller` too. `global` is what a wildcard import gives. */
const isFromElsewhere = (value: Traced): boolean =>
  value.kind === 'foreign' && !/^(global$|jakarta\.|javax\.)|\bspring/.test(value.module);

export const isAnnotation = (call: Call, name: RegExp): boolean =>
  isForeign(call, name) && !isFromElsewhere(call.target);

/** Whether a name from a wildcard import may be Spring's. The project's own annotations may be composed of Spring's. */
export const mayUseSpring = ({ imports, decorators }: FrameworkFile): boolean =>
  imports.some(({ specifier }) => /\bspring/.test(specifier)) ||
  decorators.some(
    ({ target }) => target.kind === 'symbol' || (target.kind === 'foreign' && /\bspring/.test(target.module)),
  );

/** The foreign ones, with those that the project's own annotations are composed of. */
export function annotationsOf(file: FrameworkFile, symbol: SymbolRef, depth = 0): Annotation[] {
  return file.decoratorsOf(symbol).flatMap((call) => {
    if (isFromElsewhere(call.callee)) return [];
    if (call.callee.kind !== 'symbol') return [{ name: foreignName(call.callee), call }];
    const parts = depth < MAX_COMPOSITION ? annotationsOf(file, call.callee, depth + 1) : [];
    // What a composed annotation is given stands in for the attributes of its parts.
    return parts.map(({ name, call: part }) => ({
      name,
      call: { ...part, args: [...call.args, ...part.args], keywords: firstKeywords(call.keywords, part.keywords) },
    }));
  });
}

function firstKeywords(outer: Traced, inner: Traced): Traced {
  return outer.kind === 'object' && inner.kind === 'object'
    ? { kind: 'object', entries: [...inner.entries, ...outer.entries] }
    : inner;
}

/** The items of an attribute that may also go by these other names. `value` needs no name. */
export function attribute(file: FrameworkFile, { args, keywords }: TracedCall, ...names: string[]): Traced[] {
  const unnamed = names.includes('value') ? args[0] : undefined;
  return file.items(unnamed ?? firstGiven(...names.map((name) => memberOf(keywords, name))));
}

export const lineOf = (file: FrameworkFile, type: SymbolRef): SymbolRef[] => [
  type,
  ...file.ancestors(type).flatMap((base) => (base.kind === 'symbol' ? [base] : [])),
];

/** Those of the nearest class in the line that has any: on the class itself, or on its member of that name. */
export function inherited(
  file: FrameworkFile,
  line: readonly SymbolRef[],
  wanted: RegExp,
  member?: string,
): Annotation[] {
  for (const { path, symbol } of line) {
    const all = annotationsOf(file, { path, symbol: member ? `${symbol}.${member}` : symbol });
    const found = all.filter(({ name }) => wanted.test(name));
    if (found.length > 0) return found;
  }
  return [];
}

export interface OwnType extends SymbolRef {
  /** The place of its declaration. */
  from: string;
  line: number;
}

export const typesIn = ({ path, symbols }: FrameworkFile, kind: 'class' | 'interface'): OwnType[] =>
  symbols
    .filter((symbol) => symbol.kind === kind)
    .map(({ name, startLine }) => ({ path, symbol: name, from: name, line: startLine }));

/** Says that these annotations, on a class or in it, are understood. */
export function explainIn(file: FrameworkFile, { symbol }: SymbolRef, name: RegExp): void {
  for (const call of file.decorators) {
    const isInside = call.from === symbol || call.from === `${symbol}.${lastWord(call.from)}`;
    if (isInside && isAnnotation(call, name)) file.explain(call);
  }
}

/** Where a member is declared, or else the class that inherits it. */
export function placeOf(file: FrameworkFile, member: SymbolRef, type: OwnType): { from: string; line: number } {
  const own = member.path === file.path ? file.symbols.find(({ name }) => name === member.symbol) : undefined;
  return own ? { from: own.name, line: own.startLine } : { from: type.from, line: type.line };
}

/** No method that a framework calls has more parameters. */
const UNKNOWN_ARGUMENTS = Array.from({ length: 16 }, (): Traced => ({ kind: 'unknown' }));

/** What a method may return, whatever it is given. */
export const resultsOf = (file: FrameworkFile, { path, symbol }: SymbolRef): Traced[] =>
  file.options({
    kind: 'call',
    id: `${path}#${symbol} result`,
    callee: { kind: 'symbol', path, symbol },
    args: UNKNOWN_ARGUMENTS,
    keywords: { kind: 'object', entries: [] },
  });

/** The project's class of which a settled value is an object. */
export function typeOf(value: Traced): SymbolRef | undefined {
  const type = value.kind === 'parameter' ? value.type : value.kind === 'call' ? value.callee : value;
  if (type.kind !== 'symbol' && type.kind !== 'instance' && type.kind !== 'this') return undefined;
  const isClass = value.kind !== 'call' || /^\p{Lu}/u.test(lastWord(type.symbol));
  return isClass ? { path: type.path, symbol: type.symbol } : undefined;
}
