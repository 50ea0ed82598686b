import { foldersAbove, joinPath } from '../../files/paths.js';
import type { Resolution, Workspace } from '../../model/language.js';
import { firstDefined } from '../../support/collections.js';
import { OWN_PACKAGE } from './layout.js';
import { isPackage, rootsFor } from './roots.js';
import { STANDARD_LIBRARY } from './standard-library.js';

/** `folder` is where the module's submodules would be. */
type Found = Resolution & { folder?: string };

const FORMS = ['/__init__.py', '.py', '/__init__.pyi', '.pyi'];

/** `base` is a module's path without its ending. */
function moduleAt(workspace: Workspace, base: string): Found | undefined {
  const path = FORMS.map((form) => (base + form).replace(/^\//, '')).find((candidate) => workspace.has(candidate));
  return path === undefined ? undefined : { kind: 'files', files: [path], folder: base };
}

/** A folder without `__init__.py`, which has modules and no code of its own. */
function namespaceAt(workspace: Workspace, folder: string): Found | undefined {
  return workspace.filesUnder(folder).some((path) => path.endsWith('.py'))
    ? { kind: 'files', files: [], folder }
    : undefined;
}

function submodule(folder: string, name: string, workspace: Workspace): Found | undefined {
  return moduleAt(workspace, joinPath(folder, name)) ?? namespaceAt(workspace, joinPath(folder, name));
}

function resolveAbsolute(name: string, from: string, workspace: Workspace): Found {
  const [top = ''] = name.split('.');
  const path = name.replaceAll('.', '/');
  const { own, all } = rootsFor(workspace, from);
  const isStandard = STANDARD_LIBRARY.has(top);
  // `celery.py` that imports `celery` means the package.
  const roots = (isStandard ? own.filter((root) => !isPackage(workspace, root)) : all).filter(
    (root) => `${joinPath(root, top)}.py` !== from,
  );
  const found = firstDefined(roots, (root) => moduleAt(workspace, joinPath(root, path)));
  if (found || isStandard) return found ?? { kind: 'external', name };
  const namespace = firstDefined(roots, (root) => namespaceAt(workspace, joinPath(root, path)));
  if (namespace) return namespace;
  if (roots.some((root) => isPackage(workspace, joinPath(root, top)))) return { kind: 'missing' };
  // The path may be changed at run time to reach a file that no root holds.
  const last = name.slice(name.lastIndexOf('.') + 1);
  const isLoose = (file: string): boolean =>
    file !== from && `/${file}`.endsWith(`/${path}.py`) && !isPackage(workspace, file.slice(0, -path.length - 3));
  return workspace.filesNamed(`${last}.py`).some(isLoose)
    ? { kind: 'external', name, undeclared: true, hint: last }
    : { kind: 'external', name };
}

function resolveModule(name: string, from: string, workspace: Workspace): Found {
  const dots = /^\.*/.exec(name)?.[0].length ?? 0;
  if (dots === 0) return resolveAbsolute(name, from, workspace);
  const folder = foldersAbove(from)[dots - 1];
  const found = folder === undefined ? undefined : submodule(folder, name.slice(dots).replaceAll('.', '/'), workspace);
  return found ?? { kind: 'missing' };
}

/** The files of that name in the folders above, nearest first. */
export function filesAbove(workspace: Workspace, from: string, name: string): string[] {
  return foldersAbove(from)
    .map((folder) => joinPath(folder, name))
    .filter((path) => path !== from && workspace.has(path));
}

export function resolveImport(specifier: string, from: string, workspace: Workspace): Resolution {
  return workspace.memo(`python ${from} ${specifier}`, (): Resolution => {
    if (specifier === OWN_PACKAGE)
      return { kind: 'files', files: filesAbove(workspace, from, '__init__.py').slice(0, 1) };
    const [name = '', member] = specifier.split(':');
    const found = resolveModule(name, from, workspace);
    if (member === undefined || found.kind !== 'files' || found.folder === undefined) return found;
    const { folder } = found;
    if (member === '*')
      return {
        kind: 'files',
        files: workspace.filesUnder(folder).filter((path) => path.endsWith('.py') && path !== from),
      };
    const inner = submodule(folder, member, workspace);
    if (inner?.kind === 'files' && inner.files.length > 0) return inner;
    return inner || found.files.length > 0 ? found : spreadPackage(name, member, from, workspace);
  });
}

/** A namespace package may go on under another root, or be a chance likeness to an installed one. */
function spreadPackage(name: string, member: string, from: string, workspace: Workspace): Resolution {
  return name.startsWith('.') ? { kind: 'missing' } : resolveAbsolute(`${name}.${member}`, from, workspace);
}
