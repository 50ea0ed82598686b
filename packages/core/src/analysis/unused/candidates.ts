// A declaration that the graph shows no use of, and what may use it all the same.

import { FRAMEWORKS } from '../../frameworks/list.js';
import { languageOf } from '../../frameworks/registry.js';
import { modelsIn } from '../../index/columns.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { Edge, Flag } from '../../model/edges.js';
import { writtenName } from '../../model/fields.js';
import type { Audience, Declared } from '../../model/usage.js';
import { openingsAt } from '../openings/find.js';
import { containerOf } from '../openings/usage.js';
import { isServed, semanticsOf } from '../reach/members.js';
import type { Source, Survey } from './survey.js';

export interface Candidate {
  symbol: IndexedSymbol;
  source: Source;
  declared: Declared;
  audience: Audience;
}

/** An author's word to a linter, or to a reader, that a declaration stays though nothing seems to use it. */
const KEPT =
  /@(public|api|keep|used\w*|(knip|lint)ignore)\b|\b(nolint|noinspection|lint:ignore|ts-prune-ignore|ts-unused-exports)\b|\b(disable|ignore|allow|SuppressWarnings).*unused/i;

function remarksOf(lines: readonly string[], { startLine }: IndexedSymbol, head: string): string {
  let first = startLine - 1;
  while (/^\s*(\/\/|\/?\*|#|@)/.test(lines[first - 1] ?? '')) first--;
  return lines.slice(first, startLine - 1 + head.split('\n').length).join('\n');
}

/** Undefined for a declaration that is there for others, or for the runtime. */
export function candidateOf({ snapshot, texts }: Survey, source: Source, symbol: IndexedSymbol): Candidate | undefined {
  const name = writtenName(symbol.name);
  const code = texts
    .linesOf(source.path)
    .slice(symbol.startLine - 1, symbol.endLine)
    .join('\n');
  const isDefault = symbol.name === 'default';
  // An inline handler, a computed key and the like have no name that code could use.
  if (!/^#?[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name) || /[ /]/.test(symbol.name.replace(' (field)', ''))) return undefined;
  const at = code.search(new RegExp(`(?<![\\w$@])${name.replaceAll('$', '\\$')}(?![\\w$])`));
  if (at < 0 && !isDefault) return undefined;
  const head = code.slice(0, Math.max(at, 0));
  const declared: Declared = {
    path: source.path,
    name,
    isMember: containerOf(snapshot, symbol.id) !== 0,
    isExported: symbol.exported === 1,
    head,
    remarks: remarksOf(texts.linesOf(source.path), symbol, head),
    source: texts.of(source.path),
  };
  const audience = source.rules.audienceOf(declared, source.home);
  return audience === 'outside' || KEPT.test(declared.remarks) || source.rules.isCalledUnnamed(declared)
    ? undefined
    : { symbol, source, declared, audience };
}

/** The edges to a symbol or its members from outside it. */
export function usesOf({ snapshot }: Survey, node: number): number[] {
  const graph = snapshot.graph();
  const own = new Set(graph.withMembers(node));
  return [...own].flatMap((member) =>
    [...graph.incoming.of(member)].filter((edge) => graph.kind(edge) !== Edge.contains && !own.has(graph.from(edge))),
  );
}

/** Whether a framework, or something that the graph cannot see, may call a symbol or one of its members. */
export function isGivenAway({ snapshot }: Survey, node: number): boolean {
  const graph = snapshot.graph();
  const isKnownToFramework = (one: number): boolean =>
    isServed(snapshot, one) ||
    (one !== node && snapshot.nameOf(one).endsWith('.main')) ||
    (graph.bits(graph.containerEdge(one)) & (Flag.explained | Flag.test)) !== 0 ||
    graph.outgoing.of(one).some((edge) => graph.kind(edge) === Edge.provides);
  return (
    modelsIn(snapshot).has(node) ||
    graph.withMembers(node).some(isKnownToFramework) ||
    openingsAt(snapshot, [node], [], () => 'called').some(({ code, role }) => code !== 'unimported_export' || role)
  );
}

/** Why deleting a declaration at the top of a file may do more than take a name away. */
export function doubtOfDeclaration(
  { snapshot, texts }: Survey,
  { symbol, source, declared }: Candidate,
): string | undefined {
  const graph = snapshot.graph();
  const lines = texts.linesOf(source.path);
  const code = lines.slice(symbol.startLine - 1, symbol.endLine).join('\n');
  const { usesLoad } = semanticsOf(snapshot, symbol.id).modules;
  if (symbol.kind === 'variable') {
    const runs = graph.bits(graph.containerEdge(symbol.id)) & Flag.implicit || /\bawait\b|\brequire\(/.test(code);
    if (runs || (!source.rules.marksCallsOnLoad && code.includes('(')))
      return 'its value is made by a call, which may have effects';
    if (/[,[{(]\s*$/.test(declared.head) || /^\s*,/.test(code.slice(declared.head.length + declared.name.length)))
      return 'it is declared together with other names, whose values may depend on it';
    // The constants that follow one in a group may count on from it.
    if (usesLoad && /^\s/.test(code)) return 'it stands in a group, whose other values may depend on it';
  }
  if (symbol.kind === 'class' && source.rules.subclass?.test(code))
    return 'it may be found through its base, without being named';
  if (symbol.kind === 'class' && /\bstatic\s*\{/.test(code)) return 'it has code that runs as it loads';
  return source.rules.reflectsOnModules && source.rules.reflection?.test(texts.of(source.path))
    ? 'its file looks names up at run time'
    : undefined;
}

export function isPlainDecorator({ path, rules }: Source, name: string): boolean {
  const language = languageOf(path)?.name ?? '';
  const knowers = [rules, ...FRAMEWORKS.filter(({ languages }) => languages.includes(language))];
  return knowers.some(({ plainDecorators }) => plainDecorators?.test(name));
}
