// Which declarations of one file can go.

import type { UnusedKind } from '../../api/types/unused.js';
import { roleOfExport } from '../../frameworks/roles.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { Edge, Flag } from '../../model/edges.js';
import { unmarked } from '../../model/expr.js';
import { once } from '../../support/lazy.js';
import { containerOf } from '../openings/usage.js';
import {
  type Candidate,
  candidateOf,
  doubtOfDeclaration,
  isGivenAway,
  isPlainDecorator,
  usesOf,
} from './candidates.js';
import { doubtOfMember, isBoundMember } from './members.js';
import { namesakesOf } from './namesakes.js';
import { withStranded } from './stranded.js';
import {
  certain,
  type Finding,
  findingAt,
  hidden,
  possible,
  type Source,
  type Survey,
  someOf,
  tested,
  type Verdict,
} from './survey.js';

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

  function isInOffered(member: number): boolean {
    const container = snapshot.symbols.byId(containerOf(snapshot, member));
    return container !== undefined && (isTakenUnseen(container) || isInOffered(container.id));
  }

  function verdictOf(candidate: Candidate, uses: number[]): Verdict | undefined {
    const { symbol, declared, audience } = candidate;
    const isDecorated = decorators().some(
      ({ from, name }) =>
        (from === symbol.name || from.startsWith(`${symbol.name}.`)) && !isPlainDecorator(source, name),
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
    const isOpen = audience !== 'private' && !rules.privateName?.test(declared.name);
    if (isOpen && isInOffered(symbol.id)) return possible('whatever loads its file may call it');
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
    if (symbol.kind === 'extension' || symbol.kind === 'namespace' || survey.elsewhere?.has(symbol.id)) continue;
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
    const isPublic = symbol.exported && !rules.privateName?.test(symbol.name);
    const kind: UnusedKind = isUsed ? 'needless_export' : isMember ? 'member' : isPublic ? 'export' : 'declaration';
    findings.push(findingAt(symbol, kind, verdict));
  }
  return withStranded(survey, source, findings);

  /** Other files may use the members of an object or a type without its name, so only its own edges count. */
  function isKeptHome({ id, kind }: IndexedSymbol): boolean {
    const edges = kind === 'variable' ? usesOf(survey, id) : [...graph.incoming.of(id)];
    return edges.every((edge) => graph.fileOf(graph.from(edge)) === file);
  }
}
