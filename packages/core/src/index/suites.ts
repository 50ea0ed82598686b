// The test runners that a project has, and the files that they or cograph.json declare to be tests.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { patternMatcher } from '../files/ignore-rules.js';
import { folderOf, isInside } from '../files/paths.js';
import { isCode, RUNNERS } from '../frameworks/registry.js';
import { presenceKeys } from '../link/lookups.js';
import { createWorld, type World } from '../link/world.js';
import { Flag } from '../model/edges.js';
import type { Runner, Suite, TestProject } from '../model/runner.js';
import { getOrCreate, pushTo } from '../support/collections.js';
import { currentSource } from './current-world.js';
import { altersFileList, type Delta, touchedFiles } from './delta.js';
import type { Derived } from './derived.js';
import type { Snapshot } from './snapshot.js';
import type { FileEntry } from './store/files.js';
import { FileFlag } from './store/schema.js';

export interface RunnerSuite extends Suite {
  runner: Runner;
}

interface Answer {
  ask(): unknown;
  text: string | undefined;
}

/** What the runners have asked about a project, so that a change which alters none of the answers leaves the suites. */
interface Asked {
  /** It knows the questions about which files there are. */
  world: World;
  /** The paths whose text or symbols were read. */
  read: Set<string>;
  imports: Map<string, Answer>;
  /** About providers, and about configs outside the index. */
  others: Map<string, Answer>;
}

function noted<Value>(answers: Map<string, Answer>, key: string, ask: () => Value): Value {
  const value = ask();
  answers.set(key, { ask, text: JSON.stringify(value) });
  return value;
}

function askedProject(snapshot: Snapshot): { project: TestProject; asked: Asked } {
  const source = currentSource(snapshot);
  const [read, imports, others] = [new Set<string>(), new Map<string, Answer>(), new Map<string, Answer>()];
  const world = createWorld({
    ...source,
    providers: (key) => noted(others, `providers ${key}`, () => source.providers(key)),
    text(path) {
      read.add(path);
      return snapshot.byPath.has(path) ? source.text(path) : noted(others, `text ${path}`, () => source.text(path));
    },
  });
  const idOf = (path: string): number => snapshot.byPath.get(path)?.id ?? 0;
  const project: TestProject = {
    ...world,
    exists: (path) => existsSync(join(snapshot.root, path)),
    importsOf: (path) => noted(imports, path, () => snapshot.facts.specifiers(idOf(path))),
    symbolsOf(path) {
      const graph = snapshot.graph();
      read.add(path);
      return snapshot.symbols
        .inFile(idOf(path))
        .map((symbol) => ({ ...symbol, isTest: (graph.bits(graph.containerEdge(symbol.id)) & Flag.test) !== 0 }));
    },
  };
  return { project, asked: { world, read, imports, others } };
}

export const testProject = (snapshot: Snapshot): TestProject => askedProject(snapshot).project;

/** An edit to ordinary source tells a runner nothing new. */
function mayAlterSuites(delta: Delta, snapshot: Snapshot, { suites, declared }: TestSetting): boolean {
  const matters = (id: number): boolean => {
    const { path, flags } = snapshot.file(id);
    if (suites.some(({ configs }) => configs.includes(path))) return true;
    if (suites.some(({ folder, consults }) => isInside(path, folder) && consults?.(path))) return true;
    return !isCode(path) || (flags & (FileFlag.governs | FileFlag.test)) !== 0 || declared.has(id);
  };
  return altersFileList(delta) || [...delta.edited].some(matters);
}

function altersAnswers(delta: Delta, snapshot: Snapshot, setting: TestSetting): boolean {
  const { world, read, imports, others } = setting.asked;
  const pathsOf = (ids: Iterable<number>): string[] => [...ids].flatMap((id) => snapshot.byId.get(id)?.path ?? []);
  const differs = (answer: Answer | undefined): boolean => !!answer && JSON.stringify(answer.ask()) !== answer.text;
  const touched = [...delta.gone, ...pathsOf(touchedFiles(delta))];
  if (touched.some((path) => read.has(path) || differs(imports.get(path)))) return true;
  if (!mayAlterSuites(delta, snapshot, setting)) return false;
  const keys = new Set([...delta.gone, ...pathsOf(delta.added)].flatMap(presenceKeys));
  return (keys.size > 0 && world.unrecorded().some((key) => keys.has(key))) || [...others.values()].some(differs);
}

export interface TestSetting {
  suites: RunnerSuite[];
  /** Those that are asked about a file, deepest first. */
  suitesAround(path: string): readonly RunnerSuite[];
  /** The files that are tests by a config. */
  declared: Set<number>;
  /** The paths of all the suites' set-up files. */
  setups: Set<string>;
  asked: Asked;
}

function suiteFinder(suites: readonly RunnerSuite[]): TestSetting['suitesAround'] {
  const own = new Map<string, RunnerSuite[]>();
  for (const suite of suites) pushTo(own, suite.folder, suite);
  const known = new Map([['', own.get('') ?? []]]);
  const at = (folder: string): RunnerSuite[] =>
    getOrCreate(known, folder, () => [...(own.get(folder) ?? []), ...at(folderOf(folder))]);
  return (path) => at(folderOf(path));
}

function declaredAmong(
  { config }: Snapshot,
  files: Iterable<FileEntry>,
  setting: Omit<TestSetting, 'declared'>,
): number[] {
  if (config.tests.length === 0 && !setting.suites.some(({ declares }) => declares)) return [];
  const matches = patternMatcher(config.tests);
  const isDeclared = (path: string): boolean =>
    matches(path) || setting.suitesAround(path).some(({ declares }) => declares?.(path));
  const unnamed = [...files].filter(({ path, flags }) => !(flags & FileFlag.test) && isCode(path));
  return unnamed.filter(({ path }) => isDeclared(path)).map(({ id }) => id);
}

export const TEST_SETTING: Derived<TestSetting> = {
  build(snapshot) {
    const { project, asked } = askedProject(snapshot);
    const suites = RUNNERS.flatMap((runner) => runner.suites(project).map((suite) => ({ ...suite, runner })));
    const setups = new Set(suites.flatMap((suite) => suite.setups.map(({ path }) => path)));
    const setting = { suites, suitesAround: suiteFinder(suites), setups, asked };
    return { ...setting, declared: new Set(declaredAmong(snapshot, snapshot.byId.values(), setting)) };
  },
  update(setting, delta, snapshot) {
    if (altersAnswers(delta, snapshot, setting)) return undefined;
    const touched = touchedFiles(delta);
    const files = [...touched].flatMap((id) => snapshot.byId.get(id) ?? []);
    const now = declaredAmong(snapshot, files, setting);
    const before = [...touched].filter((id) => setting.declared.has(id));
    if (before.join() === now.join()) return setting;
    return { ...setting, declared: new Set([...[...setting.declared].filter((id) => !touched.has(id)), ...now]) };
  },
};
