// The ways in which a project starts a runner: from which folder, with which config, and as which script does.
import { folderOf, isInside, joinPath, nameOf } from '../../files/paths.js';
import type { TestProject } from '../../model/runner.js';
import { scriptConfigs } from './configs.js';
import type { RunnerPackage } from './ownership.js';
import { flagValues, type ScriptCommand } from './package-scripts.js';

export interface Start {
  /** A package's folder. */
  cwd: string;
  config: string | undefined;
  /** The runner finds the config by itself. */
  isDefault: boolean;
  command: ScriptCommand | undefined;
}

export interface ConfigNames {
  /** The config that the runner finds in a folder by itself. */
  defaultIn(folder: string): string | undefined;
  /** The names of all its configs. */
  pattern: RegExp;
  flag: RegExp;
  /** Moves the folder in which the config is looked for. */
  rootFlag?: RegExp;
  /** The usual names of those that are not code. */
  others?: readonly string[];
}

export const firstFile = (project: TestProject, folder: string, names: readonly string[]): string | undefined =>
  names.map((name) => joinPath(folder, name)).find((path) => project.has(path));

export const withExtensions = (...stems: string[]): string[] =>
  stems.flatMap((stem) => ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((extension) => `${stem}.${extension}`));

/** Each package's usual one comes before its others, and outer packages before inner ones. */
export function startsOf(project: TestProject, packages: readonly RunnerPackage[], names: ConfigNames): Start[] {
  const starts: Start[] = [];
  const add = (cwd: string, config: string | undefined, command?: ScriptCommand): void => {
    if (starts.some((start) => start.cwd === cwd && start.config === config)) return;
    starts.push({ cwd, config, isDefault: config === names.defaultIn(cwd), command });
  };
  for (const { folder, commands, usesIt } of packages) {
    const usual = names.defaultIn(folder);
    for (const command of commands) {
      const [named] = flagValues(command.args, names.flag);
      const [root] = names.rootFlag ? flagValues(command.args, names.rootFlag) : [];
      const base = joinPath(folder, root ?? '');
      const path = joinPath(base, named ?? '');
      // The flag may name the folder that holds the config.
      const config = named === undefined ? names.defaultIn(base) : (names.defaultIn(path) ?? path);
      if (config === undefined || project.has(config)) add(folder, config, command);
    }
    if (usual || (usesIt && !starts.some(({ cwd }) => cwd === folder))) add(folder, usual);
  }
  const further = [
    ...scriptConfigs(project).filter((path) => names.pattern.test(nameOf(path))),
    ...(names.others ?? []).flatMap((name) => project.filesNamed(name)),
  ];
  for (const config of further)
    if (!starts.some((start) => start.config === config)) add(packageFolder(packages, config), config);
  return starts;
}

export const packageFolder = (packages: readonly RunnerPackage[], path: string): string =>
  packages.findLast(({ folder }) => isInside(path, folder))?.folder ?? folderOf(path);
