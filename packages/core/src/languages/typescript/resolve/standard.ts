// Import specifier to file, in the compiler's order: relative, `paths`, `baseUrl`, `imports`, packages.
import { isBuiltin } from 'node:module';
import { CONFIG_FILE, parseConfig } from '../../../files/config.js';
import { folderOf, isInside } from '../../../files/paths.js';
import type { Resolution, Workspace } from '../../../model/language.js';
import { stringsIn } from '../../../support/collections.js';
import {
  declaredRange,
  exportTargets,
  findPackage,
  type Package,
  packageAt,
  packagesAround,
  splitSpecifier,
} from './packages.js';
import { companionsOf, fillPattern, matchPattern, probeFile, probeLoosely } from './probe.js';
import { probeModule, sourceOfBuilt } from './sources.js';
import { CONFIG_DIR, type LoadedTsconfig, loadTsconfig, tsconfigsOf } from './tsconfig.js';

export const MISSING: Resolution = { kind: 'missing' };
export const RELATIVE = /^\.\.?(\/|$)/;
const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[\w.-]*$/;

export interface Importer {
  workspace: Workspace;
  folder: string;
  configs: LoadedTsconfig[];
  /** Importers with the same key have the same `configs`. */
  configsKey: string;
  commonJs: boolean;
}

function firstOf<Item, Found>(items: readonly Item[], find: (item: Item) => Found | undefined): Found | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

function mainTargets({ manifest }: Package): string[] {
  return [manifest.typings, manifest.types, manifest.main, manifest.module, manifest.source].flatMap(stringsIn);
}

export function probePath({ workspace, configs }: Importer, path: string, folderOnly = false): string | undefined {
  const suffixes = configs[0]?.moduleSuffixes;
  const file = folderOnly ? undefined : probeFile(workspace, path, suffixes);
  if (file) return file;
  const index = workspace.join(path, 'index');
  const inFolder = packageAt(workspace, path);
  const mains = inFolder ? mainTargets(inFolder) : [];
  return (
    firstOf(mains, (main) => probeModule(workspace, workspace.join(path, main))) ??
    probeFile(workspace, index, suffixes) ??
    (folderOnly ? undefined : probeLoosely(workspace, path)) ??
    probeLoosely(workspace, index) ??
    firstOf(mains, (main) => sourceOfBuilt(workspace, path, main))
  );
}

function resolveRelative(importer: Importer, specifier: string): string | undefined {
  const { workspace, folder, configs } = importer;
  const path = workspace.join(folder, specifier);
  const found = probePath(importer, path, /(^|\/)\.{0,2}$/.test(specifier));
  if (found) return found;
  const roots = configs[0]?.rootDirs ?? [];
  const own = roots.filter((root) => isInside(path, root)).sort((a, b) => b.length - a.length)[0];
  if (own === undefined) return undefined;
  return firstOf(roots, (root) => probePath(importer, workspace.join(root, path.slice(own.length))));
}

function pathsByTsconfig(workspace: Workspace, config: LoadedTsconfig, specifier: string): string[] {
  const match = matchPattern(Object.keys(config.paths ?? {}), specifier);
  return (match ? stringsIn(config.paths?.[match.key]) : []).map((pattern) => {
    const target = fillPattern(pattern, match?.star ?? '');
    const base = target.startsWith(CONFIG_DIR) ? config.folder : (config.baseUrl ?? config.pathsFolder ?? '');
    return workspace.join(base, target.replace(CONFIG_DIR, ''));
  });
}

function resolveThroughTsconfig(importer: Importer, config: LoadedTsconfig, specifier: string): string | undefined {
  const { workspace } = importer;
  const mapped = firstOf(pathsByTsconfig(workspace, config, specifier), (path) => probePath(importer, path));
  if (mapped || config.baseUrl === undefined) return mapped;
  const underBase = probePath(importer, workspace.join(config.baseUrl, specifier));
  // `import 'redis'` never means `redis.json`, which only a bundler's looser rules would find.
  return underBase?.endsWith('.json') && !specifier.endsWith('.json') ? undefined : underBase;
}

/** By the aliases of cograph.json. */
function pathsByAlias({ workspace }: Importer, specifier: string): string[] {
  const aliases = workspace.memo('aliases', () => {
    const written = parseConfig(workspace.has(CONFIG_FILE) ? workspace.read(CONFIG_FILE) : undefined).aliases;
    const patterns = new Map(Object.entries(written));
    for (const [key, targets] of Object.entries(written)) {
      if (key.includes('*')) continue;
      patterns.set(
        `${key.replace(/\/$/, '')}/*`,
        targets.map((target) => `${target}/*`),
      );
    }
    return patterns;
  });
  const match = matchPattern([...aliases.keys()], specifier);
  return match ? (aliases.get(match.key) ?? []).map((to) => workspace.join(fillPattern(to, match.star))) : [];
}

function conditionsOf({ configs, commonJs }: Importer): string[] {
  const forNode = /^node(16|next)$/i.test(configs[0]?.moduleResolution ?? '') ? ['node'] : [];
  return [...(configs[0]?.customConditions ?? []), commonJs ? 'require' : 'import', ...forNode];
}

/** The compiler takes the first target that is there. The others, and the sources of built ones, are what runs. */
export function resolveTargets({ workspace }: Importer, owner: Package, targets: string[]): Resolution | undefined {
  const present = targets.flatMap((target) => probeModule(workspace, workspace.join(owner.folder, target)) ?? []);
  const isSource = present.some((path) => !/\.(d\.[cm]?ts|[cm]?js)$/.test(path));
  const source = isSource ? undefined : firstOf(targets, (target) => sourceOfBuilt(workspace, owner.folder, target));
  const [first, ...others] = [...present, ...(source ? [source] : [])];
  return found(workspace, first, others);
}

