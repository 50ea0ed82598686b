import type { Project } from '@cograph/core';

/** One string of `--- path` sections as files. */
export function filesOf(text: string) {
  const [, ...parts] = text.split(/^--- (\S+)\n/m);
  return Object.fromEntries(parts.flatMap((part, at) => (at % 2 === 0 ? [[part, parts[at + 1] ?? '']] : [])));
}

/** `caller > path#callee`, with `?` for a possible one. */
export async function callsFrom(project: Project, path: string) {
  const calls = (await project.graph()).calls.filter(({ from }) => from === path);
  const lines = calls.map(
    ({ caller, to, symbol, confidence }) => `${caller} > ${to}#${symbol}${confidence === 'exact' ? '' : '?'}`,
  );
  return [...new Set(lines)].sort();
}

export async function importsOf(project: Project, path: string) {
  const imports = (await project.graph()).imports.filter(({ from }) => from === path);
  return [...new Set(imports.map(({ to, typeOnly }) => to + (typeOnly ? ' (types)' : '')))].sort();
}

export async function dependentsOf(project: Project, target: string) {
  return (await project.blast(target)).dependents.map(({ path }) => path).sort();
}

export const testsFor = async (project: Project, target: string) => (await project.blast(target)).tests;

export async function tablesOf(project: Project) {
  return (await project.graph()).tables.map(
    ({ symbol, access, table, line }) => `${symbol} ${access}s ${table} ${line}`,
  );
}
