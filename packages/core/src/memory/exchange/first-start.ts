import { existsSync, statSync } from 'node:fs';
import { extname, join, parse } from 'node:path';
import { CographError, codeOf, messageOf } from '../../support/errors.js';
import type { StoreLocation } from '../records/location.js';
import { type Reader, readSetting, writeSetting } from '../records/records.js';
import type { Store } from '../records/store.js';
import { inSlices } from '../records/turns.js';
import type { Step } from './apply.js';
import { AGENTMEMORY_FILES, sourcesIn } from './sources.js';

const IN_FOLDER = 'cograph-memory.sqlite';

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? extname(path) === '';
}

/** Our database for another server's file or folder: beside the one, or inside the other. */
export function locateBeside(path: string): StoreLocation {
  const { dir, name, base } = parse(path);
  const beside = AGENTMEMORY_FILES.includes(base) ? join(dir, IN_FOLDER) : join(dir, `${name}.cograph.sqlite`);
  const database = isFolder(path) && !existsSync(beside) ? join(path, IN_FOLDER) : beside;
  return { database, prefix: '', inGit: false, beside: true };
}

/** Takes each of the other server's files in, once, and never changes it. */
export async function takeInOnce(store: Store, path: string, warn: (message: string) => void): Promise<void> {
  const files = isFolder(path) ? sourcesIn(path) : [path].filter((file) => existsSync(file));
  for (const file of files) {
    const mark = `taken in ${AGENTMEMORY_FILES.includes(parse(file).base) ? 'agentmemory' : parse(file).base}`;
    const isDone = ({ db }: Reader): boolean => readSetting(db, mark) !== undefined;
    if (store.read(isDone)) continue;
    const [{ readPath }, { emptyReport, stepsOf }] = await Promise.all([import('./read.js'), import('./apply.js')]);
    const all = await readPath(file).catch((cause: unknown) => {
      if (codeOf(cause) !== 'INVALID_INPUT') throw cause;
      // Starting empty would look as if the memory in it were lost.
      const advice = 'Mend that file, or move it away to start without it.';
      throw new CographError('INVALID_INPUT', `${file} cannot be taken in. ${messageOf(cause)} ${advice}`, { cause });
    });
    const report = emptyReport(all);
    const takeIn = (steps: Step[], isLast: boolean): void =>
      store.write(
        (writer) => {
          // Another process may have finished it, and what has been deleted since must not come back.
          if (isDone(writer)) return;
          for (const step of steps) step(writer, {}, report);
          if (isLast) writeSetting(writer.db, mark, writer.now);
        },
        slices++ === 0 ? 'import' : undefined,
      );
    let slices = 0;
    try {
      await inSlices(stepsOf(all), takeIn);
    } finally {
      for (const contents of all) contents.close?.();
    }
    for (const error of report.errors) warn(`${file}: ${error}`);
  }
}
