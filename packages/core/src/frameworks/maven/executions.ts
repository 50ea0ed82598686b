// The executions of Surefire and Failsafe in a module, and the classes that each takes.

import type { TestProject } from '../../model/runner.js';
import { isRecord } from '../../support/collections.js';
import { compileRegExp } from '../../support/reg-exp.js';
import { classFileOf, matchesAntPattern } from '../junit/class-patterns.js';
import { interpolate, lineageOf, type Pom, switchesFor } from './poms.js';
import { elementsAt, textAt, textsAt } from './xml.js';

type Plugin = 'surefire' | 'failsafe';

export interface Execution {
  plugin: Plugin;
  /** It comes after the `test` phase. */
  isLate: boolean;
  isSkipped: boolean;
  profiles: string[];
  /** Empty for the plug-in's defaults. */
  includes: string[];
  excludes: string[];
  /** From the module's folder. */
  reports: string;
}

const DEFAULT_INCLUDES: Readonly<Record<Plugin, string[]>> = {
  surefire: ['Test*', '*Test', '*Tests', '*TestCase'],
  failsafe: ['IT*', '*IT', '*ITCase'],
};
const DEFAULT_EXCLUDES = ['*$*'];

/** The patterns of the nearest configuration that has the list, and of those that it appends to. */
function listIn(configurations: readonly unknown[], name: string): string[] {
  const patterns: string[] = [];
  for (const list of configurations.flatMap((one) => elementsAt(one, name))) {
    const items = isRecord(list) ? Object.keys(list).filter((key) => !key.startsWith('@_')) : [];
    patterns.push(...(isRecord(list) ? items.flatMap((key) => textsAt(list, key)) : textsAt(list)));
    if (textAt(list, '@_combine.children') !== 'append') break;
  }
  return patterns;
}

/** `parts` are projects and profiles, of which the earlier override the later. */
function executionsIn(
  line: readonly Pom[],
  parts: readonly unknown[],
  plugin: Plugin,
  profiles: string[],
): Execution[] {
  const declared = (...path: string[]): unknown[] =>
    parts
      .flatMap((part) => elementsAt(part, 'build', ...path, 'plugins', 'plugin'))
      .filter((one) => textAt(one, 'artifactId') === `maven-${plugin}-plugin`);
  if (plugin === 'failsafe' && declared().length === 0) return [];
  const plugins = [...declared(), ...declared('pluginManagement')];
  const written = plugins.flatMap((one) => elementsAt(one, 'executions', 'execution'));
  const idOf = (execution: unknown): string => textAt(execution, 'id') ?? 'default';
  const running = written.filter((one) => textsAt(one, 'goals', 'goal').some((goal) => goal.endsWith('test')));
  // Failsafe without an execution has one from a parent that is not in the project, such as Spring Boot's.
  const implied = plugin === 'surefire' ? ['default-test'] : running.length === 0 ? ['default'] : [];
  return [...new Set([...implied, ...running.map(idOf)])].map((id) => {
    const own = written.filter((one) => idOf(one) === id);
    const configurations = [...own, ...plugins].flatMap((one) => elementsAt(one, 'configuration'));
    const [phase = 'test'] = own.flatMap((one) => textsAt(one, 'phase'));
    const setting = (name: string, fallback = ''): string =>
      interpolate(line, configurations.flatMap((one) => textsAt(one, name))[0] ?? fallback);
    const patterns = (name: string): string[] =>
      listIn(configurations, name).flatMap((text) => interpolate(line, text).split(/\s*,\s*(?![^[]*\])/));
    const includes = patterns('includes');
    return {
      plugin,
      isLate: plugin === 'failsafe' || /integration-test|package|verify/.test(phase),
      isSkipped: phase === 'none' || setting('skip') === 'true' || setting('skipTests') === 'true',
      profiles,
      includes: includes.filter((pattern) => !pattern.startsWith('!')),
      excludes: [...patterns('excludes'), ...includes.filter((one) => one.startsWith('!')).map((one) => one.slice(1))],
      reports: setting('reportsDirectory', `\${project.build.directory}/${plugin}-reports`),
    };
  });
}

/** Those of the plain build come first, beginning with Surefire's default, and then those under each profile. */
export function executionsOf(project: TestProject, pom: Pom): Execution[] {
  return project.memo(`maven executions ${pom.path}`, () => {
    const line = lineageOf(project, pom);
    const projects = line.map(({ xml }) => xml);
    const within = (parts: unknown[], profiles: string[]): Execution[] => [
      ...executionsIn(line, parts, 'surefire', profiles),
      ...executionsIn(line, parts, 'failsafe', profiles),
    ];
    const profiles = projects.flatMap((xml) => elementsAt(xml, 'profiles', 'profile'));
    return [...within(projects, []), ...profiles.flatMap((one) => within([one, ...projects], switchesFor(one)))];
  });
}

function matches(pattern: string, name: string): boolean {
  const regex = /^%regex\[(.*)\]$/.exec(pattern)?.[1];
  if (regex !== undefined) return compileRegExp(`^(?:${regex})$`)?.test(classFileOf(name)) ?? false;
  const path = pattern.replace(/\.(java|class|\*)$/, '').replaceAll('.', '/');
  return matchesAntPattern(`**/${path.replace(/^\//, '')}`, name.replaceAll('.', '/'));
}

/** A pattern that names methods leaves the rest of its class in. */
export const leavesOut = ({ excludes }: Execution, name: string): boolean =>
  excludes.some((pattern) => !pattern.includes('#') && matches(pattern, name));

export function takes(execution: Execution, name: string): boolean {
  const { plugin, includes, excludes, isSkipped } = execution;
  const wanted = includes.length > 0 ? includes.map((one) => one.replace(/#[^\]]*/, '')) : DEFAULT_INCLUDES[plugin];
  const isLeftOut = leavesOut(excludes.length > 0 ? execution : { ...execution, excludes: DEFAULT_EXCLUDES }, name);
  return !isSkipped && !isLeftOut && wanted.some((pattern) => matches(pattern, name));
}
