// The tree of `mod` declarations decides which file a path names.
import { folderOf, joinPath, nameOf } from '../../files/paths.js';
import type { Resolution, Workspace } from '../../model/language.js';
import { cratesFor, packageFolder } from './cargo.js';

/** Specifiers beside plain paths: what `mod place;` loads, and the files that define a macro. */
export const declaredModule = (place: string): string => `mod ${place}`;
export const definedMacro = (name: string, crate = 'crate'): string => `macro ${crate}::${name}`;

export const macroKey = (name: string): string => `rust macro ${name}`;
export const extensionKey = (type: string): string => `rust impl ${type}`;
export const traitMethodKey = (name: string): string => `rust trait method ${name}`;
const declarerKey = (path: string): string => `rust declares ${path.replace(/(\/mod)?\.rs$/, '')}`;

/** The files that a `mod` may mean, likeliest first. Only the manifest and the parent tell whether a file owns its folder. */
function candidates(specifier: string, from: string): string[] {
  const place = specifier.slice('mod '.length);
  const folders = [folderOf(from), from.replace(/\.rs$/, '')];
  if (place.endsWith('.rs')) return folders.map((folder) => joinPath(folder, place));
  const ordered = /^(mod|lib|main)\.rs$/.test(nameOf(from)) ? folders.slice(0, 1) : folders.reverse();
  return ordered.flatMap((folder) => [`${joinPath(folder, place)}.rs`, joinPath(folder, place, 'mod.rs')]);
}

/** The keys under which a file that declares a module can be found from that module. */
export const placesOf = (specifier: string, from: string): string[] => [
  ...new Set(candidates(specifier, from).map(declarerKey)),
];

export function declaredFile(workspace: Workspace, specifier: string, from: string): string | undefined {
  return candidates(specifier, from).find((path) => path !== from && workspace.has(path));
}

/** The files that have a `mod` for this one. */
export const declarersOf = (workspace: Workspace, path: string): { path: string }[] =>
  workspace.providers(declarerKey(path)).filter((found) => declaredFile(workspace, found.value, found.path) === path);

/** A library comes before a program that declares the same file. */
export function parentOf(workspace: Workspace, path: string): string | undefined {
  return workspace.memo(`rust parent ${path}`, () => {
    const declarers = declarersOf(workspace, path);
    if (declarers.length > 0 || /^(lib|main|build)\.rs$/.test(nameOf(path)))
      return (declarers.find((found) => nameOf(found.path) === 'lib.rs') ?? declarers[0])?.path;
    // A macro may hide the declaration, and the layout then has to tell.
    const folder = nameOf(path) === 'mod.rs' ? folderOf(folderOf(path)) : folderOf(path);
    const usual = [`${folder}.rs`, ...['mod.rs', 'lib.rs', 'main.rs'].map((name) => joinPath(folder, name))];
    return /(^|\/)(bin|tests|examples|benches)$/.test(folder)
      ? undefined
      : usual.find((parent) => workspace.has(parent));
  });
}

function rootOf(workspace: Workspace, path: string): string {
  const line = new Set([path]);
  for (const file of line) line.add(parentOf(workspace, file) ?? file);
  return [...line].at(-1) as string;
}

function childOf(workspace: Workspace, parent: string, name: string): string | undefined {
  const child = declaredFile(workspace, declaredModule(name), parent);
  return child && workspace.providers(declarerKey(child)).some(({ path }) => path === parent) ? child : undefined;
}

/** A crate's own macros come first, then those of the crates that it uses. */
function macroFiles(workspace: Workspace, written: string, user: string): string[] {
  const [crate = '', name = ''] = written.split('::');
  const from = startOf(workspace, crate, user);
  const definers = workspace.providers(macroKey(name)).map(({ path }) => path);
  if (!from || definers.length === 0) return [];
  const within = (roots: string[]): string[] => definers.filter((path) => roots.includes(rootOf(workspace, path)));
  const own = within([rootOf(workspace, from)]);
  return own.length > 0 ? own : within([...cratesFor(workspace, packageFolder(workspace, from)).values()]);
}

function startOf(workspace: Workspace, name: string, from: string): string | undefined {
  if (name.startsWith('mod ')) return declaredFile(workspace, name, from);
  if (name === 'self') return from;
  if (name === 'super') return parentOf(workspace, from);
  if (name === 'crate') return rootOf(workspace, from);
  const folder = packageFolder(workspace, from);
  // Before the 2018 edition, a `use` path starts at the crate's root.
  const isOld = !/^\s*edition\b(?!.*2015)/m.test(workspace.read(joinPath(folder, 'Cargo.toml')) ?? 'edition');
  return (
    cratesFor(workspace, folder).get(name) ?? (isOld ? childOf(workspace, rootOf(workspace, from), name) : undefined)
  );
}

/** A path names the last module on it that has a file. */
export function resolveImport(specifier: string, from: string, workspace: Workspace): Resolution {
  if (specifier.startsWith('./')) {
    const path = workspace.join(folderOf(from), specifier);
    return workspace.has(path) ? { kind: 'files', files: [path] } : { kind: 'missing' };
  }
  if (specifier.startsWith('macro '))
    return { kind: 'files', files: macroFiles(workspace, specifier.slice('macro '.length), from), arePeers: true };
  const [first = '', ...rest] = specifier.split('::');
  let file = startOf(workspace, first, from);
  if (!file) return /^(mod |super$)/.test(first) ? { kind: 'missing' } : { kind: 'external', name: first };
  for (const name of rest) {
    const next: string | undefined = name === 'super' ? parentOf(workspace, file) : childOf(workspace, file, name);
    if (!next) break;
    file = next;
  }
  return { kind: 'files', files: [file] };
}

const TEST_FILE = /(^|\/)tests\/(?!mod\.rs|common\.rs)[^/]+$|(^|\/)tests\/[^/]+\/main\.rs$|(^|[/_])tests?\.rs$/;

export const isTestFile = (path: string): boolean => TEST_FILE.test(path);
