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
function libraryIn(workspace: Workspace, folder: string, alias?: string): [name: string, root: string][] {
  const manifest = manifestIn(workspace, folder);
  const name = alias ?? textAt(manifest, 'lib', 'name') ?? textAt(manifest, 'package', 'name');
  const root = joinPath(folder, textAt(manifest, 'lib', 'path') ?? 'src/lib.rs');
  return name && workspace.has(root) ? [[name.replaceAll('-', '_'), root]] : [];
}

/** The project's own libraries that a package can use, by their names in its code. */
export function cratesFor(workspace: Workspace, folder: string): Map<string, string> {
  return workspace.memo(`cargo crates ${folder}`, () => {
    const manifest = manifestIn(workspace, folder);
    const above = [...foldersAbove(joinPath(folder, 'Cargo.toml')), ...workspace.foldersAboveRoot];
    const top = above.find((candidate) => valuesAt(manifestIn(workspace, candidate), 'workspace').length > 0) ?? folder;
    const shared = manifestIn(workspace, top);
    const tables = TABLES.flatMap((table) => [
      ...valuesAt(manifest, table),
      ...valuesAt(manifest, 'target', '*', table),
    ]);
    const libraries = tables
      .filter(isRecord)
      .flatMap(Object.entries)
      .flatMap(([key, own]) => {
        const isShared = valuesAt(own, 'workspace').includes(true);
        const entry: unknown = isShared ? valuesAt(shared, 'workspace', 'dependencies', key) : own;
        const renamed = textAt(entry, 'package');
        const [path, patched] = [textAt(entry, 'path'), textAt(shared, 'patch', '*', renamed ?? key, 'path')];
        const place = path ?? patched;
        return place === undefined
          ? []
          : libraryIn(workspace, workspace.join(isShared || !path ? top : folder, place), renamed && key);
      });
    return new Map([...libraries, ...libraryIn(workspace, folder)]);
  });
}
