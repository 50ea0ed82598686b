// Cargo's crates.

import { folderOf, joinPath } from '../../files/paths.js';
import type { Workspace } from '../../model/language.js';
import type { Import, Package, Packaging } from '../../model/packaging.js';
import { firstDefined, stringsIn } from '../../support/collections.js';
import { lockedPin } from '../toml-locks.js';
import {
  type Dependency,
  dependenciesOf,
  libraryIn,
  manifestIn,
  packageFolder,
  textAt,
  workspaceTop,
} from './cargo.js';
import { definedMacro, resolveImport } from './resolve.js';
import { semantics } from './semantics.js';

function packageIn(workspace: Workspace, folder: string): Package[] {
  const manifest = manifestIn(workspace, folder);
  const name = textAt(manifest, 'package', 'name');
  const shared = manifestIn(workspace, workspaceTop(workspace, folder));
  const version = textAt(manifest, 'package', 'version') ?? textAt(shared, 'workspace', 'package', 'version');
  return name && libraryIn(workspace, folder).length > 0 ? [{ name, folder, version }] : [];
}

const dependencyOn = ({ workspace, from }: Import, { name }: Package): Dependency[] =>
  dependenciesOf(workspace, packageFolder(workspace, from)).filter(({ key, renamed }) => (renamed ?? key) === name);

export const crates: Packaging = {
  family: semantics.family,
  published: (workspace) => workspace.filesNamed('Cargo.toml').flatMap((path) => packageIn(workspace, folderOf(path))),
  bind(imported, packages, publisher) {
    const [, macro, first, rest = ''] = /^(macro )?(\w+)(::.*)?$/.exec(imported.specifier) ?? [];
    return firstDefined(packages, (one) =>
      firstDefined(dependencyOn(imported, one), ({ key, renamed }) => {
        const [name, root] = libraryIn(publisher, one.folder, renamed && key)[0] ?? [];
        // A macro that is named bare may come from any crate that this one uses.
        if (!root || (first !== name && !(macro && first === 'crate'))) return undefined;
        const resolution = resolveImport(macro ? definedMacro(rest.slice(2)) : `crate${rest}`, root, publisher);
        return resolution.kind === 'files' && resolution.files.length > 0 ? { package: one, resolution } : undefined;
      }),
    );
  },
  pinOf(imported, wanted) {
    const [dependency] = dependencyOn(imported, wanted);
    if (!dependency || dependency.place !== undefined) return undefined;
    const locked = lockedPin(imported.workspace, imported.from, ['Cargo.lock'], (name) => name === wanted.name);
    const written = stringsIn(dependency.entry)[0] ?? textAt(dependency.entry, 'version');
    const path = joinPath(dependency.declaredIn, 'Cargo.toml');
    return locked ?? (written ? { path, written, range: written.replace(/^(?=\d[^*]*$)/, '^') } : undefined);
  },
};
