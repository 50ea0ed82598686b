// npm's packages.

import { parseJsonObject } from '../../files/jsonc.js';
import { folderOf, foldersAbove, joinPath } from '../../files/paths.js';
import type { Resolution, Workspace } from '../../model/language.js';
import { exactPin, type Import, type Packaging, type Pin } from '../../model/packaging.js';
import { firstDefined, stringsIn } from '../../support/collections.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { valuesAt } from '../toml.js';
import { declaredRange, LOCK_FILES, packageAt, packagesAround, splitSpecifier } from './resolve/packages.js';
import { importerOf, resolveInPackage } from './resolve/standard.js';
import { semantics } from './semantics.js';

const IS_VERSION = /^[\s^~<>=v]*[\d*x]|^latest$/;
const IS_BUILT = /\.(d\.[cm]?ts|[cm]?js)$/;

interface Request {
  /** The package's own name, which an alias hides. */
  name: string;
  subpath: string;
  range?: string;
  folder?: string;
}

function requestOf({ workspace, from, specifier }: Import): Request {
  const { name, subpath } = splitSpecifier(specifier.replace(/\?.*/, ''));
  const declared = declaredRange(packagesAround(workspace, folderOf(from)), name);
  const [, real, range] = /^npm:(@?[^@]+)@?(.*)/.exec(declared?.range ?? '') ?? [];
  return { name: real ?? name, subpath, range: range ?? declared?.range, folder: declared?.folder };
}

/** Built files may be committed beside the source, which is what people change. */
function inSource(found: Resolution): Resolution {
  if (found.kind !== 'files' || !found.files.every((path) => IS_BUILT.test(path))) return found;
  const source = found.companions?.find((path) => !IS_BUILT.test(path) && /\.[cm]?tsx?$/.test(path));
  return source ? { kind: 'files', files: [source] } : found;
}

/** A lock file may have several versions, and then does not say at a glance which is this importer's. */
function lockedVersion(workspace: Workspace, path: string, name: string): string | undefined {
  const text = workspace.has(path) ? (workspace.read(path) ?? '') : '';
  if (!text.includes(name)) return undefined;
  if (path.endsWith('.json'))
    return stringsIn(valuesAt(parseJsonObject(text).value, 'packages', `node_modules/${name}`, 'version'))[0];
  const escaped = escapeRegExp(name);
  const entry = path.endsWith('yarn.lock')
    ? `^"?${escaped}@.*\\r?\\n\\s+version:? "?(\\d[^"\\s]*)`
    : `(?:^  ['/]?|\\[")${escaped}@(\\d[\\w.+-]*)`;
  const versions = new Set([...text.matchAll(new RegExp(entry, 'gm'))].map(([, version]) => version));
  return versions.size === 1 ? [...versions][0] : undefined;
}

export const npm: Packaging = {
  family: semantics.family,
  published: (workspace) =>
    workspace.filesNamed('package.json').flatMap((path) => {
      const { name, version } = packageAt(workspace, folderOf(path))?.manifest ?? {};
      return typeof name === 'string' ? { name, folder: folderOf(path), version: stringsIn(version)[0] } : [];
    }),
  bind(imported, packages, publisher) {
    const { name, subpath, range } = requestOf(imported);
    const found = packages.find((one) => one.name === name);
    const owner = found && packageAt(publisher, found.folder);
    if (!found || !owner) return undefined;
    // An application that calls itself `api` or `server` is not the registry's package of that name.
    if (owner.manifest.private === true && !name.startsWith('@') && IS_VERSION.test(range ?? '0')) return undefined;
    const importer = { ...importerOf(imported.workspace, imported.from).importer, workspace: publisher };
    return { package: found, resolution: inSource(resolveInPackage(importer, owner, subpath)) };
  },
  pinOf(imported): Pin | undefined {
    const { workspace, from, specifier } = imported;
    const { name, range, folder } = requestOf(imported);
    if (range !== undefined && !IS_VERSION.test(range)) return undefined;
    const isAlias = splitSpecifier(specifier).name !== name;
    const locks = foldersAbove(from).flatMap((above) => LOCK_FILES.map((file) => joinPath(above, file)));
    const locked = firstDefined(isAlias || /^\d+\.\d+\.\d+\S*$/.test(range ?? '') ? [] : locks, (path) => {
      const version = workspace.memo(`locked version ${path} ${name}`, () => lockedVersion(workspace, path, name));
      return version === undefined ? undefined : exactPin(path, version);
    });
    return locked ?? (range ? { path: joinPath(folder ?? '', 'package.json'), written: range, range } : undefined);
  },
};
