// For the benchmarks that run a checkout's tests. They keep their records in a folder of their own.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folder = mkdtempSync(join(tmpdir(), 'cograph-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

/** Does `work` with the record of this name in force. One that was never made leaves the graph to select alone. */
export function withRecord(name, work) {
  process.env.COGRAPH_TEST_RECORD = join(folder, name);
  return work();
}

export const failingIn = ({ results }) => results.filter(({ status }) => status === 'failed').map(({ path }) => path);
