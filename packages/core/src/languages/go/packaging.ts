// Go's modules. A module's version is a tag of its repository.

import { folderOf, foldersAbove, joinPath } from '../../files/paths.js';
import { exactPin, type Packaging } from '../../model/packaging.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { manifestText, moduleIn, resolveImport } from './resolve.js';
import { semantics } from './semantics.js';

/** An importer may ask for another major version than the checkout's, and that is part of the path. */
const anyMajor = (name: string): string => `${escapeRegExp(name.replace(/\/v\d+$/, ''))}(?:/v\\d+)?`;

export const goModules: Packaging = {
  family: semantics.family,
  published: (workspace) => workspace.filesNamed('go.mod').flatMap((path) => moduleIn(workspace, folderOf(path))),
  bind({ specifier }, packages, publisher) {
    for (const one of packages.toSorted((a, b) => b.name.length - a.name.length)) {
      const rest = `${specifier}/`.startsWith(`${one.name}/`)
        ? specifier.slice(one.name.length)
        : new RegExp(`^${anyMajor(one.name)}(/.*|)$`).exec(specifier)?.[1];
      if (rest === undefined) continue;
      const resolution = resolveImport(one.name + rest, joinPath(one.folder, 'go.mod'), publisher);
      if (resolution.kind !== 'external') return { package: one, resolution };
    }
    return undefined;
  },
  pinOf({ workspace, from }, { name }) {
    const folder = foldersAbove(from).find((above) => workspace.has(joinPath(above, 'go.mod'))) ?? '';
    const text = manifestText(workspace, folder, 'go.mod');
    const entry = `(?:^|\\s)${anyMajor(name)}`;
    if (new RegExp(`${entry}(?:[ \\t]+v\\S+)?[ \\t]*=>[ \\t]*[./]`).test(text)) return undefined;
    const version = new RegExp(`${entry}[ \\t]+(v\\d\\S*)`).exec(text)?.[1];
    return version === undefined ? undefined : exactPin(joinPath(folder, 'go.mod'), version);
  },
};
