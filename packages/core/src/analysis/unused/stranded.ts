// The private helpers that only unused code uses. Some compilers reject a file in which one is left behind.

import { Edge } from '../../model/edges.js';
import { containerOf } from '../openings/usage.js';
import { candidateOf, isGivenAway, usesOf } from './candidates.js';
import { isBoundMember } from './members.js';
import { namesakesOf } from './namesakes.js';
import { type Finding, findingAt, possible, type Source, type Survey, someOf } from './survey.js';

export function withStranded(survey: Survey, source: Source, findings: readonly Finding[]): Finding[] {
  const { snapshot, symbolsOf, texts } = survey;
  const graph = snapshot.graph();
  const dead = findings.filter(({ confidence }) => confidence === 'exact');
  if (dead.length === 0) return [...findings];
  const deadAt = (line: number): Finding | undefined => dead.find((one) => one.line <= line && line <= one.endLine);
  const isStrict = source.rules.rejectsUnusedHelpers?.(source.path, texts.of) ?? false;
  const helperOf = new Map<Finding, string>();
  const stranded = symbolsOf(source.id).flatMap((symbol): Finding[] => {
    const uses = usesOf(survey, symbol.id).filter((edge) => graph.kind(edge) !== Edge.hands);
    const users = uses.flatMap(
      (edge) => (graph.fileOf(graph.from(edge)) === source.id && deadAt(graph.line(edge))) || [],
    );
    if (uses.length === 0 || users.length < uses.length || deadAt(symbol.startLine)) return [];
    if (findings.some((one) => one.symbol === symbol.name)) return [];
    const isMember = containerOf(snapshot, symbol.id) !== 0;
    const candidate = candidateOf(survey, source, symbol);
    if (
      !candidate ||
      (symbol.exported && candidate.audience !== 'private' && !source.rules.privateName?.test(candidate.declared.name))
    )
      return [];
    for (const user of isStrict ? users : []) helperOf.set(user, symbol.name);
    const isNamedElsewhere =
      texts
        .linesWith(source.path, candidate.declared.name)
        .some(({ line }) => !deadAt(line) && (line < symbol.startLine || line > symbol.endLine)) ||
      namesakesOf(survey, candidate, [], [source.id]).some(({ path }) => path !== source.path);
    if (isNamedElsewhere || (isMember && isBoundMember(survey, symbol)) || isGivenAway(survey, symbol.id)) return [];
    const reason = `only unused code uses it: ${someOf(users.map((user) => user.symbol))}`;
    return [findingAt(symbol, isMember ? 'member' : 'declaration', possible(reason))];
  });
  const checked = findings.map((one) => {
    const helper = helperOf.get(one);
    return helper
      ? { ...one, ...possible(`nothing uses it, but ${helper} has to go with it, or the build fails`) }
      : one;
  });
  return [...checked, ...stranded];
}
