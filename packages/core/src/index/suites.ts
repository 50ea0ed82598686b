// The test runners that a project has, and the files that they or cograph.json declare to be tests.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { patternMatcher } from '../files/ignore-rules.js';
import { isInside } from '../files/paths.js';
import { isCode, RUNNERS } from '../frameworks/registry.js';
import { Flag } from '../model/edges.js';
import type { Runner, Suite, TestProject } from '../model/runner.js';
import { currentWorld } from './current-world.js';
import { altersFileList, type Delta } from './delta.js';
import type { Derived } from './derived.js';
import type { Snapshot } from './snapshot.js';
import { FileFlag } from './store/schema.js';

export interface RunnerSuite extends Suite {
  runner: Runner;
}

export function testProject(snapshot: Snapshot): TestProject {
  const idOf = (path: string): number => snapshot.byPath.get(path)?.id ?? 0;
  return {
    ...currentWorld(snapshot),
    exists: (path) => existsSync(join(snapshot.root, path)),
    importsOf: (path) => snapshot.facts.imports(idOf(path)).map(({ specifier }) => specifier),
    symbolsOf(path) {
      const graph = snapshot.graph();
      return snapshot.symbols
        .inFile(idOf(path))
        .map((symbol) => ({ ...symbol, isTest: (graph.bits(graph.containerEdge(symbol.id)) & Flag.test) !== 0 }));
    },
  };
}

/** An edit to ordinary source tells a runner nothing new. */
function altersSuites(delta: Delta, snapshot: Snapshot, { suites, declared }: TestSetting): boolean {
  const matters = (id: number): boolean => {
    const { path, flags } = snapshot.file(id);
    if (suites.some(({ configs }) => configs.includes(path))) return true;
    if (suites.some(({ folder, consults }) => isInside(path, folder) && consults?.(path))) return true;
    return !isCode(path) || (flags & (FileFlag.governs | FileFlag.test)) !== 0 || declared.has(id);
  };
  return altersFileList(delta) || [...delta.edited].some(matters);
}

export interface TestSetting {
  suites: RunnerSuite[];
  /** The files that are tests by a config. */
  declared: Set<number>;
  /** The paths of all the suites' set-up files. */
  setups: Set<string>;
}

function declaredIn({ config, byId }: Snapshot, suites: readonly Suite[]): Set<number> {
  const declaring = suites.filter(({ declares }) => declares);
  if (config.tests.length + declaring.length === 0) return new Set();
  const matches = patternMatcher(config.tests);
  const isDeclared = (path: string): boolean =>
    matches(path) || declaring.some(({ folder, declares }) => isInside(path, folder) && declares?.(path));
  const unnamed = [...byId.values()].filter(({ path, flags }) => !(flags & FileFlag.test) && isCode(path));
  return new Set(unnamed.filter(({ path }) => isDeclared(path)).map(({ id }) => id));
}

export const TEST_SETTING: Derived<TestSetting> = {
  build(snapshot) {
    const project = testProject(snapshot);
    const suites = RUNNERS.flatMap((runner) => runner.suites(project).map((suite) => ({ ...suite, runner })));
    const setups = new Set(suites.flatMap((suite) => suite.setups.map(({ path }) => path)));
    return { suites, declared: declaredIn(snapshot, suites), setups };
  },
  update: (setting, delta, snapshot) => (altersSuites(delta, snapshot, setting) ? undefined : setting),
};
