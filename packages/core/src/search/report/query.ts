// From a report to what is asked of the text index.
import type { FileRole } from '../file-roles.js';
import { type Concept, conceptOf, parseQuery, type Query, wordsIn } from '../rank/query.js';
import { REPORT_PARTS, TERMS } from '../rank/weights.js';
import { addressesIn } from '../routes/match.js';
import { identifierParts, queryTerms, STOP_WORDS } from '../terms.js';
import { FILLER } from './noise.js';
import type { Report } from './read.js';

const MAX_CONCEPTS = 80;
const MAX_ADDRESSES = 16;

/** A report speaks of tests and documents in passing. Only a title that makes them the work asks for them. */
const WORK_ON: [FileRole, RegExp][] = [
  [
    'test',
    /^tests?\b.{0,30}:|^tests? for\b|\b(add|write|fix|update|flaky|failing)( \w+)? (tests?|specs?)( (for|of|in|to)\b|$)/i,
  ],
  [
    'prose',
    /^docs?\b.{0,30}:|\b(readme|changelog)\b|\b(update|improve|fix|write|typo in)( the)? (docs|documentation)\b/i,
  ],
  ['legacy', /\bmigrations?\b/i],
  ['data', /\b(workflows?|translations?)\b|\.(json|ya?ml|toml)\b/i],
];

const LINK = /\bhttps?:\/\/[^\s)>"'`]+/g;
/** A link to a tracker, a forge or an image is no request to the project. */
const FOREIGN_LINK = /^https?:\/\/[^/]*\b(github(usercontent)?|gitlab|stackoverflow|wikipedia|readthedocs|imgur)\./;

const withoutLinks = (text: string): string =>
  text.replace(LINK, (url) => (FOREIGN_LINK.test(url) ? ' ' : url.replace(/^\w+:\/\/[^/]*/, ' ')));

/** Each term of a text with the word that it came from, and how often it occurs. */
function countTerms(text: string): Map<string, { word: string; count: number; isWhole: boolean }> {
  const counts = new Map<string, { word: string; count: number; isWhole: boolean }>();
  for (const word of wordsIn(withoutLinks(text))) {
    if (STOP_WORDS.has(word.toLowerCase())) continue;
    const isCompound = identifierParts(word).length > 1;
    queryTerms(word).forEach((term, at) => {
      if (FILLER.has(term) || /^\d{1,2}$|^[a-z]$/.test(term)) return;
      const known = counts.get(term) ?? { word, count: 0, isWhole: isCompound && at === 0 };
      known.count += isCompound && at > 0 ? TERMS.identifierPart : 1;
      counts.set(term, known);
    });
  }
  return counts;
}

/** A word counts for more in the title than in prose, and for least in code. Repeating it adds less each time. */
function conceptsOf({ title, prose, code, errors }: Report): Concept[] {
  const parts = { title: [title], prose: [...new Set([...prose, ...errors])], code };
  const concepts = new Map<string, Concept>();
  for (const part of ['title', 'prose', 'code'] as const) {
    for (const [term, { word, count, isWhole }] of countTerms(parts[part].join('\n'))) {
      const concept = concepts.get(term) ?? conceptOf(term, word, 0, part === 'title' && !isWhole);
      concept.weight += (REPORT_PARTS[part] * 2 * count) / (count + 1);
      concepts.set(term, concept);
    }
  }
  return [...concepts.values()].sort((a, b) => b.weight - a.weight).slice(0, MAX_CONCEPTS);
}

export interface ReportQueries {
  /** The title, as a question. */
  title: Query;
  /** All of its words, and its URLs. */
  whole: Query;
}

export function queriesOf(report: Report): ReportQueries {
  const asked = parseQuery(withoutLinks(report.title));
  const telling = asked.concepts.filter(({ term }) => !FILLER.has(term));
  const roles = new Set(WORK_ON.filter(([, words]) => words.test(report.title)).map(([role]) => role));
  const title = { ...asked, roles, concepts: telling.some(({ word }) => word) ? telling : asked.concepts };
  const text = [report.title, ...report.prose, ...report.code].join('\n');
  const concepts = conceptsOf(report);
  const whole = {
    ...title,
    concepts: concepts.length > 0 ? concepts : title.concepts,
    identifiers: [],
    phrase: [],
    isOneWord: false,
    addresses: addressesIn(text)
      .filter(({ url }) => !FOREIGN_LINK.test(url))
      .slice(0, MAX_ADDRESSES),
  };
  return { title, whole };
}
