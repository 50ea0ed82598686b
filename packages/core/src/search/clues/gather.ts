// All that points at code besides the words that a query shares with it.
import type { Signals } from '../../api/types/search.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { Commit } from '../../support/git-history.js';
import { findDefinitions } from '../rank/definitions.js';
import type { Query } from '../rank/query.js';
import type { TextMatch } from '../rank/text-match.js';
import { type ClueWeights, FACTORS, NAMED_IN } from '../rank/weights.js';
import type { Report } from '../report/read.js';
import type { Sources } from '../sources.js';
import { markChurn, markHistory, pastOf } from './history.js';
import { markFrames, markMentions } from './locations.js';
import { type Marks, type Places, raise } from './marks.js';
import { markNames } from './names.js';
import { markQuotes } from './quotes.js';
import { markScreenWords } from './screen-words.js';
import { markBehind } from './steps.js';
import { markTested } from './tests.js';

export interface Clue {
  signal: keyof Signals;
  weight: number;
  /** Whether `marks` go by chunk or by file. */
  of: 'chunk' | 'file';
  marks: Marks;
  /** Whether its chunks, or the first of each of its files, are results even without a word of the query. */
  standsAlone?: boolean;
}

export interface Inquiry {
  report: Report;
  query: Query;
  match: TextMatch;
  commits: readonly Commit[];
  sources: Sources;
}

function markNamed(snapshot: Snapshot, places: Places, { title, prose, code }: Report): Marks {
  const marks: Marks = new Map();
  const parts = { title, prose: prose.join('\n'), code: code.join('\n') };
  for (const part of ['title', 'prose', 'code'] as const) {
    for (const [chunk, strength] of markNames(snapshot, places, parts[part], part === 'code'))
      raise(marks, chunk, strength * NAMED_IN[part]);
  }
  return marks;
}

function markHandlers(snapshot: Snapshot, query: Query): Marks {
  const marks: Marks = new Map();
  if (query.addresses.length === 0) return marks;
  findDefinitions(snapshot, { ...query, identifiers: [] }).forEach((strength, chunk) => {
    raise(marks, chunk, strength / FACTORS.handler);
  });
  return marks;
}

/** A clue without weight is not looked for. */
export function gatherClues(snapshot: Snapshot, places: Places, inquiry: Inquiry, weights: ClueWeights): Clue[] {
  const { report, query, match, commits, sources } = inquiry;
  const clues: Clue[] = [];
  function look(name: keyof ClueWeights, clue: Omit<Clue, 'weight' | 'marks'>, find: () => Marks): Marks {
    const marks: Marks = weights[name] > 0 ? find() : new Map();
    if (marks.size > 0) clues.push({ ...clue, weight: weights[name], marks });
    return marks;
  }
  const pointed = (signal: keyof Signals) => ({ signal, of: 'chunk', standsAlone: true }) as const;
  const text = [report.title, ...report.prose, ...report.code].join('\n');
  const seeds = [
    look('frame', pointed('frame'), () => markFrames(snapshot, places, report)),
    look('named', pointed('definition'), () => markNamed(snapshot, places, report)),
    look('route', pointed('definition'), () => markHandlers(snapshot, query)),
  ];
  look('quote', pointed('phrase'), () => markQuotes(snapshot, places, report));
  look('screen', pointed('screen'), () => markScreenWords(snapshot, places, sources, text, match));
  look('graph', { signal: 'graph', of: 'chunk' }, () => markBehind(snapshot, places, seeds));
  look('mention', { ...pointed('mention'), of: 'file' }, () => markMentions(snapshot, report));
  look('tests', { signal: 'tests', of: 'file' }, () => markTested(snapshot, places, match));
  look('history', { signal: 'history', of: 'file' }, () => markHistory(snapshot, pastOf(commits), query.concepts));
  look('churn', { signal: 'churn', of: 'file' }, () => markChurn(snapshot, pastOf(commits)));
  return clues;
}
