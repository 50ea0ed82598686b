// Keeps the statements of the last snapshot at hand, so that a call which reads the index anyway reads it only once.
import type { CallOptions } from '../../api/types/calls.js';
import { readConfig } from '../../files/config.js';
import { listFiles } from '../../files/list.js';
import type { ReadIndex } from '../../index/snapshot.js';
import { CographError } from '../../support/errors.js';
import { formatOf } from './formats.js';
import { type Statement, statementsIn } from './statements.js';

export interface Documents {
  /** Reads the index, and notes its statements on the way. Absent without a project. */
  read?: ReadIndex;
  /** As of the last read. */
  lastSeen(): Statement[];
  /** As the working tree has them now. */
  current(call?: CallOptions): Promise<Statement[]>;
  /** Does the work, and gives the statements of the working tree with its result. */
  after<T>(work: () => Promise<T>, call?: CallOptions): Promise<[T, Statement[]]>;
}

interface DocumentOptions {
  code?: ReadIndex;
  /** A watched index is brought up to date at no cost. */
  watch?: boolean;
  warn(message: string): void;
}

export function openDocuments(root: string | undefined, { code, watch, warn }: DocumentOptions): Documents {
  let seen: Statement[] = [];
  let reads = 0;
  const lastSeen = (): Statement[] => seen;
  if (!root || !code) return { lastSeen, current: async () => [], after: async (work) => [await work(), []] };
  const read: ReadIndex = (query, call) =>
    code((snapshot) => {
      seen = statementsIn(snapshot);
      reads++;
      return query(snapshot);
    }, call);

  /** A list of the files is far cheaper than an index, which a project without documents need not build for this. */
  const mayHaveAny = async (call?: CallOptions): Promise<boolean> =>
    seen.length > 0 ||
    (watch === true && reads > 0) ||
    [...(await listFiles(root, readConfig(root), call?.signal)).paths].some(formatOf);

  const current = async (call?: CallOptions): Promise<Statement[]> => {
    try {
      return (await mayHaveAny(call)) ? await read(statementsIn, call) : [];
    } catch (error) {
      if (!(error instanceof CographError) || error.code === 'ABORTED') throw error;
      warn(`What the project's documents say is left out. ${error.message}`);
      return [];
    }
  };
  return {
    read,
    lastSeen,
    current,
    async after(work, call) {
      const before = reads;
      const result = await work();
      return [result, reads > before ? seen : await current(call)];
    },
  };
}
