// Ranks statements against a topic, by their words alone.
import type { RecalledMemory } from '../../api/types/notes.js';
import { queryTerms } from '../../search/terms.js';
import { inverseFrequency, termFrequency } from '../../support/bm25.js';
import { exactTerms } from '../knowledge/queries/ranked.js';
import { isRetired } from './adr.js';
import { statementItem } from './items.js';
import type { Statement } from './statements.js';

/** Nobody saved these as worth recalling, so a hit needs more of the topic than a note does. */
const NOISE = { coverage: 0.4, ofBest: 0.5 };
const BM25 = { saturation: 1.2, lengthEffect: 0.5, headingWeight: 0.3 };
const FACTOR = { retired: 0.6, background: 0.8 };

function countsOf({ lead, text, source }: Statement): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of exactTerms(`${lead} ${source.section}`)) counts.set(term, BM25.headingWeight);
  for (const term of exactTerms(text)) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

export function recallStatements(statements: readonly Statement[], topic: string, limit: number): RecalledMemory[] {
  if (statements.length === 0) return [];
  const counted = statements.map((statement) => ({ statement, counts: countsOf(statement) }));
  const meanLength = sum(counted.map(({ counts }) => counts.size)) / counted.length;
  const terms = queryTerms(topic).map((term) => {
    const holders = counted.filter(({ counts }) => counts.has(term)).length;
    return { term, weight: inverseFrequency(Math.max(1, holders), counted.length) };
  });
  const whole = sum(terms.map(({ weight }) => weight));
  const hits = counted.flatMap(({ statement, counts }) => {
    const held = terms.filter(({ term }) => counts.has(term));
    if (held.length === 0 || sum(held.map(({ weight }) => weight)) < NOISE.coverage * whole) return [];
    const frequencyOf = (term: string): number =>
      termFrequency(counts.get(term) ?? 0, counts.size / meanLength, BM25.saturation, BM25.lengthEffect);
    const factor = isRetired(statement.source.status) ? FACTOR.retired : statement.isBackground ? FACTOR.background : 1;
    return [{ statement, score: (factor * sum(held.map(({ term, weight }) => weight * frequencyOf(term)))) / whole }];
  });
  hits.sort((a, b) => b.score - a.score);
  return hits
    .filter(({ score }) => score >= NOISE.ofBest * (hits[0]?.score ?? 0))
    .slice(0, limit)
    .map(({ statement, score }) => {
      const item = statementItem(statement);
      return { ...item, score, excerpt: item.content };
    });
}
