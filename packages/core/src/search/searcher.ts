// One project's search, and what it keeps between queries.
import type { CallOptions } from '../api/types/calls.js';
import type { Environment } from '../api/types/embedding.js';
import type { CodeChunk, ExpandOptions, FoundCode, SearchOptions, SearchResult } from '../api/types/search.js';
import { perSnapshot } from '../index/derived.js';
import type { ReadIndex, Snapshot } from '../index/snapshot.js';
import { CographError } from '../support/errors.js';
import { chunkId, isHead } from './chunks/chunk.js';
import { openBackend } from './embedding/backend.js';
import { type CodeEmbedding, createCodeEmbedding, type PreparedMeaning } from './embedding/code-embedding.js';
import { expandChunk } from './expand.js';
import { checkChunkId, checkFilled, checkSearch, DEFAULT_RESULTS } from './options.js';
import { blend, type Ranked } from './rank/blend.js';
import { findCandidates } from './rank/candidates.js';
import { proximityTo } from './rank/file-links.js';
import { addLocalMeaning } from './rank/local-meaning.js';
import { gistOf, isReport } from './report/read.js';
import { codeChunk, findMatchLines, membersOf } from './results.js';
import { fileNamedIn, resolveFile, resolveScope } from './scope.js';
import { type Knowledge, scoreQuery } from './scoring.js';
import { type ExpansionLog, expansionsPath, openExpansionLog } from './signals/expansions.js';
import { openHistory } from './signals/history.js';
import { type Recency, readRecency } from './signals/recency.js';
import { createSources } from './sources.js';

export interface SearcherParts {
  /** Where the embedding backend's settings come from. */
  env: Environment;
  root: string;
  cwd?: string;
  read: ReadIndex;
  /** The hash that the index keeps of a file's text. */
  hashOf(text: string): string;
  warn(message: string): void;
}

export interface Searcher {
  search(query: string, options: SearchOptions): Promise<FoundCode>;
  expand(id: string, options: ExpandOptions): Promise<CodeChunk>;
  countExpansions(call: CallOptions): Promise<number>;
  embedding: CodeEmbedding;
  close(): void;
}

/** What a search waits for before it reads the index. */
type Prepared = PreparedMeaning & Pick<Knowledge, 'commits'>;

/** Beyond those asked for, so that nearness, recency and expansions have some to lift. */
const SPARE_CANDIDATES = 50;
const ROUNDS = 4;

/** A file may change between the index's look at it and ours. Another round finds it indexed again. */
async function untilSettled<T>(round: () => Promise<T | undefined>): Promise<T> {
  for (let count = 0; count < ROUNDS; count++) {
    const answer = await round();
    if (answer) return answer;
  }
  throw new CographError('BUSY', 'The files in this answer keep changing as they are read. Ask again in a moment.');
}

export function createSearcher({ root, cwd, read, hashOf, warn, env }: SearcherParts): Searcher {
  const sources = createSources(root, hashOf);
  const backend = openBackend(warn, env);
  const embedding = createCodeEmbedding(backend, read, sources);
  const history = openHistory(root);
  let expansions: ExpansionLog | undefined;
  let firstRecency: Promise<Recency> | undefined;
  let hasSearched = false;

  function expansionLog(snapshot: Snapshot): ExpansionLog {
    expansions ??= openExpansionLog(expansionsPath(snapshot), warn);
    return expansions;
  }

  /** Git is asked again only when the index has changed. */
  const recency = perSnapshot((): Promise<Recency> => {
    const early = firstRecency;
    firstRecency = undefined;
    return early ?? readRecency(root, history);
  });

  function gather(snapshot: Snapshot, query: string, options: SearchOptions, { meaningIn, commits }: Prepared) {
    const { limit = DEFAULT_RESULTS, exclude = [], currentFile, path } = options;
    // The paths in a report are clues, each on its own.
    const named = currentFile === undefined && !isReport(query) ? fileNamedIn(snapshot, query) : undefined;
    const current = currentFile === undefined ? named : resolveFile(snapshot, currentFile, cwd);
    const scoring = scoreQuery(snapshot, query, { meaning: meaningIn?.(snapshot), commits, sources });
    const found = findCandidates(snapshot, scoring, {
      count: limit + exclude.length + SPARE_CANDIDATES,
      proximity: current && proximityTo(snapshot, current.id),
      accepts: path === undefined ? undefined : resolveScope(snapshot, path, cwd),
    });
    return { found, current, log: expansionLog(snapshot), recencyOf: snapshot.get(recency) };
  }

  function toResult(ranked: Ranked, termWeights: Map<string, number>, explain = false): SearchResult | undefined {
    const { id, file, chunk, outline, score, parts } = ranked;
    const lines = sources(file);
    if (!lines) return undefined;
    const code = codeChunk(id, file.path, chunk, lines);
    const signatureLine = isHead(chunk) ? (chunk.owner?.headLine ?? null) : null;
    return {
      ...code,
      score,
      signatureLine,
      members: membersOf(chunk, outline, lines),
      matchLines: findMatchLines(code, termWeights),
      ...(explain && { parts }),
    };
  }

  async function searchOnce(query: string, options: SearchOptions, prepared: Prepared): Promise<FoundCode | undefined> {
    const { found, current, log, recencyOf } = await read(
      (snapshot) => gather(snapshot, query, options, prepared),
      options,
    );
    addLocalMeaning(found, sources);
    const ids = found.candidates.map(({ file, chunk }) => chunkId(file.path, chunk));
    const circumstances = {
      hasCurrentFile: Boolean(current),
      expansions: log.boosts(ids, gistOf(query)),
      recencyOf: await recencyOf,
    };
    const excluded = new Set(options.exclude);
    const results = blend(found, circumstances)
      .filter(({ id }) => !excluded.has(id))
      .slice(0, options.limit ?? DEFAULT_RESULTS)
      .map((ranked) => toResult(ranked, found.termWeights, options.explain));
    if (!results.every((result) => result !== undefined)) return undefined;
    const { total, unmatched } = found;
    const notices = prepared.notice ? [prepared.notice] : [];
    return { query, results, total, currentFile: current?.path ?? null, unmatched, notices };
  }

  return {
    embedding,
    async search(query, options) {
      checkSearch(query, options);
      // A command's one search overlaps git's work with the scan.
      if (!hasSearched) firstRecency = readRecency(root, history);
      hasSearched = true;
      const [meaning, commits] = await Promise.all([
        backend.settings.backend === 'local' ? {} : embedding.prepare(gistOf(query), options),
        /\s/.test(query.trim()) ? history() : [],
      ]);
      return untilSettled(() => searchOnce(query, options, { ...meaning, commits }));
    },
    async expand(id, options) {
      checkChunkId(id);
      if (options.query) checkFilled('query', options.query);
      const expandIn = (snapshot: Snapshot): CodeChunk | undefined => {
        const chunk = expandChunk(snapshot, id.trim(), sources, cwd);
        if (chunk) expansionLog(snapshot).record(chunk.id, gistOf(options.query ?? ''));
        return chunk;
      };
      return untilSettled(() => read(expandIn, options));
    },
    countExpansions: (call) => read((snapshot) => expansionLog(snapshot).count(), call),
    close() {
      backend.close();
      expansions?.close();
    },
  };
}
