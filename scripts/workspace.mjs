// What the scripts know of the repository. Nothing here needs an installed dependency.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const TOP = fileURLToPath(new URL('..', import.meta.url));

export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** Each package of the workspace: its path from the top, its folder and its manifest. */
export function workspacePackages(top = TOP) {
  return ['packages', 'apps']
    .flatMap((group) => readdirSync(join(top, group)).map((name) => `${group}/${name}`))
    .filter((path) => existsSync(join(top, path, 'package.json')))
    .map((path) => ({ path, folder: join(top, path), manifest: readManifest(join(top, path)) }));
}

/** Those that users install. */
export const publishedPackages = (top = TOP) => workspacePackages(top).filter(({ manifest }) => !manifest.private);
