// Which project compiles a file, and which other projects it can see. No condition in a project's file is evaluated.

import { globMatcher } from '../../files/globs.js';
import { folderOf, foldersAbove, isInside, joinPath, nameOf } from '../../files/paths.js';
import type { Workspace } from '../../model/language.js';

/** What one file of MSBuild says. Paths are as they are written, with `/`. */
export interface Settings {
  sdks: string[];
  references: string[];
  packages: string[];
  /** Files from outside its folder that it compiles too. */
  linked: string[];
  usings: string[];
  /** By name, those of its properties that matter here. */
  properties: Record<string, string>;
}

export interface Project extends Settings {
  path: string;
  folder: string;
  /** Its own file, and those that it takes settings from. */
  files: string[];
}

/** Each file of MSBuild provides its `Settings` under this key, as JSON. */
export const SETTINGS_KEY = 'msbuild settings';
/** These speak for every project below them. */
export const SHARED_SETTINGS = ['Directory.Build.props', 'Directory.Build.targets'];

/** A path that starts with a property which is not known stays as it is written. */
function pathIn(written: string, file: string, project: string): string {
  if (written.startsWith('$(MSBuildThisFileDirectory)')) return joinPath(folderOf(file), written.replace(/^.*?\)/, ''));
  const rest = written.replace(/^\$\(MSBuildProjectDirectory\)\/?/, '');
  return rest.startsWith('$(') ? rest : joinPath(folderOf(project), rest);
}

function projectAt(path: string, all: ReadonlyMap<string, Settings>): Project {
  const shared = foldersAbove(path).flatMap((folder) => SHARED_SETTINGS.map((name) => joinPath(folder, name)));
  const files = [...shared.filter((file) => all.has(file)).reverse(), path];
  const parts = files.map((file) => ({ file, ...(all.get(file) as Settings) }));
  const pathsOf = (key: 'references' | 'linked'): string[] =>
    parts.flatMap((part) => part[key].map((written) => pathIn(written, part.file, path)));
  const named = (wanted: string): string[] =>
    all.has(wanted)
      ? [wanted]
      : [...all.keys()].filter((other) => nameOf(other).toLowerCase() === nameOf(wanted).toLowerCase());
  return {
    path,
    folder: folderOf(path),
    files,
    sdks: parts.flatMap(({ sdks }) => sdks),
    references: pathsOf('references').flatMap(named),
    packages: parts.flatMap(({ packages }) => packages),
    linked: pathsOf('linked'),
    usings: parts.flatMap(({ usings }) => usings),
    properties: Object.assign({}, ...parts.map(({ properties }) => properties)),
  };
}

export const allProjects = (workspace: Workspace): Project[] =>
  workspace.memo('msbuild projects', () => {
    const all = new Map(
      workspace.providers(SETTINGS_KEY).map(({ path, value }) => [path, JSON.parse(value) as Settings]),
    );
    return [...all.keys()].flatMap((path) => (SHARED_SETTINGS.includes(nameOf(path)) ? [] : projectAt(path, all)));
  });

/** Those of the nearest folder above the file, and those that link it. */
export const projectsOf = (workspace: Workspace, path: string): Project[] =>
  workspace.memo(`msbuild projects of ${path}`, () => {
    const above = allProjects(workspace).filter(({ folder }) => isInside(path, folder));
    const nearest = Math.max(...above.map(({ folder }) => folder.length));
    const linking = allProjects(workspace).filter(({ linked }) =>
      linked.some((one) => one === path || (one.includes('*') && globMatcher([one])(path))),
    );
    return [...new Set([...above.filter(({ folder }) => folder.length === nearest), ...linking])];
  });

/** A project, those that it references, and theirs. */
export const withReferences = (workspace: Workspace, project: Project): ReadonlySet<Project> =>
  workspace.memo(`msbuild references of ${project.path}`, () => {
    const found = new Set([project]);
    for (const { references } of found)
      for (const other of allProjects(workspace)) if (references.includes(other.path)) found.add(other);
    return found;
  });

const IMPLICIT = ['', '.Collections.Generic', '.IO', '.Linq', '.Net.Http', '.Threading', '.Threading.Tasks'].map(
  (name) => `System${name}`,
);
const OF_HOSTS = ['Configuration', 'DependencyInjection', 'Hosting', 'Logging'].map(
  (name) => `Microsoft.Extensions.${name}`,
);
const OF_THE_WEB = ['Builder', 'Hosting', 'Http', 'Routing'].map((name) => `Microsoft.AspNetCore.${name}`);

/** They matter because a project may put its own extension methods in one of these namespaces. */
export function usingsOf({ sdks, usings, properties }: Project): string[] {
  if (!/^(enable|true)$/i.test(properties.ImplicitUsings ?? '')) return usings;
  const has = (sdk: RegExp): boolean => sdks.some((name) => sdk.test(name));
  return [
    ...usings,
    ...IMPLICIT,
    ...(has(/\.(Web|Worker|BlazorWebAssembly)$/) ? [...OF_HOSTS, 'System.Net.Http.Json'] : []),
    ...(has(/\.Web$/) ? OF_THE_WEB : []),
  ];
}
