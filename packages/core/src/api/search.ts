import { hashOfText } from '../index/update/read-file.js';
import type { EmbeddingStatus } from '../search/embedding/code-embedding.js';
import type { ExpandOptions, SearchOptions } from '../search/options.js';
import type { CodeChunk } from '../search/results.js';
import { type NearbyFiles, nearbyFiles } from '../search/scope.js';
import type { Searcher } from '../search/searcher.js';
import type { CallOptions } from '../support/progress.js';
import type { ProjectParts } from './parts.js';
import { briefTask, type SearchAnswer, type TaskBrief, withMemories } from './search-with-memory.js';

export interface SearchStatus {
  embedding: EmbeddingStatus;
  /** How many expansions ranking has to learn from. */
  expansions: number;
}

export interface SearchMethods {
  /** The code for a question or an identifier, best first, with the memories anchored to it. */
  search(query: string, options?: SearchOptions): Promise<SearchAnswer>;
  /** What to know before a task: its code, the memories on it, and the last checkpoint. */
  startTask(task: string, options?: SearchOptions): Promise<TaskBrief>;
  /** The files one step from this one in the graph, which `currentFile` lifts most. */
  nearbyFiles(file: string, call?: CallOptions): Promise<NearbyFiles>;
  /** A result's whole declaration as it is now. Later searches rank it higher. */
  expandChunk(id: string, options?: ExpandOptions): Promise<CodeChunk>;
  /** Gives every chunk its model vector now, which searches otherwise do bit by bit. `local` has nothing to do. */
  embed(call?: CallOptions): Promise<EmbeddingStatus>;
  /** It asks a model for one fixed sentence, and sends no code. */
  searchStatus(call?: CallOptions): Promise<SearchStatus>;
}

const TASK_RESULTS = 8;

export function searchMethods({ root, options: projectOptions, read, memory, onClose }: ProjectParts): SearchMethods {
  const { cwd, onWarning: warn = (): void => undefined } = projectOptions;
  let opened: Searcher | undefined;
  onClose(() => opened?.close());

  async function searcher(): Promise<Searcher> {
    const { createSearcher } = await import('../search/searcher.js');
    opened ??= createSearcher({ root, cwd, read, hashOf: hashOfText, warn });
    return opened;
  }

  const withDefaults = <Options extends CallOptions>(options?: Options): Options & CallOptions => ({
    ...(options as Options),
    signal: options?.signal ?? projectOptions.signal,
    onProgress: options?.onProgress ?? projectOptions.onProgress,
  });

  async function search(query: string, given?: SearchOptions): Promise<SearchAnswer> {
    const options = withDefaults(given);
    return withMemories(memory, await (await searcher()).search(query, options), options);
  }

  return {
    search,
    async startTask(task, options) {
      const answer = await search(task, { ...options, limit: options?.limit ?? TASK_RESULTS });
      return briefTask(memory, answer, withDefaults(options));
    },
    nearbyFiles: (file, call) => read((snapshot) => nearbyFiles(snapshot, file, cwd), call),
    expandChunk: async (id, options) => (await searcher()).expand(id, withDefaults(options)),
    embed: async (call) => (await searcher()).embedding.embedAll(withDefaults(call)),
    async searchStatus(call) {
      const { embedding, countExpansions } = await searcher();
      return {
        embedding: await embedding.status(withDefaults(call)),
        expansions: await countExpansions(withDefaults(call)),
      };
    },
  };
}
