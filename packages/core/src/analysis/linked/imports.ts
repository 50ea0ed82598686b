// Where a repository imports what a linked one publishes.

import { languageOf } from '../../frameworks/registry.js';
import type { FileEntry } from '../../index/store/files.js';
import { FileFlag } from '../../index/store/schema.js';
import { Lookup, lookupKey, pathSeed } from '../../link/lookups.js';
import type { Package } from '../../model/packaging.js';
import { type Repository, repositoryAt } from './system.js';
import { packagesOf, packagingOf, resolveAcross, type View } from './view.js';

export interface PackageImport {
  path: string;
  line: number;
  specifier: string;
  /** The mount of the repository that has the package. */
  publisher: string;
  package: Package;
  /** The package has no source for that module, as when a build generates it. */
  isMissing: boolean;
}

const MODULE = /\["module",("(?:[^"\\]|\\.)*")\]/g;

/** Each with its line. Where a name takes no import statement, any expression may name a module. */
function specifiersIn({ snapshot: { facts } }: Repository, { id, path }: FileEntry): Map<string, number> {
  const written = facts.imports(id).filter(({ kind }) => kind !== 'pattern' && kind !== 'entry');
  const specifiers = new Map(written.toReversed().map(({ specifier, line }) => [specifier, line]));
  if (!languageOf(path)?.semantics.modules.usesLoad) return specifiers;
  const surface = facts.surface(id);
  const inCode = [...JSON.stringify([facts.body(id)?.references, surface]).matchAll(MODULE)];
  for (const specifier of [
    ...(surface?.openScopes ?? []),
    ...inCode.map(([, text = '']) => JSON.parse(text) as string),
  ])
    if (!specifiers.has(specifier)) specifiers.set(specifier, 1);
  return specifiers;
}

export function packageImports(view: View, importer: Repository): PackageImport[] {
  return view.keep(`imports ${importer.mount}`, () =>
    [...importer.snapshot.byPath.values()].flatMap((file) => {
      const { path, flags } = file;
      const packaging = flags & FileFlag.hasFacts ? packagingOf(path) : undefined;
      if (!packaging || !importer.links.some(({ to }) => packagesOf(view, to, packaging).length > 0)) return [];
      return [...specifiersIn(importer, file)].flatMap(([specifier, line]): PackageImport[] => {
        const { linked } = resolveAcross(view, importer, path, specifier);
        if (!linked) return [];
        const isMissing = linked.resolution.kind !== 'files';
        return [{ path, line, specifier, publisher: linked.publisher.mount, package: linked.package, isMissing }];
      });
    }),
  );
}

/** The repositories whose packages one imports, and theirs in turn, since a package may hand another's exports on. */
export function suppliersOf(view: View, importer: Repository): Repository[] {
  const found = new Set([importer]);
  for (const one of found)
    for (const publisher of new Set(packageImports(view, one).map(({ publisher }) => publisher)))
      found.add(repositoryAt(view.system, publisher));
  return [...found].slice(1);
}

export const consumersOf = (view: View, publisher: Repository): Repository[] =>
  view.system.all.filter((one) => suppliersOf(view, one).includes(publisher));

/** The files whose names may lead into a linked package: the importers, and those whose linking looked into one. */
export function filesSeeing(view: View, importer: Repository): string[] {
  const { snapshot } = importer;
  const paths = new Set(packageImports(view, importer).map(({ path }) => path));
  const keys = new Set([...paths].map((path) => lookupKey(Lookup.module, '', pathSeed(path))));
  const asking = keys.size > 0 ? snapshot.facts.filesAsking(keys).map((id) => snapshot.file(id).path) : [];
  return [...new Set([...paths, ...asking])].sort();
}
