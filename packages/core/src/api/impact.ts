import { createHistoryReader, findCompanions } from '../analysis/diff/companions.js';
import type { FileChange } from '../analysis/diff/compare.js';
import { changeOfDiff, readDiff } from '../analysis/diff/diff.js';
import { exportGraph, streamGraph } from '../analysis/graph-export.js';
import { measureImpact } from '../analysis/impact/blast.js';
import { doubtsAboutCallers, findCallers } from '../analysis/impact/callers.js';
import { type Change, changeOf } from '../analysis/impact/change.js';
import { findAdjacent, findDependencies } from '../analysis/impact/dependencies.js';
import type { Recall } from '../analysis/impact/memories.js';
import { targetsNamedIn } from '../analysis/impact/narrow.js';
import { leftovers, linesBesideCallers, namesGone } from '../analysis/impact/other-lines.js';
import { withSource } from '../analysis/overview/lines.js';
import { createPrecisePass } from '../analysis/precise/index.js';
import { callersOfRoute } from '../analysis/routes/callers.js';
import { completenessOf } from '../analysis/unknowns/completeness.js';
import type { Snapshot } from '../index/snapshot.js';
import type { Target } from '../index/targets.js';
import { isRouteTarget, resolveTargetOrRoute } from '../search/routes/targets.js';
import { CographError } from '../support/errors.js';
import type { Across } from './across.js';
import type { ProjectParts } from './parts.js';
import type { CallOptions } from './types/calls.js';
import type {
  Blast,
  BlastOptions,
  Breakage,
  Callers,
  DiffRange,
  Impact,
  ImpactMethods,
  ImpactOptions,
} from './types/impact.js';
import type { BreakageElsewhere } from './types/links.js';

const MAX_CHANGE_LENGTH = 100_000;

function checkOptions({ depth, change = '' }: BlastOptions): void {
  if (depth !== undefined && !(Number.isInteger(depth) && depth >= 1)) {
    throw new CographError('INVALID_INPUT', `depth must be a whole number of at least 1, not ${depth}.`);
  }
  if (change.length > MAX_CHANGE_LENGTH)
    throw new CographError('LIMIT_EXCEEDED', `change may have at most ${MAX_CHANGE_LENGTH} characters.`);
}

