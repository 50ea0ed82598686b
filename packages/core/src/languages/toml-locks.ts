// The lock files of Cargo, uv, Poetry and PDM, which list their packages alike.

import { foldersAbove, joinPath } from '../files/paths.js';
import type { Workspace } from '../model/language.js';
import { exactPin, type Pin } from '../model/packaging.js';
import { firstDefined, stringsIn } from '../support/collections.js';
import { readToml, valuesAt } from './toml.js';

/** From the nearest lock file above `from` that has just one version of the package. */
export function lockedPin(
  workspace: Workspace,
  from: string,
  lockFiles: readonly string[],
  isMeant: (name: string) => boolean,
): Pin | undefined {
  const paths = foldersAbove(from).flatMap((folder) => lockFiles.map((name) => joinPath(folder, name)));
  return firstDefined(paths.filter(workspace.has), (path) => {
    const entries = valuesAt(readToml(workspace, path), 'package');
    const own = entries.filter((entry) => stringsIn(valuesAt(entry, 'name')).some(isMeant));
    const [version, other] = stringsIn(valuesAt(own, 'version'));
    return version === undefined || other !== undefined ? undefined : exactPin(path, version);
  });
}
