// Reading configs. Unlike source, they may lie above the root or in `node_modules`, but no symlink may lead further.
import { realpathSync, type Stats, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { CographError } from '../support/errors.js';
import { CONFIG_FILE, type Config, readConfig } from './config.js';
import { mayBeReadAsConfig } from './ignore-rules.js';
import { ifPresent, readTextIfPresent } from './read.js';
import { repositoryTop } from './repositories.js';

const statIfPresent = (path: string): Stats | undefined => ifPresent(() => statSync(path, { throwIfNoEntry: false }));

/** Whether a symlink in any part of the path leads out of the repository, or to a secret. */
function leadsAstray(root: string, path: string): boolean {
  const written = join(root, path);
  const real = ifPresent(() => realpathSync.native(written));
  if (real === undefined || real === written) return false;
  if (!mayBeReadAsConfig(relative(root, real).replaceAll(sep, '/'))) return true;
  // Package managers link packages to a store, which may be anywhere.
  const isOfPackage = /(^|\/)node_modules\//.test(path);
  return !isOfPackage && !real.startsWith(join(repositoryTop(root) ?? root, sep));
}

/** Undefined for a config that is absent, or must not be read. */
export function statConfig(root: string, path: string): Stats | undefined {
  const stats = statIfPresent(join(root, path));
  return stats?.isFile() && mayBeReadAsConfig(path) && !leadsAstray(root, path) ? stats : undefined;
}

export function readConfigText(root: string, path: string): string | undefined {
  return statConfig(root, path) && readTextIfPresent(join(root, path));
}

/** The project's settings. To pass over a file that cannot be read would index what it says to ignore. */
export function readProjectConfig(root: string): Config {
  if (statIfPresent(join(root, CONFIG_FILE)) && leadsAstray(root, CONFIG_FILE)) {
    const cause = 'it is a symlink that leads out of the project, or to a secret';
    throw new CographError('INVALID_CONFIG', `${CONFIG_FILE} cannot be used: ${cause}. Put a copy in its place.`);
  }
  return readConfig(root);
}
