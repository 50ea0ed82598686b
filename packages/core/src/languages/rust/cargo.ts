// Which crates a file can name, from the manifests.
import { folderOf, foldersAbove, joinPath } from '../../files/paths.js';
import type { Workspace } from '../../model/language.js';
import { isRecord, stringsIn } from '../../support/collections.js';
import { readToml, valuesAt } from '../toml.js';

const TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies'];

export const manifestIn = (workspace: Workspace, folder: string): unknown =>
  readToml(workspace, joinPath(folder, 'Cargo.toml'));
export const textAt = (value: unknown, ...keys: string[]): string | undefined => stringsIn(valuesAt(value, ...keys))[0];

export function packageFolder(workspace: Workspace, path: string): string {
  return workspace.memo(
    `cargo package ${folderOf(path)}`,
    () => foldersAbove(path).find((folder) => workspace.has(joinPath(folder, 'Cargo.toml'))) ?? '',
  );
}

/** A package's library: its name in code, and its root file. */
export function libraryIn(workspace: Workspace, folder: string, alias?: string): [name: string, root: string][] {
  const manifest = manifestIn(workspace, folder);
  const name = alias ?? textAt(manifest, 'lib', 'name') ?? textAt(manifest, 'package', 'name');
  const root = joinPath(folder, textAt(manifest, 'lib', 'path') ?? 'src/lib.rs');
  return name && workspace.has(root) ? [[name.replaceAll('-', '_'), root]] : [];
}

/** The folder of the workspace that a package belongs to, or its own. */
export function workspaceTop(workspace: Workspace, folder: string): string {
  const above = [...foldersAbove(joinPath(folder, 'Cargo.toml')), ...workspace.foldersAboveRoot];
  return above.find((candidate) => valuesAt(manifestIn(workspace, candidate), 'workspace').length > 0) ?? folder;
}

export interface Dependency {
  key: string;
  /** The package's own name, if `key` is another. */
  renamed?: string;
  /** A version, or a table of settings. */
  entry: unknown;
  /** The folder of the manifest that has `entry`. */
  declaredIn: string;
  /** The folder that it is taken from, if it comes from no registry. */
  place?: string;
}

export function dependenciesOf(workspace: Workspace, folder: string): Dependency[] {
  return workspace.memo(`cargo dependencies ${folder}`, () => {
    const manifest = manifestIn(workspace, folder);
    const top = workspaceTop(workspace, folder);
    const shared = manifestIn(workspace, top);
    const tables = TABLES.flatMap((table) => [
      ...valuesAt(manifest, table),
      ...valuesAt(manifest, 'target', '*', table),
    ]);
    return tables
      .filter(isRecord)
      .flatMap(Object.entries)
      .map(([key, own]): Dependency => {
        const isShared = valuesAt(own, 'workspace').includes(true);
        const entry: unknown = isShared ? valuesAt(shared, 'workspace', 'dependencies', key) : own;
        const renamed = textAt(entry, 'package');
        const [path, patched] = [textAt(entry, 'path'), textAt(shared, 'patch', '*', renamed ?? key, 'path')];
        const written = path ?? patched;
        const place = written === undefined ? undefined : workspace.join(isShared || !path ? top : folder, written);
        return { key, renamed, entry, declaredIn: isShared ? top : folder, place };
      });
  });
}

/** The project's own libraries that a package can use, by their names in its code. */
export function cratesFor(workspace: Workspace, folder: string): Map<string, string> {
  return workspace.memo(`cargo crates ${folder}`, () => {
    const libraries = dependenciesOf(workspace, folder).flatMap(({ key, renamed, place }) =>
      place === undefined ? [] : libraryIn(workspace, place, renamed && key),
    );
    return new Map([...libraries, ...libraryIn(workspace, folder)]);
  });
}
