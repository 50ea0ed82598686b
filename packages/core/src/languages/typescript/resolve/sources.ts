// A package's manifest names built files. These find the source that they are built from.
import { isInside } from '../../../files/paths.js';
import type { Workspace } from '../../../model/language.js';
import { probeFile, probeLoosely } from './probe.js';
import { tsconfigsIn } from './tsconfig.js';

const BUILD_FOLDER =
  /^(\.?(dist|build|out|output|lib|libs|esm?|cjs|mjs|umd|types|dts|compiled)([-_.]\w+)?|es\d+|modern|legacy)$/;
const BUILT_ENDING = /(\.(esm?|cjs|umd|min|modern|module))?(\.d)?\.[cm]?js$|\.d\.[cm]?ts$/;
const SOURCE_FOLDERS = ['src', '', 'source', 'lib'];

/** The file that a path without an extension means: itself, or its folder's index. */
export function probeModule(workspace: Workspace, base: string): string | undefined {
  const index = workspace.join(base, 'index');
  return (
    probeFile(workspace, base) ??
    probeFile(workspace, index) ??
    probeLoosely(workspace, base) ??
    probeLoosely(workspace, index)
  );
}

export function sourceOfBuilt(workspace: Workspace, packageFolder: string, target: string): string | undefined {
  const built = workspace.join(packageFolder, target);
  const base = built.replace(BUILT_ENDING, '');
  const candidates: string[] = [];
  const inSourceFolders = (rest: string): string[] =>
    SOURCE_FOLDERS.map((folder) => workspace.join(packageFolder, folder, rest));
  for (const { outDir, declarationDir, rootDir, include } of tsconfigsIn(workspace, packageFolder)) {
    for (const output of [outDir, declarationDir]) {
      if (!output || !isInside(base, output)) continue;
      const rest = base.slice(output.length + 1);
      const included = include?.[0]?.replace(/\/?\*.*/, '');
      const roots = rootDir === undefined ? [included ?? packageFolder] : [rootDir];
      candidates.push(...roots.map((root) => workspace.join(root, rest)), ...inSourceFolders(rest));
    }
  }
  const segments = base.slice(packageFolder ? packageFolder.length + 1 : 0).split('/');
  candidates.push(workspace.join(packageFolder, 'src', ...segments));
  while (segments.length > 0 && BUILD_FOLDER.test(segments[0] ?? '')) {
    segments.shift();
    candidates.push(...inSourceFolders(segments.join('/') || 'index'));
  }
  for (const candidate of candidates) {
    const source = candidate === base ? undefined : probeModule(workspace, candidate);
    if (source) return source;
  }
  return undefined;
}
