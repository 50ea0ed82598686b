import type { ImportFormat, ImportOptions, ImportReport } from '../../api/types/exchange.js';
import { CographError } from '../../support/errors.js';
import { invalid } from '../checks.js';
import type { Store } from '../records/store.js';
import type { Writer } from '../records/writer.js';
import { applyBundles } from './apply.js';
import { Bundle } from './bundle.js';
import { readPath, readText } from './read.js';
import { expandPath } from './sources.js';

const STRATEGIES = ['replace', 'skip', 'merge', 'fail'];

/** Carries the report out of a transaction that must not be kept. */
class Refusal extends Error {
  readonly report: ImportReport;

  constructor(report: ImportReport) {
    super('The import was refused.');
    this.report = report;
  }
}

function importBundles(store: Store, bundles: Bundle[], options: ImportOptions): ImportReport {
  const { strategy = 'merge', dryRun } = options;
  if (!STRATEGIES.includes(strategy)) throw invalid('strategy', `must be ${STRATEGIES.join(', ')}`);
  if (dryRun) return store.rehearse((writer) => applyBundles(writer, bundles, options));
  const apply = (writer: Writer): ImportReport => {
    const report = applyBundles(writer, bundles, options);
    if (strategy === 'fail' && report.errors.length > 0) throw new Refusal(report);
    return report;
  };
  try {
    return store.write(apply, 'import');
  } catch (error) {
    if (error instanceof Refusal) return error.report;
    throw error;
  }
}

export async function importFile(store: Store, path: string, options: ImportOptions = {}): Promise<ImportReport> {
  return importBundles(store, await readPath(expandPath(path)), options);
}

/** A document that cannot be read at all gives a report with one error. */
export async function importText(
  store: Store,
  data: string,
  options: ImportOptions & { format?: ImportFormat } = {},
): Promise<ImportReport> {
  try {
    return importBundles(store, [await readText(data, options.format)], options);
  } catch (error) {
    if (!(error instanceof CographError) || error.code !== 'INVALID_INPUT') throw error;
    const nothing = new Bundle(options.format ?? 'json');
    nothing.problems.push(error.message);
    return importBundles(store, [nothing], { dryRun: true });
  }
}
