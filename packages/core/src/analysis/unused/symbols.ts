// Whether one declaration can go.

import type { UnusedKind } from '../../api/types/unused.js';
import { roleOfExport } from '../../frameworks/roles.js';
import { modelsIn } from '../../index/columns.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { Edge, Flag } from '../../model/edges.js';
import { unmarked } from '../../model/expr.js';
import { writtenName } from '../../model/fields.js';
import type { Audience, Declared } from '../../model/usage.js';
import { once } from '../../support/lazy.js';
import { openingsAt } from '../openings/find.js';
import { containerOf } from '../openings/usage.js';
import { isServed, semanticsOf } from '../reach/members.js';
import { doubtOfMember, isBoundMember } from './members.js';
import { namesakesOf } from './namesakes.js';
import {
  certain,
  type Finding,
  hidden,
  possible,
  type Source,
  type Survey,
  someOf,
  tested,
  type Verdict,
} from './survey.js';

export interface Candidate {
  symbol: IndexedSymbol;
  source: Source;
  declared: Declared;
  audience: Audience;
}

function candidateOf({ snapshot, texts }: Survey, source: Source, symbol: IndexedSymbol): Candidate | undefined {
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
  const declared: Declared = {
    path: source.path,
    name,
    isMember: containerOf(snapshot, symbol.id) !== 0,
    isExported: symbol.exported === 1,
    head: code.slice(0, Math.max(at, 0)),
    source: texts.of(source.path),
  };
  const audience = source.rules.audienceOf(declared, source.home);
  return audience === 'outside' || source.rules.isCalledUnnamed(declared)
    ? undefined
    : { symbol, source, declared, audience };
}

