// From a query's text to the scorer of chunks. A question is taken whole; a report is read part by part.
import type { Signals } from '../api/types/search.js';
import type { Snapshot } from '../index/snapshot.js';
import { type Clue, gatherClues, type Inquiry } from './clues/gather.js';
import { byFile, type Places, placesIn } from './clues/marks.js';
import type { CorpusFile } from './corpus.js';
import type { Scoring } from './rank/candidates.js';
import { parseQuery } from './rank/query.js';
import { addScorers, createScorer, type Meaning, type Scorer, scaleScorer } from './rank/signals.js';
import { matchText } from './rank/text-match.js';
import { CLUES, TITLE_SHARE } from './rank/weights.js';
import { queriesOf } from './report/query.js';
import { isReport, readReport } from './report/read.js';

export interface Knowledge extends Pick<Inquiry, 'commits' | 'sources'> {
  meaning?: Meaning;
}

/** Half of a chunk's clue goes to its whole file, so that clues in several parts of one file add up. */
function scorerOfClue(places: Places, { signal, weight, of, marks, standsAlone = false }: Clue): Scorer {
  const isOfChunks = of === 'chunk';
  const share = isOfChunks ? weight / 2 : weight;
  const files = isOfChunks ? byFile(places, marks) : marks;
  const own = (chunk: number): number => (isOfChunks ? share * (marks.get(chunk) ?? 0) : 0);
  const shared = ({ index }: CorpusFile): number => share * (files.get(index) ?? 0);
  const opensMarkedFile = (chunk: number): boolean => {
    const { first, index } = places.fileOf(chunk);
    return chunk === first && marks.has(index);
  };
  return {
    matches: (chunk) => standsAlone && (isOfChunks ? marks.has(chunk) : opensMarkedFile(chunk)),
    ofChunk: (chunk): Partial<Signals> => ({ [signal]: own(chunk) }),
    sumOfChunk: own,
    ofFile: (file): Partial<Signals> => ({ [signal]: shared(file) }),
    sumOfFile: shared,
  };
}

function clueScorers(snapshot: Snapshot, inquiry: Inquiry, kind: keyof typeof CLUES): Scorer[] {
  const places = placesIn(snapshot);
  return gatherClues(snapshot, places, inquiry, CLUES[kind]).map((clue) => scorerOfClue(places, clue));
}

function scoreQuestion(snapshot: Snapshot, text: string, knowledge: Knowledge): Scoring {
  const query = parseQuery(text);
  const match = matchText(snapshot, query);
  const inquiry = { ...knowledge, report: readReport(text), query, match };
  const clues = query.isOneWord ? [] : clueScorers(snapshot, inquiry, 'question');
  return { query, match, scorer: addScorers([createScorer(snapshot, query, match, knowledge.meaning), ...clues]) };
}

function scoreReport(snapshot: Snapshot, text: string, knowledge: Knowledge): Scoring {
  const report = readReport(text);
  const { title, whole: query } = queriesOf(report);
  // Among so many words, the common ones must count for next to nothing.
  const match = matchText(snapshot, query, 0);
  const ofTitle = matchText(snapshot, title);
  const scorer = addScorers([
    scaleScorer(createScorer(snapshot, title, ofTitle), TITLE_SHARE),
    createScorer(snapshot, { ...query, addresses: [] }, match, knowledge.meaning),
    ...clueScorers(snapshot, { ...knowledge, report, query, match }, 'report'),
  ]);
  // No file has all of a report's words, so how good the answer is goes by the title, and none is called missing.
  return { query: title, match: { ...ofTitle, termWeights: match.termWeights, unmatched: [] }, scorer };
}

export const scoreQuery = (snapshot: Snapshot, text: string, knowledge: Knowledge): Scoring =>
  (isReport(text) ? scoreReport : scoreQuestion)(snapshot, text, knowledge);
