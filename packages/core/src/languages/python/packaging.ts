// Python's distributions. One's name need not be that of the modules in it.

import { folderOf, foldersAbove, isInside, joinPath } from '../../files/paths.js';
import type { Workspace } from '../../model/language.js';
import type { Import, Package, Packaging, Pin } from '../../model/packaging.js';
import { firstDefined, stringsIn } from '../../support/collections.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { readToml, valuesAt } from '../toml.js';
import { lockedPin } from '../toml-locks.js';
import { governs, MANIFESTS } from './layout.js';
import { resolveImport } from './resolve.js';
import { semantics } from './semantics.js';
import { STANDARD_LIBRARY } from './standard-library.js';

const NEVER_SHIPPED = /^(tests?|testing|docs?|examples?|scripts?|setup|conftest|manage|noxfile|benchmarks?)$/;

const plainName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '_');

function packageIn(workspace: Workspace, folder: string): Package[] {
  const project = readToml(workspace, joinPath(folder, 'pyproject.toml'));
  const setting = (key: string): string | undefined => {
    const stated = stringsIn([...valuesAt(project, 'project', key), ...valuesAt(project, 'tool', 'poetry', key)])[0];
    const inFile = (name: string, pattern: string): string | undefined =>
      new RegExp(pattern, 'ms').exec(workspace.read(joinPath(folder, name)) ?? '')?.[1];
    return (
      stated ??
      inFile('setup.cfg', `^\\[metadata\\].*?^${key}\\s*=\\s*([\\w.+-]+)\\s*$`) ??
      inFile('setup.py', `\\bsetup\\(.*?\\b${key}\\s*=\\s*["']([\\w.+-]+)["']`)
    );
  };
  const name = setting('name');
  return name ? [{ name, folder, version: setting('version') }] : [];
}

/** What follows the distribution's name where the importer's project asks for it. */
function requirementOf({ workspace, from }: Import, { name }: Package): { path: string; rest: string } | undefined {
  return workspace.memo(`python requirement ${folderOf(from)} ${name}`, () => {
    const spelled = plainName(name).split('_').map(escapeRegExp).join('[-_.]+');
    const entry = new RegExp(`(?:^[ \\t]*|["']|egg=)${spelled}(?![\\w.-])(?:\\[[^\\]]*\\])?([^\\n#;]*)`, 'im');
    const paths = foldersAbove(from)
      .flatMap((folder) => [...workspace.filesIn(folder), ...workspace.filesIn(joinPath(folder, 'requirements'))])
      .filter((path) => governs(path) && !path.endsWith('.lock'));
    return firstDefined(paths, (path) => {
      const rest = entry.exec(workspace.read(path) ?? '')?.[1];
      return rest === undefined ? undefined : { path, rest };
    });
  });
}

/** `~=1.4` takes any later 1.x, and `~=1.4.2` any later 1.4.x. */
const asNpmRange = (written: string): string =>
  written
    .replace(
      /~=\s*(\d+)\.(\d+)(?![.\d])/g,
      (_, major: string, minor: string) => `>=${major}.${minor} <${Number(major) + 1}`,
    )
    .replace(/~=/g, '~')
    .replace(/={2,}/g, '=');

export const pypi: Packaging = {
  family: semantics.family,
  published: (workspace) =>
    [...new Set(MANIFESTS.flatMap((name) => workspace.filesNamed(name)).map(folderOf))].flatMap((folder) =>
      packageIn(workspace, folder),
    ),
  bind(imported, packages, publisher) {
    const { specifier } = imported;
    const top = /^\w*/.exec(specifier)?.[0] ?? '';
    if (top === '' || STANDARD_LIBRARY.has(top) || NEVER_SHIPPED.test(top)) return undefined;
    // Any application has a `config` or a `utils`, so a module's name alone is not enough.
    const wanted = packages.filter((one) => plainName(one.name) === plainName(top) || requirementOf(imported, one));
    return firstDefined(
      wanted.toSorted((a, b) => b.folder.length - a.folder.length),
      (one) => {
        const resolution = resolveImport(specifier, joinPath(one.folder, 'pyproject.toml'), publisher);
        const isOwn =
          resolution.kind === 'files'
            ? resolution.files.every((path) => isInside(path, one.folder))
            : resolution.kind === 'missing';
        return isOwn ? { package: one, resolution } : undefined;
      },
    );
  },
  pinOf(imported, wanted): Pin | undefined {
    const { path, rest = '' } = requirementOf(imported, wanted) ?? {};
    if (/^\s*@|\b(path|git)\s*=/.test(rest)) return undefined;
    const isMeant = (name: string): boolean => plainName(name) === plainName(wanted.name);
    const locked = lockedPin(imported.workspace, imported.from, ['uv.lock', 'poetry.lock', 'pdm.lock'], isMeant);
    // Poetry and Pipfile write `name = "^1.2"`, and all others `name>=1.2`.
    const written = (/^["']?\s*=\s*(?:\{.*?version\s*=\s*)?["']([^"']+)/.exec(rest) ??
      /^[\s(]*([<>=~!][^"')\\]*)/.exec(rest))?.[1]?.trim();
    return locked ?? (path && written ? { path, written, range: asNpmRange(written) } : undefined);
  },
};