/** The edges to a symbol or its members from outside it. */
function usesOf({ snapshot }: Survey, node: number): number[] {
  const graph = snapshot.graph();
  const own = new Set(graph.withMembers(node));
  return [...own].flatMap((member) =>
    [...graph.incoming.of(member)].filter((edge) => graph.kind(edge) !== Edge.contains && !own.has(graph.from(edge))),
  );
}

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
function doubtOfDeclaration({ snapshot, texts }: Survey, { symbol, source }: Candidate): string | undefined {
  const graph = snapshot.graph();
  const lines = texts.linesOf(source.path);
  const code = lines.slice(symbol.startLine - 1, symbol.endLine).join('\n');
  const { usesLoad } = semanticsOf(snapshot, symbol.id).modules;
  if (symbol.kind === 'variable') {
    const runs = graph.bits(graph.containerEdge(symbol.id)) & Flag.implicit || /\bawait\b|\brequire\(/.test(code);
    if (runs || (!source.rules.exportLine && code.includes('(')))
      return 'its value is made by a call, which may have effects';
    // The constants that follow one in a group may count on from it.
    if (usesLoad && /^\s/.test(code)) return 'it stands in a group, whose other values may depend on it';
  }
  if (symbol.kind === 'class' && source.rules.findsSubclasses && /^\s*class \w+\(/m.test(code))
    return 'its base may keep a register of subclasses';
  if (symbol.kind === 'class' && /\bstatic\s*\{/.test(code)) return 'it has code that runs as it loads';
  return source.rules.reflection?.test(texts.of(source.path)) && !source.rules.exportLine
    ? 'its file looks names up at run time'
    : undefined;
}

/** `offered` are the symbols that something outside the graph may import. */
export function judgeSymbols(survey: Survey, source: Source, offered: ReadonlySet<number>): Finding[] {
  const { snapshot, symbolsOf, gapOf, isTest } = survey;
  const graph = snapshot.graph();
  const { id: file, path, rules } = source;
  const pathOf = (edge: number): string => snapshot.file(graph.fileOf(graph.from(edge))).path;
  const isInTest = (edge: number): boolean => {
    const containment = graph.containerEdge(graph.from(edge));
    return isTest(pathOf(edge)) || (containment >= 0 && (graph.bits(containment) & Flag.test) !== 0);
  };
  const isOwnExport = (edge: number): boolean =>
    graph.kind(edge) === Edge.reexports &&
    graph.from(edge) === file &&
    Boolean(rules.exportLine?.test(survey.texts.linesOf(path)[graph.line(edge) - 1] ?? ''));
  const decorators = once(() => snapshot.facts.body(file)?.sites.decorators ?? []);
  const exports = once(() => snapshot.facts.surface(file)?.exports ?? []);
  const exportedNames = ({ name }: IndexedSymbol): string[] =>
    exports().flatMap(([as, value]) => (unmarked(value)[0] === 'symbol' && unmarked(value)[1] === name ? as : []));
  const barrels = once(() => [...snapshot.fileGraph().closure([file], Tie.reexports)]);
  const isTakenUnseen = (symbol: IndexedSymbol): boolean =>
    offered.has(symbol.id) || exportedNames(symbol).some((name) => roleOfExport(path, name));

  function verdictOf(candidate: Candidate, uses: number[]): Verdict | undefined {
    const { symbol, declared, audience } = candidate;
    const isDecorated = decorators().some(
      ({ from, name }) =>
        (from === symbol.name || from.startsWith(`${symbol.name}.`)) && !rules.plainDecorators?.test(name),
    );
    if (isDecorated) return undefined;
    const users = uses.map(pathOf);
    const namesakes = namesakesOf(survey, candidate, declared.isMember ? [] : exportedNames(symbol), barrels());
    const others = namesakes.filter((one) => !users.includes(one.path) || (one.path === path && !uses.some(isInTest)));
    if (others.some(({ weight, path: other }) => weight === 'use' && !isTest(other))) return undefined;
    if (isGivenAway(survey, symbol.id)) return undefined;
    const tests = uses.filter((edge) => isInTest(edge)).map(pathOf);
    if (tests.length > 0) return tested(tests);
    if (uses.length > 0) return possible(`nothing uses it, but it is imported or re-exported by ${someOf(users)}`);
    const gap = gapOf(source);
    if (gap) return hidden(gap);
    if (others[0]) return possible(`its name also stands at ${others[0].path}:${others[0].line}`);
    const doubt = declared.isMember ? doubtOfMember(survey, candidate) : doubtOfDeclaration(survey, candidate);
    if (doubt) return possible(doubt);
    return audience === 'doubtful' ? possible('it is public, so other code may use it') : certain('nothing uses it');
  }

  function needlessExport(candidate: Candidate): Verdict | undefined {
    const { symbol } = candidate;
    const namesakes = namesakesOf(survey, candidate, exportedNames(symbol), barrels());
    if (namesakes.some((one) => one.path !== path && one.weight === 'use') || isGivenAway(survey, symbol.id))
      return undefined;
    return possible('only its own file uses it');
  }

  const findings: Finding[] = [];
  for (const symbol of symbolsOf(file)) {
    if (symbol.kind === 'extension' || symbol.kind === 'namespace') continue;
    if (findings.some((one) => one.kind !== 'needless_export' && symbol.name.startsWith(`${one.symbol}.`))) continue;
    const isMember = containerOf(snapshot, symbol.id) !== 0;
    const uses = usesOf(survey, symbol.id).filter((edge) => !isOwnExport(edge));
    const isOnlyNamed = (edge: number): boolean =>
      graph.kind(edge) === Edge.names || graph.kind(edge) === Edge.reexports;
    const isUsed = uses.some((edge) => !isInTest(edge) && !isOnlyNamed(edge));
    const mayHide = rules.exportLine && symbol.exported && !isMember && isKeptHome(symbol);
    if ((isUsed && !mayHide) || (isMember ? isBoundMember(survey, symbol) : isTakenUnseen(symbol))) continue;
    const candidate = candidateOf(survey, source, symbol);
    const verdict = candidate && (isUsed ? needlessExport(candidate) : verdictOf(candidate, uses));
    if (!verdict) continue;
    const isPublic = symbol.exported && !(rules.findsSubclasses && symbol.name.startsWith('_'));
    const kind: UnusedKind = isUsed ? 'needless_export' : isMember ? 'member' : isPublic ? 'export' : 'declaration';
    findings.push({ path, line: symbol.startLine, symbol: symbol.name, kind, ...verdict });
  }
  return findings;

  /** Other files may use the members of an object or a type without its name, so only its own edges count. */
  function isKeptHome({ id, kind }: IndexedSymbol): boolean {
    const edges = kind === 'variable' ? usesOf(survey, id) : [...graph.incoming.of(id)];
    return edges.every((edge) => graph.fileOf(graph.from(edge)) === file);
  }
}
