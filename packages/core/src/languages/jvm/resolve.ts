// A class is found by the package that its file declares, so any build layout works.
import { folderOf, foldersAbove, isInside, nameOf } from '../../files/paths.js';
import type { Resolution, Workspace } from '../../model/language.js';
import { pushTo } from '../../support/collections.js';

/** For `a.b.C`, or `a.b.*`. */
export const keyOf = (name: string): string => `java ${name}`;

/** A Kotlin file may have any name, so it provides each class at its top under this key. */
export const classKey = (name: string): string => `jvm class ${name}`;

/** The files that may declare a class of this simple name, in any package. */
export const filesOfClass = (workspace: Workspace, name: string): string[] => [
  ...workspace.filesNamed(`${name}.java`),
  ...workspace.providers(classKey(name)).map(({ path }) => path),
];

export const MAIN_SOURCES = /(^|\/)src\/(main|\w+Main)\//;
/** What lies here is data, and is not compiled. */
export const RESOURCES = /(^|\/)src\/[^/]+\/resources\//;
export const TEST_SOURCES = /(^|\/)src\/(test|\w+Test)\//;

/** What a source set of Kotlin Multiplatform is compiled for. One with another name, such as `mobileMain`, may be for any. */
const TARGET = /(?:^|\/)src\/(common|jvm|android|js|wasm|ios|macos|linux|mingw|tvos|watchos)\w*(?:Main|Test)\//;

/** Main code never sees a test's, common code sees no target's, and no target sees another's. */
function canSee(from: string, path: string): boolean {
  if (MAIN_SOURCES.test(from) && TEST_SOURCES.test(path)) return false;
  const [own, other] = [TARGET.exec(from)?.[1], TARGET.exec(path)?.[1]];
  if (!own || !other || other === own || other === 'common') return true;
  // Android uses libraries that are built for the JVM.
  return own === 'android' && other === 'jvm' && from.split('src/')[0] !== path.split('src/')[0];
}

/** Before a specifier, asks for the `actual` declarations of that name, whatever their target. */
export const ACTUAL = 'actual ';

/** Where several modules have a file of one name, the nearest are meant. */
function visibleFiles(name: string, from: string, workspace: Workspace): string[] {
  const byName = new Map<string, string[]>();
  for (const { path } of workspace.providers(keyOf(name))) {
    if (name.startsWith(ACTUAL) || canSee(from, path))
      pushTo(byName, `${nameOf(path)} ${TARGET.exec(path)?.[1]}`, path);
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
