import { readConfig } from '../files/config.js';
import { listFiles } from '../files/list.js';
import type { ProjectParts } from './parts.js';
import type { UnusedMethods } from './types/unused.js';

export function unusedMethods({ root, readAcross, options, withDefaults }: ProjectParts): UnusedMethods {
  /** What `cograph.json` keeps out of the graph is built all the same, and may use the rest. */
  async function withIgnoredFiles(signal?: AbortSignal): Promise<Iterable<string>> {
    const config = readConfig(root);
    return config.ignore.length === 0 ? [] : (await listFiles(root, { ...config, ignore: [] }, signal)).paths;
  }
  return {
    async unused(folder, call) {
      const { findUnused } = await import('../analysis/unused/unused.js');
      const morePaths = await withIgnoredFiles(withDefaults(call).signal);
      return readAcross((snapshot, across) => {
        const elsewhere = across?.usedElsewhere(across.view);
        return findUnused(snapshot, { folder, cwd: options.cwd, morePaths, elsewhere });
      }, call);
    },
  };
}
