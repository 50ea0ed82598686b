// `dotnet test` has two platforms behind it, which take different arguments.

import { parseJsonObject } from '../../files/jsonc.js';
import { foldersAbove, joinPath } from '../../files/paths.js';
import type { Project } from '../../languages/csharp/projects.js';
import { valuesAt } from '../../languages/toml.js';
import type { Workspace } from '../../model/language.js';

export interface Platform {
  /** What follows `dotnet test`, to run these classes of a project. */
  select(project: string, classes: readonly string[]): string[];
  /** What has a run write its TRX reports to a folder. */
  report(folder: string): string[];
}

/** It matches a part of the name, since a class with parameters has those after its own. */
const filterFor = (classes: readonly string[]): string[] => [
  '--filter',
  classes.map((name) => `FullyQualifiedName~${name}`).join('|'),
];

const VSTEST: Platform = {
  select: (project, classes) => [project, ...filterFor(classes)],
  report: (folder) => ['--logger', 'trx', '--results-directory', folder],
};

/** The `global.json` that speaks for a project. */
export const sdkSettingsOf = (workspace: Workspace, { path }: Project): string | undefined =>
  foldersAbove(path)
    .map((folder) => joinPath(folder, 'global.json'))
    .find(workspace.has);

export function platformOf(workspace: Workspace, project: Project): Platform {
  const { properties, sdks, packages } = project;
  const settings = sdkSettingsOf(workspace, project);
  const [runner] = valuesAt(parseJsonObject((settings && workspace.read(settings)) || '').value, 'test', 'runner');
  const isNative = runner === 'Microsoft.Testing.Platform';
  // Without that setting, a project may still have VSTest pass the arguments after `--` on.
  const isBridged = /^true$/i.test(
    properties.TestingPlatformDotnetTestSupport ??
      String(sdks.includes('MSTest.Sdk') && properties.UseVSTest !== 'true'),
  );
  if (!isNative && !isBridged) return VSTEST;
  const isXunit = packages.some((name) => name.startsWith('xunit.v3'));
  return {
    select: (path, classes) => [
      ...(isNative ? ['--project', path] : [path, '--']),
      ...(isXunit ? classes.flatMap((name) => ['--filter-class', `${name}*`]) : filterFor(classes)),
    ],
    report: (folder) => [isXunit ? '--report-xunit-trx' : '--report-trx', '--results-directory', folder],
  };
}
