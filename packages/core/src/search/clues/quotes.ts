// Runs of a report's words that stand in the code too: a message around its placeholders, a pasted line, a flag.
import type { Snapshot } from '../../index/snapshot.js';
import { chunksWithPhrase } from '../corpus.js';
import { isProduct } from '../rank/paths.js';
import type { Report } from '../report/read.js';
import { STOP_WORDS, termsOf } from '../terms.js';
import { add, type Marks, type Places, raise } from './marks.js';

/** Fewer words may stand in a row by chance, unless the writer set them apart. */
const RUN_WORDS = 4;
const MAX_LOOKUPS = 300;
const MAX_RUNS_IN_LINE = 24;
/** Tests and documents quote a message too, so many may be read to find the few that are code. */
const MAX_HOLDERS = 100;
const MAX_SOURCE_FILES = 5;
/** A line that shares this many runs with a chunk is surely from there. */
const CONCLUSIVE_RUNS = 3;

const QUOTED = /`([^`]+)`|"([^"]+)"|“([^”]+)”|(?<!\w)'([^']+)'(?!\w)/g;
const HYPHENATED = /(?<![\w/.-])-{0,2}[a-z]+(?:-[a-z]+)+/g;

export const quotedIn = (line: string): string[] => [...line.matchAll(QUOTED)].map((match) => match.slice(1).join(''));

function runsIn(text: string, fewest: number): string[][] {
  const words = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const length = Math.max(fewest, Math.min(RUN_WORDS, words.length));
  return words
    .slice(0, Math.max(0, words.length - length + 1))
    .map((_, at) => words.slice(at, at + length))
    .filter((run) => run.filter((word) => /\p{L}{2}/u.test(word) && !STOP_WORDS.has(word.toLowerCase())).length > 1)
    .slice(0, MAX_RUNS_IN_LINE)
    .map((run) => termsOf(run.join(' ')));
}

/** The source code in which these terms stand in a row. A chunk has less as more files share them. */
export function holdersOf(
  snapshot: Snapshot,
  places: Places,
  terms: readonly string[],
  maxFiles = MAX_SOURCE_FILES,
): Marks {
  const all = terms.length > 0 ? chunksWithPhrase(snapshot, terms, MAX_HOLDERS + 1) : [];
  const chunks = all.filter((chunk) => isProduct(snapshot, places.fileOf(chunk).entry));
  const files = new Set(chunks.map(places.fileOf)).size;
  const isTelling = all.length <= MAX_HOLDERS && files <= maxFiles;
  return new Map(isTelling ? chunks.map((chunk) => [chunk, 1 / files]) : []);
}

/** By chunk, from 0 to 1. */
export function markQuotes(snapshot: Snapshot, places: Places, { title, prose, code, errors }: Report): Marks {
  const apart = [title, ...prose].flatMap((line) => [...quotedIn(line), ...(line.match(HYPHENATED) ?? [])]);
  const passages = [
    ...[...new Set(apart)].map((text) => runsIn(text, 2)),
    ...[...new Set([title, ...errors.toReversed(), ...code, ...prose.filter((line) => line.startsWith('>'))])].map(
      (line) => runsIn(line, RUN_WORDS),
    ),
  ];
  const marks: Marks = new Map();
  const asked = new Set<string>();
  for (const runs of passages) {
    const shared: Marks = new Map();
    for (const terms of runs) {
      if (asked.size === MAX_LOOKUPS || asked.has(terms.join())) continue;
      asked.add(terms.join());
      for (const [chunk, strength] of holdersOf(snapshot, places, terms)) add(shared, chunk, strength);
    }
    for (const [chunk, count] of shared) raise(marks, chunk, Math.min(1, count / CONCLUSIVE_RUNS));
  }
  // A log full of the project's messages singles none of them out.
  const sure = new Set([...marks].filter(([, strength]) => strength === 1).map(([chunk]) => places.fileOf(chunk)));
  return new Map([...marks].map(([chunk, strength]) => [chunk, strength / Math.sqrt(Math.max(1, sure.size))]));
}
