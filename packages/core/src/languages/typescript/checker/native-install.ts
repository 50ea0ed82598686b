// Finds TypeScript 7, whose checker is a native program, where it is installed beside cograph.
import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { repositoryTop } from '../../../files/repositories.js';
import { codeOf } from '../../../support/errors.js';
import { requireModule } from '../../../support/lazy.js';

/** Its interface still changes between minor versions. */
const KNOWN_VERSION = /^7\.1\.\d+$/;

const isWithin = (path: string, folder: string): boolean => join(path, sep).startsWith(join(folder, sep));

/** Whether a package is one of the project's own, as is all that lies beside a cograph that the project installed. */
export function belongsToProject(manifest: string, root: string): boolean {
  const [installer = manifest] = manifest.split(`${sep}node_modules${sep}`);
  return isWithin(manifest, repositoryTop(root) ?? root) || isWithin(root, installer || sep);
}

export function hasNativeChecker(root: string): boolean {
  // It talks through Node's own pipes.
  if (process.env.COGRAPH_NATIVE_CHECKER === 'off' || process.versions.bun) return false;
  try {
    const manifest = requireModule.resolve('typescript/package.json');
    // Nothing of the project is run to answer a question.
    if (belongsToProject(manifest, root)) return false;
    return KNOWN_VERSION.test(JSON.parse(readFileSync(manifest, 'utf8')).version);
  } catch (error) {
    if (codeOf(error) !== 'MODULE_NOT_FOUND') throw error;
    return false;
  }
}
