// An import path names a folder of some module, and all of that package's files.
import { folderOf, foldersAbove, joinPath } from '../../files/paths.js';
import type { Resolution, Workspace } from '../../model/language.js';

export const packageKey = (folder: string): string => `go package ${folder}`;
/** Provided by the test files with code that runs around all the tests of their package. */
export const TEST_SETUP_KEY = 'go test setup';
/** The specifier of the package that a file is part of. */
export const ownPackage = (name: string): string => `.${name}`;
export const isTestFile = (path: string): boolean => path.endsWith('_test.go');

interface GoModule {
  name: string;
  folder: string;
}

export const manifestText = (workspace: Workspace, folder: string, name: string): string =>
  (workspace.read(joinPath(folder, name)) ?? '').replace(/\/\/.*|["`]/g, '');

export function moduleIn(workspace: Workspace, folder: string): GoModule[] {
  const name = /^\s*module[\s(]+(\S+)/m.exec(manifestText(workspace, folder, 'go.mod'))?.[1];
  return name ? [{ name, folder }] : [];
}

function replacements(workspace: Workspace, folder: string, text: string): GoModule[] {
  return [...text.matchAll(/(\S+)(?:[ \t]+v\S+)?[ \t]*=>[ \t]*(\.\S*)/g)].map(([, name = '', path = '']) => ({
    name,
    folder: workspace.join(folder, path),
  }));
}

/** The folders that the `go.work` in `top` uses. */
export function usedFolders(workspace: Workspace, top: string): string[] {
  const lines = manifestText(workspace, top, 'go.work').matchAll(/^\s*(?:use[ \t]+)?([\w./-]+)[ \t]*$/gm);
  return [...lines].map(([, path = '']) => workspace.join(top, path));
}

/** The modules that a folder's code can import, the likelier first where two have one name. */
function modulesFor(workspace: Workspace, from: string): GoModule[] {
  return workspace.memo(`go modules ${folderOf(from)}`, () => {
    const above = [...foldersAbove(from), ...workspace.foldersAboveRoot];
    const nearest = (name: string): string =>
      above.find((folder) =>
        folder.startsWith('..') ? workspace.read(joinPath(folder, name)) : workspace.has(joinPath(folder, name)),
      ) ?? '';
    const [home, top] = [nearest('go.mod'), nearest('go.work')];
    const work = manifestText(workspace, top, 'go.work');
    return [
      ...moduleIn(workspace, home),
      ...usedFolders(workspace, top).flatMap((folder) => moduleIn(workspace, folder)),
      ...replacements(workspace, top, work),
      ...replacements(workspace, home, manifestText(workspace, home, 'go.mod')),
      ...workspace.filesNamed('go.mod').flatMap((path) => moduleIn(workspace, folderOf(path))),
    ].sort((a, b) => b.name.length - a.name.length);
  });
}

/** Without any `go.mod`, the root may stand for any start of an import path. */
function impliedModule(workspace: Workspace, specifier: string): GoModule | undefined {
  const parts = specifier.split('/');
  const cut = parts.findIndex(
    (_, at) => at > 0 && workspace.providers(packageKey(parts.slice(at).join('/'))).length > 0,
  );
  return cut > 0 && parts[0]?.includes('.') ? { name: parts.slice(0, cut).join('/'), folder: '' } : undefined;
}

export function resolveImport(specifier: string, from: string, workspace: Workspace): Resolution {
  const filesOf = (folder: string, accepts: (path: string, name: string) => boolean): string[] =>
    workspace.providers(packageKey(folder)).flatMap(({ path, value }) => (accepts(path, value) ? [path] : []));
  if (/^\.[^./]*$/.test(specifier)) {
    const isOwn = (path: string, name: string): boolean =>
      ownPackage(name) === specifier && (isTestFile(from) || !isTestFile(path));
    return { kind: 'files', files: filesOf(folderOf(from), isOwn), arePeers: true };
  }
  const modules = modulesFor(workspace, from);
  const module =
    modules.length > 0
      ? modules.find(({ name }) => `${specifier}/`.startsWith(`${name}/`))
      : impliedModule(workspace, specifier);
  if (!module) return { kind: 'external', name: specifier };
  const folder = workspace.join(module.folder, specifier.slice(module.name.length));
  // A package's external tests see what its own test files export.
  const seesTests = isTestFile(from) && folderOf(from) === folder;
  const files = filesOf(folder, (path, name) => !isTestFile(path) || (seesTests && !name.endsWith('_test')));
  if (files.length > 0) return { kind: 'files', files, arePeers: true };
  const isElsewhere =
    folder.startsWith('..') || manifestText(workspace, module.folder, 'go.mod').includes(`${module.name}/`);
  return isElsewhere ? { kind: 'external', name: specifier } : { kind: 'missing' };
}
