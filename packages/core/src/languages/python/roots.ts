// The folders from which absolute imports start. Python learns them at run time; we go by the layout and the manifests.
import { folderOf, foldersAbove, joinPath } from '../../files/paths.js';
import type { Workspace } from '../../model/language.js';
import { stringsIn } from '../../support/collections.js';
import { readToml, valuesAt } from '../toml.js';
import { MANIFESTS } from './layout.js';

const ROOT_SETTINGS = [
  'setuptools.package-dir.',
  'setuptools.packages.find.where',
  'poetry.packages.from',
  'pdm.build.package-dir',
  'maturin.python-source',
  'uv.build-backend.module-root',
  'pytest.ini_options.pythonpath',
  'pytest.pythonpath',
];
const ROOT_IN_TEXT = /package_dir\s*=\s*(?:\{\s*(?:""|'')\s*:|=)\s*["']?([\w./-]+)|^pythonpath[ \t]*=[ \t]*(.+)/gm;

export const isPackage = (workspace: Workspace, folder: string): boolean =>
  workspace.has(joinPath(folder, '__init__.py'));

function configuredRoots(workspace: Workspace, folder: string): string[] {
  const settings = readToml(workspace, joinPath(folder, 'pyproject.toml'))?.tool;
  const listed = ROOT_SETTINGS.flatMap((setting) => stringsIn(valuesAt(settings, ...setting.split('.'))));
  const packages = stringsIn(valuesAt(settings, 'hatch', 'build', 'targets', 'wheel', 'packages')).map(folderOf);
  const written = ['setup.py', 'setup.cfg', 'pytest.ini', 'tox.ini'].flatMap((name) => {
    const path = joinPath(folder, name);
    const text = (workspace.has(path) && workspace.read(path)) || '';
    return [...text.matchAll(ROOT_IN_TEXT)].flatMap((match) => (match[1] ?? match[2] ?? '').trim().split(/\s+/));
  });
  return [...listed, ...packages, ...written, 'src', '.'].map((root) => joinPath(folder, root));
}

/** Each project's folder, with its roots. The root of the tree always counts as one. */
function projectsOf(workspace: Workspace): Map<string, string[]> {
  return workspace.memo('python projects', () => {
    const markers = [...MANIFESTS, 'manage.py', 'pytest.ini'].flatMap((name) => workspace.filesNamed(name));
    const folders = new Set(['', ...markers.map(folderOf).filter((folder) => !isPackage(workspace, folder))].sort());
    return new Map([...folders].map((folder) => [folder, configuredRoots(workspace, folder)]));
  });
}

export interface Roots {
  /** Of the projects that hold the file. */
  own: string[];
  /** All that may apply, likeliest first. */
  all: string[];
}

export function rootsFor(workspace: Workspace, from: string): Roots {
  return workspace.memo(`python roots ${folderOf(from)}`, () => {
    const projects = projectsOf(workspace);
    const above = foldersAbove(from);
    const own = above.flatMap((folder) => projects.get(folder) ?? []);
    // A script's folder, or the one that holds a test's top package, comes first on the path.
    const plain = above.filter((folder) => !isPackage(workspace, folder));
    const isScriptFolder =
      plain[0] !== undefined &&
      !plain.slice(0, 1).some((folder) => foldersAbove(folder).some((outer) => outer && isPackage(workspace, outer)));
    const order = [...(isScriptFolder ? plain.slice(0, 1) : []), ...own, ...[...projects.values()].flat(), ...plain];
    return { own, all: [...new Set(order)] };
  });
}
