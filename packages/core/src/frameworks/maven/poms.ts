// POMs, their parents, and the reactors that they form.

import { folderOf, foldersAbove, isInside, joinPath } from '../../files/paths.js';
import type { Workspace } from '../../model/language.js';
import type { TestProject } from '../../model/runner.js';
import { firstDefined } from '../../support/collections.js';
import { elementsAt, parseXml, textAt, textsAt } from './xml.js';

export interface Pom {
  path: string;
  /** Its `project` element. */
  xml: unknown;
}

export interface Module extends Pom {
  folder: string;
  /** Those that must be asked for to have it in the reactor. */
  profiles: string[];
}

export interface Reactor {
  root: Module;
  /** By folder, the root among them. */
  modules: Map<string, Module>;
}

const pomAt = (project: Workspace, path: string): Pom =>
  project.memo(`pom ${path}`, () => ({ path, xml: elementsAt(parseXml(project.read(path) ?? ''), 'project')[0] }));

const pomPath = (folder: string, to: string): string => joinPath(folder, to, to.endsWith('.xml') ? '' : 'pom.xml');

function parentOf(project: Workspace, { path, xml }: Pom): Pom | undefined {
  const id = textAt(xml, 'parent', 'artifactId');
  if (!id) return undefined;
  const isParent = (other: string): boolean =>
    other !== path && project.has(other) && textAt(pomAt(project, other).xml, 'artifactId') === id;
  const near = pomPath(folderOf(path), textAt(xml, 'parent', 'relativePath') ?? '..');
  const found = isParent(near) ? near : project.filesNamed('pom.xml').find(isParent);
  return found === undefined ? undefined : pomAt(project, found);
}

/** A POM, then its ancestors as far as the project has them. */
export function lineageOf(project: Workspace, { path }: Pick<Pom, 'path'>): Pom[] {
  return project.memo(`pom lineage ${path}`, () => {
    const line = new Set([pomAt(project, path)]);
    for (const pom of line) line.add(parentOf(project, pom) ?? pom);
    return [...line];
  });
}

/** A text with its properties filled in. Paths come out relative to the module, and what is not known stays. */
export function interpolate(line: readonly Pom[], text: string, within: readonly string[] = []): string {
  const inherited = (...path: string[]): string | undefined => firstDefined(line, ({ xml }) => textAt(xml, ...path));
  return text.replace(/\$\{([^}]+)\}/g, (whole, name: string) => {
    if (/^(project\.)?basedir$/.test(name)) return '.';
    if (within.includes(name)) return whole;
    const value =
      name === 'project.build.directory'
        ? (inherited('build', 'directory') ?? 'target')
        : name.startsWith('project.')
          ? (inherited(...name.split('.').slice(1)) ?? inherited('properties', name))
          : inherited('properties', name);
    return value === undefined ? whole : interpolate(line, value, [...within, name]);
  });
}

/** What to give `-P` for a profile: nothing if Maven decides by itself whether it is on. */
export function switchesFor(profile: unknown): string[] {
  const isAutomatic =
    textAt(profile, 'activation', 'activeByDefault') === 'true' ||
    textAt(profile, 'activation', 'property', 'name')?.startsWith('!') ||
    ['jdk', 'os', 'file'].some((name) => elementsAt(profile, 'activation', name).length > 0);
  return isAutomatic ? [] : textsAt(profile, 'id');
}

function reactorAt(project: TestProject, path: string): Reactor {
  const root: Module = { ...pomAt(project, path), folder: folderOf(path), profiles: [] };
  const modules = new Map([[root.folder, root]]);
  for (const { xml, folder, profiles } of modules.values()) {
    for (const part of [xml, ...elementsAt(xml, 'profiles', 'profile')]) {
      for (const name of [...textsAt(part, 'modules', 'module'), ...textsAt(part, 'subprojects', 'subproject')]) {
        const child = pomPath(folder, name);
        if (!project.has(child) || modules.has(folderOf(child))) continue;
        const needed = part === xml ? profiles : [...profiles, ...switchesFor(part)];
        modules.set(folderOf(child), { ...pomAt(project, child), folder: folderOf(child), profiles: needed });
      }
    }
  }
  return { root, modules };
}

/** A project among another's sources is that one's test data, or a template. */
export const isSample = (project: TestProject, pom: string): boolean =>
  foldersAbove(pom).some((above) => isInside(pom, joinPath(above, 'src')) && project.has(joinPath(above, 'pom.xml')));

export function reactorsOf(project: TestProject): Reactor[] {
  return project.memo('maven reactors', () => {
    const all = project.filesNamed('pom.xml').map((path) => reactorAt(project, path));
    const members = new Set(all.flatMap(({ modules }) => [...modules.values()].slice(1).map(({ path }) => path)));
    return all.filter(({ root }) => !members.has(root.path) && !isSample(project, root.path));
  });
}

export const moduleOf = ({ modules }: Reactor, path: string): Module | undefined =>
  firstDefined(foldersAbove(path), (folder) => modules.get(folder));
