// A class is found by the package that its file declares, so any build layout works.
import { folderOf, foldersAbove, isInside, nameOf } from '../../files/paths.js';
import type { Resolution, Workspace } from '../../model/language.js';
import { pushTo } from '../../support/collections.js';

/** For `a.b.C`, or `a.b.*`. */
export const keyOf = (name: string): string => `java ${name}`;

export const MAIN_SOURCES = /(^|\/)src\/main\//;
/** What lies here is data, and is not compiled. */
export const RESOURCES = /(^|\/)src\/[^/]+\/resources\//;
export const TEST_SOURCES = /(^|\/)src\/(test|\w+Test)\//;

/** Where several modules have a class of one name, the nearest are meant. Main code never sees a test's. */
function visibleFiles(name: string, from: string, workspace: Workspace): string[] {
  const byName = new Map<string, string[]>();
  for (const { path } of workspace.providers(keyOf(name))) {
    if (!MAIN_SOURCES.test(from) || !TEST_SOURCES.test(path)) pushTo(byName, nameOf(path), path);
  }
  const above = foldersAbove(from);
  return [...byName.values()].flatMap((paths) => {
    const nearest = above.find((folder) => paths.some((path) => isInside(path, folder))) ?? '';
    return paths.filter((path) => isInside(path, nearest));
  });
}

export function resolveImport(specifier: string, from: string, workspace: Workspace): Resolution {
  return workspace.memo(`java ${folderOf(from)} ${specifier}`, (): Resolution => {
    const files = visibleFiles(specifier, from, workspace);
    if (files.length > 0) return { kind: 'files', files, arePeers: true };
    return { kind: 'external', name: specifier.replace(/\.[^.]*$/, '') };
  });
}
