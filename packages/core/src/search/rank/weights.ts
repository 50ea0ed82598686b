// Every number that decides the order of results. docs/benchmarks/search.md shows what each signal adds.
import type { FileRole } from '../file-roles.js';

/** A score is relevance times this blend, so that no amount of nearness or recency lifts code that is beside the point. */
export const BLEND = { relevance: 0.65, proximity: 0.25, recency: 0.1 };

/** Relevance is the sum of these signals, each from 0 to 1. */
export const SIGNALS = {
  text: 0.45,
  fileText: 0.6,
  hits: 0.35,
  symbolName: 0.4,
  definition: 1,
  phrase: 2,
  fileName: 0.8,
  folder: 0.2,
  usage: 0.2,
  size: 0.1,
  meaning: 0.2,
  fileMeaning: 0.25,
};

/** A report is scored by all of its words. Its title is also scored as a question, which adds this share. */
export const TITLE_SHARE = 0.25;

/** What a word of a report counts for, by where it stands. */
export const REPORT_PARTS = { title: 3, prose: 1, code: 0.5 };

/** Likewise for the name of a declaration. */
export const NAMED_IN = { title: 1, prose: 0.5, code: 0.5 };

export type ClueWeights = Record<
  'frame' | 'named' | 'route' | 'quote' | 'screen' | 'graph' | 'mention' | 'tests' | 'history' | 'churn',
  number
>;

/** Each is from 0 to 1, and is added to the signals. A question's names and URLs are in its `definition` already. */
export const CLUES: Record<'question' | 'report', ClueWeights> = {
  question: {
    frame: 1,
    named: 0,
    route: 0,
    quote: 0.5,
    screen: 1.5,
    graph: 0,
    mention: 0.5,
    tests: 0.2,
    history: 0.25,
    churn: 0.1,
  },
  report: {
    frame: 1,
    named: 0.5,
    route: 1,
    quote: 1.5,
    screen: 3,
    graph: 0.5,
    mention: 0.75,
    tests: 0.5,
    history: 0.5,
    churn: 0.25,
  },
};

/** The built-in embedder knows spelling and not sense. It judges the best candidates, with a model or without. */
export const LOCAL = { meaning: 0.2, candidates: 24 };

/** What a term counts for, beside a word of the query as typed. */
export const TERMS = {
  vague: 0.4,
  derived: 0.5,
  shortForm: 0.7,
  identifierPart: 0.6,
  joinedPair: 0.5,
  inPath: 1,
  inName: 1,
};

export const NAME_FIT = {
  /** How much of a name's match is lost when the rest of the name is not in the query. */
  otherWords: 0.7,
  /** A word inside a file's name, as in `urldispatcher`. */
  inside: 0.5,
};

/** `baseRarity` is added to every IDF, so that one rare word does not outweigh all the others. */
export const BM25 = { baseRarity: 0.7, saturation: 1.2, lengthEffect: 0.5, fileSaturation: 2 };

/** Factors on relevance. A query that asks for such files lifts theirs. */
export const ROLES: Record<FileRole, number> = {
  source: 1,
  legacy: 0.7,
  prose: 0.5,
  example: 0.6,
  test: 0.55,
  data: 0.5,
  generated: 0.3,
};

export const FACTORS = {
  /** A chunk outside any symbol, in a file that has symbols: mostly imports. */
  looseLines: 0.85,
  /** A type or interface, when the query asks what the code does. */
  typeOnly: 0.85,
  /** A variable of a few lines, likewise. */
  constant: 0.8,
  /** Each further chunk of one file. */
  sameFile: 0.55,
  /** The `definition` of an identifier among other words, beside one that is the whole query. */
  definitionInSentence: 0.4,
  /** The `definition` of a route's handler. It must outweigh a client, which has the URL as a phrase. */
  handler: 5,
};

/** For one, two and three steps through the graph from the current file, which has 1. */
export const PROXIMITY = [0.8, 0.4, 0.15];

/** An uncommitted edit has a recency of 1. */
export const RECENCY = { newestCommit: 0.6, halfLifeDays: 30 };

/** What expanding a chunk adds to the blend for it later, under a like query and under any other. */
export const EXPANSIONS = { likeQuery: 0.08, otherQuery: 0.02, most: 0.2 };

/** For `recall`. */
export const NOTES = {
  /** The embedding's share of a score. */
  local: 0.2,
  model: 0.6,
  /** A note without the topic's words must stand out this far in meaning, and have this share of the best. */
  minMeaning: 0.15,
  ofBest: 0.6,
  /** With fewer notes, their median says nothing and `usualCosine` stands in. */
  fewest: 5,
  usualCosine: 0.2,
};
