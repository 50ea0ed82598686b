import type { CallOptions } from '../../api/types/calls.js';
import type { ImportFormat, ImportOptions, ImportReport } from '../../api/types/exchange.js';
import { CographError, codeOf, messageOf } from '../../support/errors.js';
import { invalid } from '../checks.js';
import { sha256 } from '../records/hash.js';
import { onCopyOf, type Transactions } from '../records/stand-in.js';
import type { Store } from '../records/store.js';
import { dropBookmark, readBookmark, writeBookmark } from '../records/tracking.js';
import { announceLongWrite, FIRST_SLICE, inSlices } from '../records/turns.js';
import type { Writer } from '../records/writer.js';
import { emptyReport, type Step, stepsOf } from './apply.js';
import { Bundle, type Contents, contentsOf } from './bundle.js';
import { readPath, readText } from './read.js';
import { expandPath } from './sources.js';

const STRATEGIES = ['replace', 'skip', 'merge', 'fail'];

type Options = ImportOptions & CallOptions;

/** Carries the report out of a transaction that must not be kept. */
class Refusal extends Error {
  readonly report: ImportReport;

  constructor(report: ImportReport) {
    super('The import was refused.');
    this.report = report;
  }
}

/** Undefined for an import that is too long for one transaction. */
function fewSteps(all: Contents[]): Step[] | undefined {
  const steps: Step[] = [];
  for (const step of stepsOf(all)) if (steps.push(step) > FIRST_SLICE) return undefined;
  return steps;
}

function importAtOnce(store: Store, steps: Step[], report: ImportReport, options: Options): ImportReport {
  const apply = (writer: Writer): ImportReport => {
    for (const step of steps) step(writer, options, report);
    if (!options.dryRun && options.strategy === 'fail' && report.errors.length > 0) throw new Refusal(report);
    return report;
  };
  try {
    return options.dryRun ? store.rehearse(apply) : store.write(apply, 'import');
  } catch (error) {
    if (error instanceof Refusal) return error.report;
    throw error;
  }
}

/** Names an import by what it holds, so that a repeat finds how far it came. */
function bookmarkOf(all: Contents[]): string {
  let digest = '';
  for (const { entities, relations } of all)
    for (const items of [entities(), relations()])
      for (const item of items) digest = sha256(digest + JSON.stringify(item));
  return `import ${digest}`;
}

/** Under `fail`, what an earlier attempt saved must not count as something that exists. The bookmark says how much. */
async function importInSlices(
  store: Transactions,
  all: Contents[],
  options: Options,
  bookmark?: string,
): Promise<ImportReport> {
  const report = emptyReport(all);
  const savedEarlier = bookmark ? (store.read((reader) => readBookmark<number>(reader, bookmark)) ?? 0) : 0;
  let saved = 0;
  const save = (steps: Step[], isLast: boolean): void => {
    const apply = (writer: Writer): void => {
      announceLongWrite(writer);
      for (const [at, step] of steps.entries())
        step(writer, saved + at < savedEarlier ? { ...options, strategy: 'skip' } : options, report);
      if (bookmark && isLast) dropBookmark(writer, bookmark);
      else if (bookmark) writeBookmark(writer, bookmark, Math.max(savedEarlier, saved + steps.length));
    };
    store.write(apply, saved === 0 ? 'import' : undefined);
    saved += steps.length;
  };
  try {
    await inSlices(stepsOf(all), save, options.signal);
    return report;
  } catch (cause) {
    if (saved === 0 || options.dryRun || !(cause instanceof CographError)) throw cause;
    const state = 'The import stopped part of the way. What it had saved is whole, and repeating it adds the rest.';
    throw new CographError(cause.code, `${state} ${messageOf(cause)}`, { cause });
  }
}

export async function importContents(store: Store, all: Contents[], options: Options = {}): Promise<ImportReport> {
  try {
    const { strategy = 'merge', dryRun } = options;
    if (!STRATEGIES.includes(strategy)) throw invalid('strategy', `must be ${STRATEGIES.join(', ')}`);
    const steps = fewSteps(all);
    if (steps) return importAtOnce(store, steps, emptyReport(all), options);
    const bookmark = strategy === 'fail' ? bookmarkOf(all) : undefined;
    if (dryRun || strategy === 'fail') {
      const report = await onCopyOf(store, (copy) => importInSlices(copy, all, { ...options, dryRun: true }, bookmark));
      if (dryRun || report.errors.length > 0) return report;
    }
    // What somebody saves under one of its names after the rehearsal is left as it is, and reported as skipped.
    return await importInSlices(store, all, strategy === 'fail' ? { ...options, strategy: 'skip' } : options, bookmark);
  } finally {
    for (const contents of all) contents.close?.();
  }
}

export async function importFile(store: Store, path: string, options: Options = {}): Promise<ImportReport> {
  return importContents(store, await readPath(expandPath(path), options.signal), options);
}

/** A document that cannot be read at all gives a report with one error. */
export async function importText(
  store: Store,
  data: string,
  options: Options & { format?: ImportFormat } = {},
): Promise<ImportReport> {
  try {
    return await importContents(store, [contentsOf(await readText(data, options.format))], options);
  } catch (error) {
    if (codeOf(error) !== 'INVALID_INPUT') throw error;
    return { ...emptyReport([contentsOf(new Bundle(options.format ?? 'json'))]), errors: [messageOf(error)] };
  }
}
