// The project's code that a word of a command line stands for.

import { folderOf, foldersAbove, nameOf } from '../../files/paths.js';
import { resolveImport as resolvePython } from '../../languages/python/resolve.js';
import { readToml, valuesAt } from '../../languages/toml.js';
import { resolveImport as resolveScript } from '../../languages/typescript/resolve/index.js';
import { packageAt } from '../../languages/typescript/resolve/packages.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import type { Resolution, Workspace } from '../../model/language.js';
import { HOLE, type SymbolRef } from '../../model/traced.js';
import { isRecord, stringsIn } from '../../support/collections.js';

const SCRIPT = /\.([cm]?[jt]sx?|py)$/;
const SCRIPT_TABLES = [
  ['project', 'scripts'],
  ['project', 'gui-scripts'],
  ['tool', 'poetry', 'scripts'],
];

const filesOf = (found: Resolution): readonly string[] => (found.kind === 'files' ? found.files : []);

/** A Python file's `if __name__ == '__main__'` block is a symbol of its own. */
const startOf = (path: string): SymbolRef[] =>
  (path.endsWith('.py') ? ['', '__main__'] : ['']).map((symbol) => ({ path, symbol }));

/** A built file stands for its source. */
const scriptIn = (workspace: Workspace, folder: string, place: string): readonly string[] =>
  filesOf(resolveScript(place, workspace.join(folder, 'package.json'), workspace, 'entry'));

/** A path may start at the file that has it, or at whichever folder above that the program runs in. */
export function entriesOfPath({ workspace, path }: FrameworkFile, word: string): SymbolRef[] {
  const place = word.slice(word.lastIndexOf(HOLE) + 1).replace(/^\//, '');
  if (!SCRIPT.test(place) && !word.includes('/')) return [];
  const candidates = place ? foldersAbove(path).map((folder) => workspace.join(folder, place)) : [];
  const written = candidates.find((candidate) => workspace.has(candidate));
  if (written) return startOf(written);
  for (const candidate of candidates.filter((one) => !one.endsWith('.py'))) {
    const home = foldersAbove(candidate).find((folder) => packageAt(workspace, folder)) ?? '';
    const sources = scriptIn(workspace, home, candidate.slice(home ? home.length + 1 : 0));
    if (sources.length > 0) return sources.flatMap(startOf);
  }
  const namesakes = word.includes(HOLE) && SCRIPT.test(place) ? workspace.filesNamed(nameOf(place)) : [];
  return namesakes.filter((one) => `/${one}`.endsWith(`/${place.replace(/^(\.\.?\/)+/, '')}`)).flatMap(startOf);
}

/** For `python -m name`. */
export function entriesOfModule({ workspace, path }: FrameworkFile, name: string): SymbolRef[] {
  if (!/^[\p{L}\p{N}_.]+$/u.test(name)) return [];
  const filesFor = (module: string): readonly string[] => filesOf(resolvePython(module, path, workspace));
  return [...new Set([...filesFor(name), ...filesFor(`${name}.__main__`)])].flatMap(startOf);
}

function binsNamed(workspace: Workspace, name: string): SymbolRef[] {
  return workspace.filesNamed('package.json').flatMap((path) => {
    const { bin, name: own } = packageAt(workspace, folderOf(path))?.manifest ?? {};
    const place = isRecord(bin) ? bin[name] : nameOf(String(own)) === name ? bin : undefined;
    return typeof place === 'string' ? scriptIn(workspace, folderOf(path), place).flatMap(startOf) : [];
  });
}

/** For a program that a package installs. */
export function entriesOfName(file: FrameworkFile, name: string): SymbolRef[] {
  const { workspace } = file;
  const scripts = workspace.filesNamed('pyproject.toml').flatMap((manifest) => {
    const targets = SCRIPT_TABLES.flatMap((keys) => stringsIn(valuesAt(readToml(workspace, manifest), ...keys, name)));
    return targets.flatMap((target) => {
      const [module = '', member = ''] = target.split(':').map((part) => part.trim().replace(/\s*\[.*/, ''));
      return filesOf(resolvePython(module, manifest, workspace)).flatMap((path) => {
        const [first = ''] = member.split('.');
        const value = file.exported(path, first);
        return [{ path, symbol: '' }, ...(value.kind === 'symbol' ? [value] : file.codeIn(value))];
      });
    });
  });
  return [...binsNamed(workspace, name), ...scripts];
}
