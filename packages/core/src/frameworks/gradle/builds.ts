// Gradle's builds and their projects.

import { folderOf, foldersAbove, foldersFrom, joinPath, nameOf } from '../../files/paths.js';
import type { TestProject } from '../../model/runner.js';
import { GRADLE_SCRIPTS, GRADLE_SETTINGS } from '../junit/builds.js';
import { hasName, plainPath, type Statement, statementsOf, stringsAfter } from './script.js';

export interface Build {
  folder: string;
  /** Paths such as `:a:b`, by folder. The root's is empty, and that of one whose name is computed is undefined. */
  projects: Map<string, string | undefined>;
}

export const statementsAt = (project: TestProject, folder: string, names: readonly string[]): Statement[] =>
  names.map((name) => joinPath(folder, name)).flatMap((path) => (project.has(path) ? statementsOf(project, path) : []));

const absolute = (path: string): string => path.replace(/^:?/, ':');

function listedProjects(project: TestProject, folder: string): Build['projects'] {
  const statements = statementsAt(project, folder, GRADLE_SETTINGS);
  const folders = new Map<string, string>();
  for (const statement of statements) {
    for (const name of stringsAfter(statement, /^include$/))
      folders.set(absolute(name), joinPath(folder, ...name.split(':')));
    const [moved, to] = hasName(statement, /^projectDir$/) ? stringsAfter(statement, /^(project|findProject)$/) : [];
    if (moved && to) folders.set(absolute(moved), joinPath(folder, plainPath(to)));
  }
  const renames = (statement: Statement): boolean =>
    statement.some((word) => {
      const isSet = word.text === 'name' && word.parent?.parts[word.at + 1]?.text === '=';
      return isSet && hasName(statement, /^(project|findProject|children)$/);
    });
  const isRenamed = statements.some(renames);
  return new Map([...[...folders].map(([path, at]) => [at, isRenamed ? undefined : path] as const), [folder, '']]);
}

export function buildsOf(project: TestProject): Build[] {
  return project.memo('gradle builds', () => {
    const foldersWith = (names: readonly string[]): string[] =>
      names.flatMap((name) => project.filesNamed(name)).map(folderOf);
    const scripts = foldersWith(GRADLE_SCRIPTS);
    const roots = new Set([...foldersWith(GRADLE_SETTINGS), ...scripts.filter((one) => nameOf(one) === 'buildSrc')]);
    const builds = new Map([...roots].map((folder) => [folder, { folder, projects: listedProjects(project, folder) }]));
    for (const folder of scripts) {
      const root = foldersFrom(folder).find((above) => roots.has(above));
      const projects = root === undefined ? undefined : builds.get(root)?.projects;
      if (!projects) builds.set(folder, { folder, projects: new Map([[folder, '']]) });
      else if (!projects.has(folder)) projects.set(folder, undefined);
    }
    return [...builds.values()];
  });
}

/** The folder of the project that holds a file. */
export const projectOf = ({ projects }: Build, path: string): string | undefined =>
  foldersAbove(path).find((folder) => projects.has(folder));