export function impactMethods(parts: ProjectParts): ImpactMethods {
  const {
    root,
    options: project,
    read,
    readText,
    readAcross,
    readWithMemories,
    withLinks,
    withDefaults,
    onClose,
  } = parts;
  const precise = createPrecisePass(read);
  onClose(() => precise.close());
  const readHistory = createHistoryReader(root);
  const find = (snapshot: Snapshot, target: string): Target => resolveTargetOrRoute(snapshot, target, project.cwd);
  const readRecalling = <T>(
    query: (snapshot: Snapshot, recall: Recall, across?: Across) => T,
    call: CallOptions,
  ): Promise<T> =>
    withLinks(
      (join) =>
        readWithMemories(
          read,
          (snapshot, recall) => join(snapshot, (across) => query(snapshot, recall, across)),
          withDefaults(call),
        ),
      call,
    );
  const impactOf = (snapshot: Snapshot, change: Change, { why, ...options }: ImpactOptions, recall: Recall): Impact => {
    const asked = why === undefined ? undefined : find(snapshot, why);
    if (asked && asked.kind !== 'file')
      throw new CographError('INVALID_INPUT', `why takes a file, and ${asked.label} is a ${asked.kind}.`);
    return measureImpact(snapshot, change, { ...options, why: asked?.file }, recall);
  };
  const blastOf = (
    snapshot: Snapshot,
    target: Target,
    options: BlastOptions,
    recall: Recall,
    across?: Across,
  ): Blast => {
    const { targets, narrowedTo } = targetsNamedIn(snapshot, options.change ?? '', target);
    const own = changeOf(snapshot, targets);
    const change = across?.followAcross(across.view, own) ?? own;
    return { target: target.label, narrowedTo, ...impactOf(snapshot, change, options, recall) };
  };

  const breakageFinder = async (
    files: FileChange[],
    options: DiffRange & CallOptions,
  ): Promise<(snapshot: Snapshot, across?: Across) => [here: Breakage[], elsewhere: BreakageElsewhere[]]> => {
    const { findBreakage, prepareBreakage } = await import('../analysis/broken/index.js');
    const prepared = await prepareBreakage(root, options, files, withDefaults(options).signal);
    return (snapshot, across) => [
      findBreakage(snapshot, files, prepared),
      across?.breakageAcross(across.view, files, prepared) ?? [],
    ];
  };

  return {
    async blast(target, options = {}) {
      checkOptions(options);
      return readRecalling(
        (snapshot, recall, across) => blastOf(snapshot, find(snapshot, target), options, recall, across),
        options,
      );
    },
    async diff(options = {}) {
      checkOptions(options);
      const files = await readDiff(root, options, withDefaults(options));
      const history = files.length > 0 ? await readHistory(options, withDefaults(options).signal) : new Map();
      const findBroken = await breakageFinder(files, options);
      const { gone, ...diff } = await readRecalling((snapshot, recall, across) => {
        const { change: own, changed } = changeOfDiff(snapshot, files);
        const [broken, elsewhere] = findBroken(snapshot, across);
        const change = across?.followAcross(across.view, own, { files, broken: elsewhere }) ?? own;
        return {
          broken,
          changed,
          companions: findCompanions(snapshot, changed, history),
          gone: namesGone(snapshot, files),
          ...impactOf(snapshot, { ...change, breakage: broken }, options, recall),
        };
      }, options);
      const left = gone.length > 0 ? await readText((snapshot) => leftovers(snapshot, gone, diff.broken), options) : [];
      return { ...diff, leftovers: left };
    },
    async broken(options = {}) {
      const files = await readDiff(root, options, withDefaults(options));
      if (files.every(({ cosmetic }) => cosmetic)) return [];
      return (await readAcross(await breakageFinder(files, options), options)).flat();
    },
    async callers(written, options = {}) {
      const answer = await readAcross((snapshot, across): Callers => {
        const target = find(snapshot, written);
        const route = isRouteTarget(written) ? written : undefined;
        return {
          target: target.label,
          callers: findCallers(snapshot, target),
          ...(across?.callersAcross(across.view, target, { route, source: options.source }) ?? {
            elsewhere: [],
            linked: [],
            ...completenessOf(doubtsAboutCallers(snapshot, target)),
          }),
        };
      }, options);
      const settled = options.precise ? await precise.callers(answer.target, withDefaults(options)) : answer.callers;
      if (!isRouteTarget(written) && !options.source) return { ...answer, callers: settled };
      return (options.source ? readText : read)((snapshot) => {
        const callers = isRouteTarget(written) ? callersOfRoute(snapshot, written, settled) : settled;
        if (!options.source) return { ...answer, callers };
        const target = isRouteTarget(written) ? undefined : find(snapshot, written);
        const beside = target?.kind === 'symbol' && linesBesideCallers(snapshot, target.symbol, callers);
        return { ...answer, callers: withSource(snapshot, callers), ...beside };
      }, options);
    },
    async neighborhood(written, options = {}) {
      checkOptions(options);
      const { depth = 1 } = options;
      return readRecalling((snapshot, recall, across) => {
        const target = find(snapshot, written);
        const change = changeOf(snapshot, [target]);
        return {
          ...blastOf(snapshot, target, { depth }, recall, across),
          dependencies: findDependencies(snapshot, change, depth),
          adjacent: findAdjacent(snapshot, change.origins),
        };
      }, options);
    },
    streamGraph: (options = {}) => read(streamGraph, options),
    async graph(options = {}) {
      return options.precise ? precise.graph(withDefaults(options)) : read(exportGraph, options);
    },
  };
}