export function resolveInPackage(importer: Importer, owner: Package, subpath: string): Resolution {
  const { workspace } = importer;
  const exported = exportTargets(owner.manifest.exports, subpath, conditionsOf(importer));
  const plain = subpath === '.' ? [...mainTargets(owner), './index'] : [subpath];
  return (
    resolveTargets(importer, owner, exported) ??
    resolveTargets(importer, owner, plain) ??
    found(workspace, probePath(importer, workspace.join(owner.folder, subpath), subpath === '.')) ??
    MISSING
  );
}

function resolvePackage(importer: Importer, specifier: string): Resolution {
  const { workspace, folder } = importer;
  if (specifier === 'bun') return { kind: 'external', name: specifier };
  if (isBuiltin(specifier)) return { kind: 'external', name: `node:${specifier.replace(/^node:/, '')}` };
  if (/^[a-z][\w+-]*:/.test(specifier)) return { kind: 'external', name: specifier };
  const { name, subpath } = splitSpecifier(specifier);
  const local = findPackage(workspace, name, folder);
  if (local) return resolveInPackage(importer, local, subpath);
  if (!PACKAGE_NAME.test(name)) return MISSING;
  const around = packagesAround(workspace, folder);
  const undeclared = !declaredRange(around, name) && !declaredRange(around, `@types/${name}`);
  return { kind: 'external', name, undeclared };
}

function resolveSubpathImport(importer: Importer, specifier: string): Resolution {
  const owner = packagesAround(importer.workspace, importer.folder).find(({ manifest }) => manifest.imports);
  const targets = exportTargets(owner?.manifest.imports, specifier, conditionsOf(importer));
  const local =
    owner &&
    resolveTargets(
      importer,
      owner,
      targets.filter((target) => RELATIVE.test(target)),
    );
  const bare = targets.find((target) => !RELATIVE.test(target));
  return local ?? (bare ? resolvePackage(importer, bare) : MISSING);
}

/** SvelteKit declares `$lib` in a generated tsconfig, which a fresh clone lacks. */
function pathsByConvention({ workspace, folder }: Importer, specifier: string): string[] {
  const owner = packagesAround(workspace, folder)[0];
  return owner && /^\$lib(\/|$)/.test(specifier) ? [workspace.join(owner.folder, 'src', specifier.slice(1))] : [];
}

/** The paths that a specifier is mapped to, whether or not anything is there. */
export function mappedPaths(importer: Importer, specifier: string): string[] {
  const { workspace, configs } = importer;
  const byTsconfigs = configs.flatMap((config) => [
    ...pathsByTsconfig(workspace, config, specifier),
    ...(config.baseUrl === undefined ? [] : [workspace.join(config.baseUrl, specifier)]),
  ]);
  return [...byTsconfigs, ...pathsByAlias(importer, specifier), ...pathsByConvention(importer, specifier)];
}

/** The code that a package's `types` file describes. */
function describedBy(workspace: Workspace, path: string): string[] {
  const owner = /\.d\.[cm]?ts$/.test(path) ? packagesAround(workspace, folderOf(path))[0] : undefined;
  const mains = owner
    ? [...mainTargets(owner), 'index.js'].flatMap(
        (main) => probeModule(workspace, workspace.join(owner.folder, main)) ?? [],
      )
    : [];
  return mains[0] === path ? mains : [];
}

export function found(workspace: Workspace, path: string | undefined, others: string[] = []): Resolution | undefined {
  if (path === undefined) return undefined;
  const companions = new Set(
    [...others, ...describedBy(workspace, path)].concat(path).flatMap((one) => [one, ...companionsOf(workspace, one)]),
  );
  companions.delete(path);
  return { kind: 'files', files: [path], companions: [...companions] };
}

export function resolveStandard(importer: Importer, specifier: string): Resolution {
  const { workspace, configs } = importer;
  if (RELATIVE.test(specifier)) return found(workspace, resolveRelative(importer, specifier)) ?? MISSING;
  // What a tsconfig maps is the same for all its folders.
  const byTsconfig = workspace.memo(`mapped ${importer.configsKey} ${specifier}`, () =>
    found(
      workspace,
      firstOf(configs, (config) => resolveThroughTsconfig(importer, config, specifier)),
    ),
  );
  if (byTsconfig) return byTsconfig;
  const aliased = [...pathsByAlias(importer, specifier), ...pathsByConvention(importer, specifier)];
  return (
    found(
      workspace,
      firstOf(aliased, (path) => probePath(importer, path)),
    ) ?? (specifier.startsWith('#') ? resolveSubpathImport(importer, specifier) : resolvePackage(importer, specifier))
  );
}

/** Files with the same `key` resolve every specifier alike. */
export function importerOf(workspace: Workspace, from: string): { importer: Importer; key: string } {
  return workspace.memo(`importer ${from}`, () => {
    const folder = folderOf(from);
    const commonJs = /\.c[jt]s$/.test(from);
    const paths = tsconfigsOf(workspace, from);
    const configs = paths.map((path) => loadTsconfig(workspace, path));
    return {
      importer: { workspace, folder, configs, configsKey: JSON.stringify(paths), commonJs },
      key: `${folder} ${paths} ${commonJs}`,
    };
  });
}
