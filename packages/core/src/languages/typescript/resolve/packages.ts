// package.json files: which package a name means, and what its `exports` and `imports` offer.
import type * as Yaml from 'yaml';
import { globMatcher } from '../../../files/globs.js';
import { parseJsonObject } from '../../../files/jsonc.js';
import { folderOf, foldersAbove, isInside, joinPath } from '../../../files/paths.js';
import type { Workspace } from '../../../model/language.js';
import { isRecord, stringsIn } from '../../../support/collections.js';
import { lazyModule } from '../../../support/lazy.js';
import { fillPattern, matchPattern } from './probe.js';

export interface Package {
  folder: string;
  manifest: Record<string, unknown>;
}

const loadYaml = lazyModule<typeof Yaml>('yaml');
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split('/');
  const name = parts.splice(0, specifier.startsWith('@') ? 2 : 1).join('/');
  return { name, subpath: ['.', ...parts].join('/') };
}

export function packageAt(workspace: Workspace, folder: string): Package | undefined {
  const path = folder ? `${folder}/package.json` : 'package.json';
  if (!workspace.has(path)) return undefined;
  return workspace.memo(`package ${folder}`, () => ({
    folder,
    manifest: parseJsonObject(workspace.read(path) ?? '').value,
  }));
}

/** Nearest first. */
export function packagesAround(workspace: Workspace, folder: string): Package[] {
  return workspace.memo(`packages around ${folder}`, () =>
    foldersAbove(`${folder}/x`).flatMap((above) => packageAt(workspace, above) ?? []),
  );
}

function workspaceGlobs(workspace: Workspace, folder: string): string[] {
  const declared = packageAt(workspace, folder)?.manifest.workspaces;
  const globs = stringsIn(isRecord(declared) ? declared.packages : declared);
  for (const name of ['pnpm-workspace.yaml', 'lerna.json']) {
    const path = joinPath(folder, name);
    const document = workspace.has(path) ? loadYaml().parseDocument(workspace.read(path) ?? '') : undefined;
    const packages = document?.get('packages');
    if (packages && loadYaml().isSeq(packages)) globs.push(...stringsIn(packages.toJSON()));
  }
  return globs.map((glob) => glob.replace(/^(!?)\.\//, '$1').replace(/\/$/, ''));
}

/** The packages of the workspace whose top is `folder`, by name. */
function workspaceMembers(workspace: Workspace, folder: string): Map<string, Package> {
  return workspace.memo(`workspace ${folder}`, () => {
    const members = new Map<string, Package>();
    const globs = workspaceGlobs(workspace, folder);
    if (globs.length === 0) return members;
    const isMember = globMatcher(globs.map((glob) => joinPath(glob, 'package.json')));
    for (const path of workspace.filesNamed('package.json')) {
      const inside = isInside(path, folder) && isMember(path.slice(folder ? folder.length + 1 : 0));
      const member = inside ? packageAt(workspace, folderOf(path)) : undefined;
      const name = member?.manifest.name;
      if (member && typeof name === 'string' && !members.has(name)) members.set(name, member);
    }
    return members;
  });
}

export function declaredRange(packages: Package[], name: string): { range: string; folder: string } | undefined {
  for (const { folder, manifest } of packages) {
    for (const field of DEPENDENCY_FIELDS) {
      const ranges = manifest[field];
      const range = isRecord(ranges) ? ranges[name] : undefined;
      if (typeof range === 'string') return { range, folder };
    }
  }
  return undefined;
}

export const LOCK_FILES = ['package-lock.json', 'npm-shrinkwrap.json', 'yarn.lock', 'pnpm-lock.yaml', 'bun.lock'];

/** Whether a lock file above the folder has a package, which code can import though only a dependency declares it. */
export function isLocked(workspace: Workspace, folder: string, name: string): boolean {
  // As npm, Bun and Yarn, and pnpm write it.
  const entries = [`"node_modules/${name}"`, `"${name}@`, `\n${name}@`, `\n  ${name}@`, `\n  /${name}@`];
  const isIn = (path: string): boolean =>
    workspace.memo(`locked ${path} ${name}`, () => entries.some((entry) => workspace.read(path)?.includes(entry)));
  return foldersAbove(`${folder}/x`)
    .flatMap((above) => LOCK_FILES.map((file) => joinPath(above, file)))
    .some((path) => workspace.has(path) && isIn(path));
}

/** The project's own package that a name means when imported from a folder. Nothing need be installed. */
export function findPackage(workspace: Workspace, name: string, folder: string): Package | undefined {
  const around = packagesAround(workspace, folder);
  const self = around.find(({ manifest }) => manifest.name !== undefined);
  if (self?.manifest.name === name && self.manifest.exports) return self;
  const declared = declaredRange(around, name);
  const range = declared?.range ?? '';
  if (range.startsWith('npm:')) return undefined;
  const linked = /^(?:file:|link:|portal:|workspace:(?=\.))(.+)/.exec(range)?.[1];
  if (declared && linked) return packageAt(workspace, workspace.join(declared.folder, linked));
  const realName = /^workspace:(@?[^@]+)@/.exec(range)?.[1] ?? name;
  for (const above of foldersAbove(`${folder}/x`)) {
    const member = workspaceMembers(workspace, above).get(realName);
    if (member) return member;
  }
  return undefined;
}

const USUAL_CONDITIONS = ['types', 'default'];

function targetsUnder(value: unknown, accepts: (condition: string) => boolean): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap((option) => targetsUnder(option, accepts));
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([condition, next]) => (accepts(condition) ? targetsUnder(next, accepts) : []));
}

/** What an `exports` or `imports` map offers for a key: targets under the given conditions first, then all others. */
export function exportTargets(map: unknown, key: string, conditions: readonly string[]): string[] {
  const bySubpath = isRecord(map) && Object.keys(map).some((name) => /^[.#]/.test(name)) ? map : { '.': map };
  const match = matchPattern(Object.keys(bySubpath), key);
  if (!match) return [];
  const entry = bySubpath[match.key];
  const active = targetsUnder(entry, (name) => conditions.includes(name) || USUAL_CONDITIONS.includes(name));
  return [...new Set([...active, ...targetsUnder(entry, () => true)])].map((to) => fillPattern(to, match.star));
}
