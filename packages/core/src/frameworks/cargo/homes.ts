// The crates that run a file's tests, and its module's path in each.

import { nameOf } from '../../files/paths.js';
import { declarersOf, isTestFile, parentOf } from '../../languages/rust/resolve.js';
import type { Workspace } from '../../model/language.js';
import { featureFlag, featuresToMeet } from './cfg.js';
import { outlineOf, type Scope } from './outline.js';
import { defaultFeatures, type Target, targetsOf } from './targets.js';

interface Placement extends Scope {
  target: Target;
}

export interface Home {
  target: Target;
  /** What the names of its tests start with: `cart::total::`, or nothing in a crate's first file. */
  prefix: string;
  /** Those to turn on beside the default ones. */
  features: string[];
}

export const prefixOf = (names: readonly string[]): string => names.map((name) => `${name}::`).join('');

function declarationsOf(workspace: Workspace, path: string): (Scope & { parent: string })[] {
  const written = [...new Set(declarersOf(workspace, path).map((one) => one.path))].flatMap((parent) =>
    outlineOf(workspace, parent).modules.flatMap((module) => (module.file === path ? [{ ...module, parent }] : [])),
  );
  const parent = written.length === 0 ? parentOf(workspace, path) : undefined;
  // Only a macro, such as `automod::dir!`, can declare it unseen.
  if (!parent || outlineOf(workspace, parent).macros.length === 0) return written;
  return [{ parent, names: [nameOf(path.replace(/(\/mod)?\.rs$/, ''))], conditions: [] }];
}

/** Each crate of the package in `folder` that has the file, which may be there more than once. */
export function placementsOf(
  workspace: Workspace,
  folder: string,
  path: string,
  below: readonly string[] = [],
): Placement[] {
  if (below.includes(path)) return [];
  const own = targetsOf(workspace, folder)
    .filter(({ root }) => root === path)
    .map((target) => ({ target, names: [], conditions: target.requiredFeatures.map(featureFlag) }));
  const inherited = declarationsOf(workspace, path).flatMap(({ parent, names, conditions }) =>
    placementsOf(workspace, folder, parent, [...below, path]).map((outer) => ({
      target: outer.target,
      names: [...outer.names, ...names],
      conditions: [...outer.conditions, ...conditions],
    })),
  );
  return [...own, ...inherited];
}

/** None for a file that has no test to run on this system. */
export function homesOf(workspace: Workspace, folder: string, path: string): Home[] {
  return workspace.memo(`cargo homes ${folder}\0${path}`, () => {
    const { tests, macros, conditions: own } = outlineOf(workspace, path);
    return placementsOf(workspace, folder, path).flatMap(({ target, names, conditions }) => {
      const isForTests = target.kind === 'test' || isTestFile(path) || JSON.stringify(conditions).includes('"test"');
      const made = macros
        .filter(({ isInTestModule }) => isInTestModule || isForTests)
        .map(({ condition }) => condition);
      const isProgram = !target.hasHarness && (names.length === 0 || tests.length > 0);
      const needed = { all: [...conditions, ...(isProgram ? own : [{ any: [...tests, ...made] }])] };
      const features = target.isTested ? featuresToMeet(needed, defaultFeatures(workspace, folder)) : undefined;
      return features ? [{ target, prefix: target.hasHarness ? prefixOf(names) : '', features }] : [];
    });
  });
}
