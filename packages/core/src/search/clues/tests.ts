// A test says what the code should do in a user's words, so one that reads like the report leads to its subject.
import { nameOf, stemOf } from '../../files/paths.js';
import type { Snapshot } from '../../index/snapshot.js';
import { type CorpusFile, corpusOf } from '../corpus.js';
import { isProduct, pathFacts } from '../rank/paths.js';
import type { TextMatch } from '../rank/text-match.js';
import { identifierParts } from '../terms.js';
import { add, capped, type Marks, type Places, raise, scaled, strongest } from './marks.js';
import { stepFrom } from './steps.js';

const TESTS_READ = 10;
const SAYS_TEST = /^(?:(?:unit)?tests?|spec)$/;

/** By chunk. The best has a half, the next a third, and so on. */
function likeTests(snapshot: Snapshot, { chunks }: TextMatch): Marks {
  const tests: Marks = new Map();
  for (const { entry, first, count } of corpusOf(snapshot).files) {
    if (!snapshot.isTest(entry)) continue;
    for (let chunk = first; chunk < first + count; chunk++) raise(tests, chunk, chunks.text[chunk] as number);
  }
  return new Map([...strongest(tests, TESTS_READ).keys()].map((chunk, place) => [chunk, 1 / (place + 2)]));
}

/** By file. */
function markCalled(snapshot: Snapshot, places: Places, tests: Marks): Marks {
  const marks: Marks = new Map();
  for (const [chunk, strength] of stepFrom(snapshot, places, tests)) {
    const { entry, index } = places.fileOf(chunk);
    if (!snapshot.isTest(entry)) add(marks, index, strength);
  }
  return scaled(marks);
}

const wordsOfPath = ({ entry }: CorpusFile): Set<string> => new Set(identifierParts(entry.path.replace(/\W/g, '_')));

/** The files that a test is named after. `test_ext_search.py` is of `ext/search.py` sooner than of `search.py`. */
function namesakesOf(snapshot: Snapshot, test: CorpusFile): CorpusFile[] {
  const own = identifierParts(nameOf(stemOf(test.entry.path))).filter((word) => !SAYS_TEST.test(word));
  const words = own.join() === 'index' || own.length === 0 ? [pathFacts(snapshot, test.entry).name] : own;
  const runsFrom = (from: number): string[] =>
    words.slice(from).map((_, more) => words.slice(from, from + more + 1).join(''));
  const names = new Set(words.flatMap((_, from) => runsFrom(from)));
  const inPath = wordsOfPath(test);
  const fits = corpusOf(snapshot)
    .files.filter(({ entry }) => names.has(pathFacts(snapshot, entry).name) && isProduct(snapshot, entry))
    .map((file) => ({ file, shared: [...wordsOfPath(file)].filter((word) => inPath.has(word)).length }));
  const most = Math.max(...fits.map(({ shared }) => shared));
  return fits.filter(({ shared }) => shared === most).map(({ file }) => file);
}

/** By file, from 0 to 1. */
export function markTested(snapshot: Snapshot, places: Places, match: TextMatch): Marks {
  const tests = likeTests(snapshot, match);
  const named: Marks = new Map();
  for (const [chunk, strength] of tests) {
    const files = namesakesOf(snapshot, places.fileOf(chunk));
    for (const { index } of files) add(named, index, strength / files.length);
  }
  const marks: Marks = new Map();
  for (const [file, strength] of [...capped(named), ...markCalled(snapshot, places, tests)])
    add(marks, file, strength / 2);
  return marks;
}
