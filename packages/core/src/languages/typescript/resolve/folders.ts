// Where a glob starts: `@/pages/` in `import.meta.glob('@/pages/*.vue')`.
import { folderOf } from '../../../files/paths.js';
import type { Workspace } from '../../../model/language.js';
import { matchesByLevel, pathsOf } from './alias-matches.js';
import { isReal } from './aliased.js';
import { exportTargets, findPackage, packagesAround, splitSpecifier } from './packages.js';
import { type Importer, importerOf, mappedPaths, RELATIVE, resolveStandard } from './standard.js';

/** Aliases are written for files, so the question is put about a file of this name in the folder. */
const SOME_FILE = '_';

function pathsInPackages({ workspace, folder }: Importer, specifier: string): string[] {
  const { name, subpath } = splitSpecifier(specifier);
  const isSubpathImport = specifier.startsWith('#');
  const owner = isSubpathImport
    ? packagesAround(workspace, folder).find(({ manifest }) => manifest.imports)
    : findPackage(workspace, name, folder);
  if (!owner) return [];
  const targets = isSubpathImport
    ? exportTargets(owner.manifest.imports, specifier, ['import'])
    : [...exportTargets(owner.manifest.exports, subpath, ['import']), subpath];
  return targets.map((target) => workspace.join(owner.folder, target));
}

export function resolveFolder(prefix: string, from: string, workspace: Workspace): string[] | undefined {
  const { importer } = importerOf(workspace, from);
  const { folder } = importer;
  if (RELATIVE.test(prefix)) return [workspace.join(folder, prefix)];
  // A glob that starts with `/` or `**` is from the app's root, which is its package unless a config says otherwise.
  const specifier = (prefix || '/') + SOME_FILE;
  const roots = [...packagesAround(workspace, folder).map((owner) => owner.folder), ''];
  const levels = matchesByLevel(workspace, folder, specifier).map((matches) =>
    matches.flatMap((match) => match.rewritten.flatMap((target) => pathsOf(workspace, folder, match, target))),
  );
  const candidates = specifier.startsWith('/')
    ? [...levels, roots.map((root) => workspace.join(root, specifier))]
    : [mappedPaths(importer, specifier), ...levels, pathsInPackages(importer, specifier)];
  for (const paths of candidates) {
    const folders = [...new Set(paths.map(folderOf))].filter((one) => workspace.filesUnder(one).length > 0);
    if (folders.length > 0) return specifier.startsWith('/') ? folders.slice(0, 1) : folders;
  }
  return isReal(resolveStandard(importer, specifier)) ? [] : undefined;
}
