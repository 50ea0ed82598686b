import { globMatcher } from '../../../files/globs.js';
import { parseJsonObject } from '../../../files/jsonc.js';
import { folderOf, foldersAbove, nameOf } from '../../../files/paths.js';
import type { Workspace } from '../../../model/language.js';
import { isRecord, stringsIn } from '../../../support/collections.js';
import { exportTargets, findPackage, splitSpecifier } from './packages.js';

/** A tsconfig with its `extends` applied. Every path is relative to the project's root. */
export interface Tsconfig {
  baseUrl?: string;
  paths?: Record<string, unknown>;
  /** The folder of the config that declared `paths`. */
  pathsFolder?: string;
  rootDirs?: string[];
  rootDir?: string;
  outDir?: string;
  declarationDir?: string;
  moduleSuffixes?: string[];
  customConditions?: string[];
  moduleResolution?: string;
  jsx?: string;
  jsxImportSource?: string;
  files?: string[];
  include?: string[];
  exclude?: string[];
}

export interface LoadedTsconfig extends Tsconfig {
  folder: string;
  references: string[];
}

export const CONFIG_DIR = '${configDir}';

function extendedPath(workspace: Workspace, specifier: string, folder: string): string | undefined {
  const forms = (path: string): string[] => [path, `${path}.json`, workspace.join(path, 'tsconfig.json')];
  const candidates: string[] = [];
  if (/^\.\.?(\/|$)/.test(specifier)) {
    candidates.push(...forms(workspace.join(folder, specifier)));
  } else {
    const { name, subpath } = splitSpecifier(specifier);
    const local = findPackage(workspace, name, folder);
    if (local) {
      const targets = [...exportTargets(local.manifest.exports, subpath, []), subpath];
      candidates.push(...targets.flatMap((target) => forms(workspace.join(local.folder, target))));
    }
    for (const above of [...foldersAbove(`${folder}/x`), ...workspace.foldersAboveRoot]) {
      candidates.push(...forms(workspace.join(above, 'node_modules', specifier)));
    }
  }
  return candidates.find((path) => workspace.read(path) !== undefined);
}

function readSettings(workspace: Workspace, path: string, leafFolder: string, chain: string[]): Tsconfig {
  const folder = folderOf(path);
  const json = readJson(workspace, path);
  const config: Tsconfig = {};
  for (const specifier of stringsIn(json.extends)) {
    const base = extendedPath(workspace, specifier.replaceAll('\\', '/'), folder);
    if (base && !chain.includes(base))
      Object.assign(config, readSettings(workspace, base, leafFolder, [...chain, base]));
  }
  const locate = (written: string): string =>
    written.startsWith(CONFIG_DIR)
      ? workspace.join(leafFolder, written.slice(CONFIG_DIR.length))
      : workspace.join(folder, written.replaceAll('\\', '/'));
  const options = isRecord(json.compilerOptions) ? json.compilerOptions : {};
  for (const key of ['baseUrl', 'rootDir', 'outDir', 'declarationDir'] as const) {
    if (key in options) config[key] = stringsIn(options[key]).map(locate)[0];
  }
  for (const key of ['jsx', 'jsxImportSource', 'moduleResolution'] as const) {
    if (key in options) config[key] = stringsIn(options[key])[0];
  }
  for (const key of ['moduleSuffixes', 'customConditions'] as const) {
    if (key in options) config[key] = stringsIn(options[key]);
  }
  for (const key of ['files', 'include', 'exclude'] as const) {
    if (key in json) config[key] = stringsIn(json[key]).map(locate);
  }
  if ('rootDirs' in options) config.rootDirs = stringsIn(options.rootDirs).map(locate);
  if ('paths' in options) {
    config.paths = isRecord(options.paths) ? options.paths : undefined;
    config.pathsFolder = folder;
  }
  return config;
}

function readJson(workspace: Workspace, path: string): Record<string, unknown> {
  return workspace.memo(`json ${path}`, () => parseJsonObject(workspace.read(path) ?? '').value);
}

export function loadTsconfig(workspace: Workspace, path: string): LoadedTsconfig {
  return workspace.memo(`tsconfig ${path}`, () => {
    const folder = folderOf(path);
    const references = [readJson(workspace, path).references]
      .flat()
      .flatMap((reference) => (isRecord(reference) ? stringsIn(reference.path) : []))
      .map((written) => workspace.join(folder, written, written.endsWith('.json') ? '' : 'tsconfig.json'));
    return { ...readSettings(workspace, path, folder, [path]), folder, references };
  });
}

function includes(workspace: Workspace, configPath: string, file: string): boolean {
  return workspace.memo(`tsconfig files ${configPath}`, () => {
    const { files, include = files ? [] : [folderOf(configPath)], exclude = [] } = loadTsconfig(workspace, configPath);
    // Only `*` and `?` are special to the compiler, and a pattern that names a folder takes all of it.
    const globs = (patterns: string[]): string[] =>
      patterns
        .map((pattern) => pattern.replace(/^(\.\.(\/|$))+/, '').replace(/[()[\]{}!+@]/g, '\\$&'))
        .flatMap((pattern) => (pattern ? [pattern, `${pattern}/**`] : ['**']));
    const wanted = globMatcher(globs(include));
    const unwanted = globMatcher(globs(exclude.filter((pattern) => !pattern.startsWith('..'))));
    return (path: string): boolean => Boolean(files?.includes(path)) || (wanted(path) && !unwanted(path));
  })(file);
}

function configsAbove(workspace: Workspace, folder: string): string[] {
  return workspace.memo(`tsconfigs above ${folder}`, () => {
    const names = (at: string): string[] => [workspace.join(at, 'tsconfig.json'), workspace.join(at, 'jsconfig.json')];
    const inside = foldersAbove(`${folder}/x`).flatMap(names);
    const outside = workspace.foldersAboveRoot.flatMap(names);
    return [...inside.filter((path) => workspace.has(path)), ...outside.filter((path) => workspace.read(path))];
  });
}

function withReferences(workspace: Workspace, path: string): string[] {
  return workspace.memo(`tsconfig family ${path}`, () => {
    const family = new Set([path]);
    for (const member of family) for (const next of loadTsconfig(workspace, member).references) family.add(next);
    return [...family];
  });
}

/** The config that an editor would open a file with, then the nearest one if that is another. */
export function tsconfigsOf(workspace: Workspace, file: string): string[] {
  const above = configsAbove(workspace, folderOf(file));
  const [nearest] = above;
  if (nearest === undefined) return [];
  const candidates = above.flatMap((path) => withReferences(workspace, path));
  const owner = candidates.length > 1 ? candidates.find((path) => includes(workspace, path, file)) : undefined;
  if (owner === undefined || owner === nearest) return [nearest];
  return withReferences(workspace, nearest).includes(owner) ? [owner, nearest] : [nearest, owner];
}

export function tsconfigsIn(workspace: Workspace, folder: string): LoadedTsconfig[] {
  const paths = workspace.filesIn(folder).filter((path) => /^tsconfig.*\.json$/.test(nameOf(path)));
  return paths.map((path) => loadTsconfig(workspace, path));
}
