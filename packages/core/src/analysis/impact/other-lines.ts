// The text as a second witness beside the graph: the lines that spell a name and that an answer does not list already.
import type { Caller } from '../../api/types/impact.js';
import type { SourcePlace } from '../../api/types/overview.js';
import type { Occurrence } from '../../api/types/search.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { isLiveCode } from '../../memory/documents/formats.js';
import { writtenName } from '../../model/fields.js';
import { filesThatMayHave, findOccurrences } from '../../search/occurrences.js';
import type { FileChange } from '../diff/compare.js';
import { withoutNamesakes } from './namesakes.js';

/** A name in more files than this is an everyday word, whose lines would say nothing of one symbol. */
const MAX_FILES = 150;
/** `lock_and_delete` or `findAll`. A single word is too likely to mean something else. */
const SEVERAL_WORDS = /[^\W_]_[^\W_]|[a-z\d][A-Z]/;
const IMPORT = /^(?:import|from|use)\b|\brequire\(/;

const shortNameOf = (name: string): string => writtenName(name).split('.').at(-1) ?? '';
const keyOf = ({ path, line }: SourcePlace): string => `${path}:${line}`;

function linesWith(snapshot: Snapshot, name: string, listed: readonly SourcePlace[]): Occurrence[] | undefined {
  const files = filesThatMayHave(snapshot, name).filter(({ path }) => isLiveCode(path));
  if (files.length > MAX_FILES) return undefined;
  const known = new Set(listed.map(keyOf));
  return findOccurrences(snapshot, name, files).filter((line) => !known.has(keyOf(line)));
}

/** A symbol's first line that has its name, and the other lines that do. An import in a caller's file goes without saying. */
export function linesBesideCallers(
  snapshot: Snapshot,
  symbol: IndexedSymbol,
  callers: readonly Caller[],
): { declaration?: Occurrence; occurrences?: Occurrence[] } {
  const name = shortNameOf(symbol.name);
  if (!/^[\p{L}\p{N}_$]+$/u.test(name)) return {};
  const own = findOccurrences(snapshot, name, [snapshot.file(symbol.fileId)]).filter(
    ({ line }) => line >= symbol.startLine && line <= symbol.endLine,
  );
  const declaration = own.find(({ source }) => !/^(?:\/[/*]|[*#@])/.test(source)) ?? own[0];
  const head = own.filter(({ line }) => line <= (declaration?.line ?? 0));
  const calling = new Set(callers.map(({ path }) => path));
  const isImport = ({ path, source }: Occurrence): boolean =>
    calling.has(path) && (IMPORT.test(source) || source.replace(/,$/, '') === name);
  const others = linesWith(snapshot, name, [...callers, ...head])?.filter((one) => !isImport(one));
  return { declaration, occurrences: others && withoutNamesakes(snapshot, others, name, symbol.id) };
}

/** The names that a change took away, and that nothing in the project declares any more. */
export function namesGone(snapshot: Snapshot, files: readonly FileChange[]): string[] {
  const removed = files.flatMap(({ oldFacts, newFacts }) => {
    const kept = new Set(newFacts?.symbols.map(({ name }) => name));
    return (oldFacts?.symbols ?? []).flatMap(({ name }) => (kept.has(name) ? [] : shortNameOf(name)));
  });
  return [...new Set(removed)].filter(
    (name) => /^[\w$]+$/.test(name) && SEVERAL_WORDS.test(name) && snapshot.symbols.idsNamed(name).length === 0,
  );
}

export function leftovers(snapshot: Snapshot, gone: readonly string[], broken: readonly SourcePlace[]): Occurrence[] {
  const lines = gone.flatMap((name) => linesWith(snapshot, name, broken) ?? []);
  return [...new Map(lines.map((line) => [keyOf(line), line])).values()];
}
