// Which files can go, and in the others which declarations.

import { Tie } from '../../index/graph/file-graph.js';
import { FileFlag } from '../../index/store/schema.js';
import { Edge } from '../../model/edges.js';
import { semanticsOf } from '../reach/members.js';
import { isInert } from '../tests/governed.js';
import { isGivenAway } from './candidates.js';
import { findEntries } from './entries.js';
import { pathFinder } from './named-files.js';
import { placeDoubter } from './placed-files.js';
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
import { judgeSymbols } from './symbols.js';

function importersOf({ snapshot }: Survey, file: number): number[] {
  const links = snapshot.fileGraph();
  return [...links.incoming.of(file)].map((link) => links.from(link)).filter((other) => other !== file);
}

/** These files and all that they lead to. */
function reachedFrom({ snapshot }: Survey, roots: Iterable<number>, ties = -1): Set<number> {
  const links = snapshot.fileGraph();
  const reached = new Set(roots);
  for (const file of reached)
    for (const link of links.outgoing.of(file)) if (links.bits(link) & ties) reached.add(links.to(link));
  return reached;
}

/** The symbols that entry files export, as their own or through barrels. */
function offeredSymbols(survey: Survey, entries: ReadonlySet<number>): Set<number> {
  const { snapshot, sources, symbolsOf } = survey;
  const graph = snapshot.graph();
  const offered = new Set<number>();
  // A config, a story or a generated file may hand exports on just as well.
  const whole = new Set([...entries, ...[...snapshot.byId.keys()].filter((id) => !sources.has(id))]);
  for (const file of whole) {
    const source = sources.get(file);
    // Where a use needs no import, loading a file takes nothing from it.
    if (source && semanticsOf(snapshot, file).modules.usesLoad) continue;
    const isOffered = (name: string): boolean => !source?.rules.privateName?.test(name);
    for (const { id, name, exported } of source ? symbolsOf(file) : [])
      if (exported && isOffered(name)) offered.add(id);
    const edges = [...graph.outgoing.of(file)];
    for (const edge of edges)
      if (graph.kind(edge) === Edge.reexports || (source && graph.kind(edge) === Edge.names))
        offered.add(graph.to(edge));
    const barrels = [...reachedFrom(survey, [file], Tie.reexports)];
    if (barrels.length === 1 || !snapshot.facts.surface(file)?.starExports.length) continue;
    const named = new Set(
      edges.filter((edge) => graph.kind(edge) === Edge.reexports).map((edge) => graph.fileOf(graph.to(edge))),
    );
    for (const barrel of barrels) if (!named.has(barrel)) whole.add(barrel);
  }
  return offered;
}

export function judgeFiles(survey: Survey): Finding[] {
  const { snapshot, sources, texts, symbolsOf, gapOf, isTest } = survey;
  const graph = snapshot.graph();
  const entries = findEntries(survey);
  const namesOf = pathFinder(survey);
  const pathOf = (file: number): string => snapshot.file(file).path;
  const named = new Map([...sources.values()].map(({ id, path }) => [id, entries.has(id) ? [] : namesOf(path)]));
  for (const [id, lines] of named)
    if (lines.some(({ path }) => !isInert(path) || path.startsWith('.'))) entries.add(id);
  const offered = offeredSymbols(survey, entries);
  // It is known which exports a linked repository takes, so the files that it uses offer no others.
  for (const id of survey.elsewhere?.files ?? []) entries.add(id);
  const inside = new Map([...sources.values()].map((one) => [one.id, judgeSymbols(survey, one, offered)]));
  const topOf = (id: number) => symbolsOf(id).filter((one) => graph.from(graph.containerEdge(one.id)) === id);

  /** A script, or a file that hands its code to a framework, is there to be run. */
  const mayRun = ({ id, flags }: Source): boolean => {
    const top = topOf(id);
    if (semanticsOf(snapshot, id).modules.usesLoad)
      return top.length === 0 || top.some(({ name }) => !inside.get(id)?.some(({ symbol }) => symbol === name));
    const offersNothing =
      !top.some(({ exported }) => exported) &&
      !graph.outgoing.of(id).some((edge) => graph.kind(edge) === Edge.reexports);
    const serves = graph.outgoing
      .of(id)
      .some((edge) => graph.kind(edge) === Edge.provides || graph.kind(edge) === Edge.registers);
    const isScript = (flags & FileFlag.runsOnImport) !== 0 && (offersNothing || !sources.get(id)?.rules.exportLine);
    return serves || isScript || top.some((one) => offered.has(one.id) || isGivenAway(survey, one.id));
  };

  const isImported = (id: number): boolean => importersOf(survey, id).some((other) => !isTest(pathOf(other)));
  const unimported = [...sources.values()].filter(({ id }) => !entries.has(id) && !isImported(id));
  const doubtOfPlace = placeDoubter(survey, isImported);

  function verdictOfUnimported(source: Source): Verdict {
    const { id, flags } = source;
    const tests = importersOf(survey, id).map(pathOf);
    if (tests.length > 0) return tested(tests);
    const gap = gapOf(source);
    if (gap) return hidden(gap);
    const [document] = named.get(id) ?? [];
    if (document) return possible(`${document.path}:${document.line} names it`);
    if (flags & FileFlag.runsOnImport) return possible('nothing imports it, but it has statements, so it may be run');
    // Only a declaration's name tells who uses it where that takes no import.
    const doubt = semanticsOf(snapshot, id).modules.usesLoad
      ? inside.get(id)?.find((one) => one.confidence !== 'exact')?.reason
      : doubtOfPlace(source);
    return doubt ? possible(doubt) : certain('nothing imports or names it');
  }

  const verdicts = new Map(unimported.flatMap((one) => (mayRun(one) ? [] : [[one.id, verdictOfUnimported(one)]])));
  const isRoot = (id: number): boolean => {
    if (!sources.has(id)) return !isTest(pathOf(id));
    const verdict = verdicts.get(id);
    return entries.has(id) || (!isImported(id) && verdict?.confidence !== 'exact' && !verdict?.onlyTests);
  };
  let live = reachedFrom(survey, [...snapshot.byId.keys()].filter(isRoot));
  const running = [...sources.values()].filter((one) => !live.has(one.id) && !verdicts.has(one.id) && mayRun(one));
  live = reachedFrom(survey, [...live, ...running.map(({ id }) => id)]);
  for (const { id } of sources.values()) {
    if (live.has(id) || verdicts.has(id)) continue;
    const users = importersOf(survey, id).map(pathOf);
    verdicts.set(id, possible(`only unused files use it: ${someOf(users.filter((path) => !isTest(path)))}`));
  }

  return [...sources.values()].flatMap(({ id, path, rules }): Finding[] => {
    const verdict = verdicts.get(id);
    if (verdict)
      return [
        { path, line: 1, endLine: texts.of(path).trimEnd().split('\n').length, symbol: '', kind: 'file', ...verdict },
      ];
    const findings = inside.get(id) ?? [];
    // With its last export gone, a file is no module, and whatever imports it no longer compiles.
    const exported = rules.exportLine && findings.length > 0 ? topOf(id).filter((one) => one.exported) : [];
    const isEmptied = exported.every(({ name }) =>
      findings.some((one) => one.symbol === name && one.confidence === 'exact'),
    );
    if (exported.length === 0 || !isEmptied) return findings;
    const reason = `no export of its file is used, but it is loaded by ${someOf(importersOf(survey, id).map(pathOf))}`;
    return findings.map((one) => (one.kind === 'export' ? { ...one, ...possible(reason) } : one));
  });
}
