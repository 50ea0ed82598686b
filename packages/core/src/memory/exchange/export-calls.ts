// Where an export goes: into a text, a file, or a function that takes it piece by piece.
import { existsSync, statSync } from 'node:fs';
import type {
  ExportedMemory,
  ExportFormat,
  ExportOptions,
  ExportReport,
  StreamedExportOptions,
} from '../../api/types/exchange.js';
import { CographError, throwIfAborted } from '../../support/errors.js';
import { writeAtomically } from '../../support/write-file.js';
import { checkFilled, invalid } from '../checks.js';
import { connectToNothing, explainFailure, holdState } from '../records/connection.js';
import type { Store } from '../records/store.js';
import { type Export, exportMemory } from './export.js';
import { expandPath } from './sources.js';

export function exportText(store: Store, format: ExportFormat, options?: ExportOptions): ExportedMemory {
  return store.read((reader) => {
    const { pieces, ...report } = exportMemory(reader, format, options);
    try {
      return { document: [...pieces()].join(''), ...report };
    } catch (cause) {
      if (!(cause instanceof RangeError)) throw cause;
      throw new CographError('LIMIT_EXCEEDED', 'This memory is too large for one text. Export it to a file.', {
        cause,
      });
    }
  });
}

/** Other calls go on meanwhile, and the document is memory as it was at the start. */
async function streamed(
  store: Store,
  { format = 'json', ...options }: StreamedExportOptions,
  send: (pieces: Export['pieces']) => void | Promise<void>,
): Promise<ExportReport> {
  const reader = store.exists() ? store.use(({ path }) => holdState(path)) : connectToNothing();
  try {
    const { pieces, ...report } = exportMemory(reader, format, options);
    await send(function* () {
      try {
        for (const piece of pieces()) {
          throwIfAborted(options.signal);
          yield piece;
        }
      } catch (error) {
        throw explainFailure(error, store.location.database);
      }
      yield '\n';
    });
    return report;
  } finally {
    reader.db.close();
  }
}

export function exportTo(
  store: Store,
  write: (text: string) => unknown,
  options: StreamedExportOptions = {},
): Promise<ExportReport> {
  if (typeof write !== 'function') throw invalid('write', 'must be a function');
  return streamed(store, options, async (pieces) => {
    for (const piece of pieces()) await write(piece);
  });
}

export function exportFile(store: Store, path: string, options: StreamedExportOptions = {}): Promise<ExportReport> {
  checkFilled('path', path);
  const file = expandPath(path);
  const [target, ...own] = [file, ...['', '-wal', '-shm'].map((end) => store.location.database + end)].map(identityOf);
  if (target && own.includes(target))
    throw new CographError('INVALID_INPUT', `${path} holds the memory itself. Export to another file.`);
  return streamed(store, options, (pieces) => writeAtomically(file, pieces));
}

function identityOf(path: string): string | undefined {
  const stats = existsSync(path) ? statSync(path, { bigint: true }) : undefined;
  return stats && `${stats.dev} ${stats.ino}`;
}
