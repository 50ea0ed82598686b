import { type ChangedFile, changeOfDiff, readDiff } from '../analysis/diff/diff.js';
import type { DiffRange } from '../analysis/diff/git-changes.js';
import { exportGraph, type GraphExport } from '../analysis/graph-export.js';
import { type Change, changeOf, type Impact, type ImpactOptions, measureImpact } from '../analysis/impact/blast.js';
import { type Caller, findCallers } from '../analysis/impact/callers.js';
import { type Dependency, findAdjacent, findDependencies } from '../analysis/impact/dependencies.js';
import type { Recall } from '../analysis/impact/memories.js';
import { targetsNamedIn } from '../analysis/impact/narrow.js';
import { createPrecisePass } from '../analysis/precise/index.js';
import { selectTests } from '../analysis/tests/select.js';
import { blindSpots, type Unknown, unknownsFor } from '../analysis/unknowns/unknowns.js';
import type { Snapshot } from '../index/snapshot.js';
import { resolveTarget, type Target } from '../index/targets.js';
import { readWithMemories } from '../memory/public.js';
import { CographError } from '../support/errors.js';
import type { CallOptions } from '../support/progress.js';
import type { ProjectParts } from './parts.js';

export interface BlastOptions extends ImpactOptions, CallOptions {
  /** The planned change in words. Symbols of the target and tables that it names narrow the answer. */
  change?: string;
}

export interface Blast extends Impact {
  /** The target as the graph names it. */
  target: string;
  /** What `change` narrowed the answer to; empty if it named nothing. */
  narrowedTo: string[];
}

export interface Diff extends Impact {
  changed: ChangedFile[];
}

export interface Callers {
  target: string;
  callers: Caller[];
  unknowns: Unknown[];
}

export interface Neighborhood extends Blast {
  /** What the target uses. */
  dependencies: Dependency[];
  /** Source files in the same folder. */
  adjacent: string[];
}

interface PreciseOptions extends CallOptions {
  /** Ask TypeScript's type checker about `possible` calls. It takes seconds. */
  precise?: boolean;
}

/** A target is a file, a folder, `path#Symbol`, a symbol's name or a table's. */
export interface ImpactMethods {
  /** What a change to the target can reach. */
  blast(target: string, options?: BlastOptions): Promise<Blast>;
  /** What the working tree's changes, the staged ones or a branch's can reach. */
  diff(options?: DiffRange & ImpactOptions & CallOptions): Promise<Diff>;
  /** The tests to run for the targets; without any, or with a range as well, for the diff. */
  tests(
    targets?: readonly string[],
    options?: DiffRange & CallOptions,
  ): Promise<{ tests: string[]; unknowns: Unknown[] }>;
  callers(target: string, options?: PreciseOptions): Promise<Callers>;
  /** Both directions, one step each unless `depth` says more. */
  neighborhood(target: string, options?: { depth?: number } & CallOptions): Promise<Neighborhood>;
  graph(options?: PreciseOptions): Promise<GraphExport>;
}

const MAX_CHANGE_LENGTH = 100_000;

function checkOptions({ depth, change = '' }: BlastOptions): void {
  if (depth !== undefined && !(Number.isInteger(depth) && depth >= 1)) {
    throw new CographError('INVALID_INPUT', `depth must be a whole number of at least 1, not ${depth}.`);
  }
  if (change.length > MAX_CHANGE_LENGTH)
    throw new CographError('LIMIT_EXCEEDED', `change may have at most ${MAX_CHANGE_LENGTH} characters.`);
}

function unknownsOf(snapshot: Snapshot, change: Change): Unknown[] {
  const origins = [...change.origins].map((id) => snapshot.file(id));
  return [...blindSpots(snapshot, change.paths), ...change.unknowns, ...unknownsFor(snapshot, origins, [])];
}

export function impactMethods({ root, options: project, read, memory, onClose }: ProjectParts): ImpactMethods {
  const precise = createPrecisePass(read);
  onClose(() => precise.close());
  const find = (snapshot: Snapshot, target: string): Target => resolveTarget(snapshot, target, project.cwd);
  const withDefaults = ({ signal = project.signal, onProgress = project.onProgress }: CallOptions): CallOptions => ({
    signal,
    onProgress,
  });
  const readRecalling = <T>(query: (snapshot: Snapshot, recall: Recall) => T, call: CallOptions): Promise<T> =>
    readWithMemories(memory, read, query, withDefaults(call));
  const blastOf = (snapshot: Snapshot, target: Target, options: BlastOptions, recall: Recall): Blast => {
    const named = options.change ? targetsNamedIn(snapshot, options.change, target) : [];
    const change = changeOf(snapshot, named.length > 0 ? named : [target]);
    return {
      target: target.label,
      narrowedTo: named.map(({ label }) => label),
      ...measureImpact(snapshot, change, options, recall),
    };
  };

  return {
    async blast(target, options = {}) {
      checkOptions(options);
      return readRecalling((snapshot, recall) => blastOf(snapshot, find(snapshot, target), options, recall), options);
    },
    async diff(options = {}) {
      checkOptions(options);
      const files = await readDiff(root, options, withDefaults(options));
      return readRecalling((snapshot, recall) => {
        const { change, changed } = changeOfDiff(snapshot, files);
        return { changed, ...measureImpact(snapshot, change, options, recall) };
      }, options);
    },
    async tests(targets = [], options = {}) {
      const wantsDiff = targets.length === 0 || options.base !== undefined || options.staged;
      const files = wantsDiff ? await readDiff(root, options, withDefaults(options)) : [];
      return read((snapshot) => {
        const changes = [
          changeOf(
            snapshot,
            targets.map((target) => find(snapshot, target)),
          ),
          changeOfDiff(snapshot, files).change,
        ].filter(isAnyChange);
        const tests = new Set(changes.flatMap((change) => selectTests(snapshot, change, change.paths)));
        return { tests: [...tests].sort(), unknowns: changes.flatMap((change) => unknownsOf(snapshot, change)) };
      }, options);
    },
    async callers(written, options = {}) {
      const answer = await read((snapshot): Callers => {
        const target = find(snapshot, written);
        return {
          target: target.label,
          callers: findCallers(snapshot, target),
          unknowns: unknownsOf(snapshot, changeOf(snapshot, [target])),
        };
      }, options);
      return options.precise
        ? { ...answer, callers: await precise.callers(answer.target, withDefaults(options)) }
        : answer;
    },
    async neighborhood(written, options = {}) {
      checkOptions(options);
      const { depth = 1 } = options;
      return readRecalling((snapshot, recall) => {
        const target = find(snapshot, written);
        const change = changeOf(snapshot, [target]);
        return {
          ...blastOf(snapshot, target, { depth }, recall),
          dependencies: findDependencies(snapshot, change, depth),
          adjacent: findAdjacent(snapshot, change.origins),
        };
      }, options);
    },
    async graph(options = {}) {
      return options.precise ? precise.graph(withDefaults(options)) : read(exportGraph, options);
    },
  };
}

const isAnyChange = ({ paths, known, unknowns }: Change): boolean => paths.length + known.length + unknowns.length > 0;
