import { hashOfText } from '../index/update/read-file.js';
import { filesThatMayHave, findOccurrences } from '../search/occurrences.js';
import { checkFilled } from '../search/options.js';
import { nearbyFiles, resolveScope } from '../search/scope.js';
import type { Searcher } from '../search/searcher.js';
import type { ProjectParts } from './parts.js';
import { briefTask, withMemories } from './search-with-memory.js';
import type { SearchAnswer, SearchMethods, SearchOptions } from './types/search.js';

const TASK_RESULTS = 8;

export function searchMethods({
  root,
  options: projectOptions,
  read,
  memory,
  embeddingEnv,
  withDefaults,
  onClose,
}: ProjectParts): SearchMethods {
  const { cwd, onWarning: warn = (): void => undefined } = projectOptions;
  let opened: Searcher | undefined;
  onClose(() => opened?.close());

  async function searcher(): Promise<Searcher> {
    const { createSearcher } = await import('../search/searcher.js');
    opened ??= createSearcher({ root, cwd, read, hashOf: hashOfText, warn, env: embeddingEnv });
    return opened;
  }

  async function search(query: string, given?: SearchOptions): Promise<SearchAnswer> {
    const options = withDefaults(given);
    return withMemories(memory, await (await searcher()).search(query, options), options);
  }

  return {
    search,
    async startTask(task, options) {
      const find = (query: string): Promise<SearchAnswer> =>
        search(query, { ...options, limit: options?.limit ?? TASK_RESULTS });
      return briefTask(memory, task, find, withDefaults(options));
    },
    async occurrences(text, options = {}) {
      checkFilled('text', text);
      const { path, ignoreCase } = options;
      return read((snapshot) => {
        const files = filesThatMayHave(snapshot, text);
        return findOccurrences(
          snapshot,
          text,
          path ? files.filter(resolveScope(snapshot, path, cwd)) : files,
          ignoreCase,
        );
      }, options);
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
