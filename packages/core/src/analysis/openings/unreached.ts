// Code that nothing in the project leads to, though it is written to be used: an export that nobody imports, and an
// implementation that nobody makes.

import { languageOf } from '../../frameworks/registry.js';
import { mayHaveConventionalExports, roleOfExport } from '../../frameworks/roles.js';
import { altersGraph } from '../../index/delta.js';
import { keptByFile, keptUnless } from '../../index/derived.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import { FileFlag } from '../../index/store/schema.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { Edge, Flag } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import { isPublished } from '../impact/core-files.js';
import { isTemplate } from '../reach/files.js';
import type { Opening } from './opening.js';
import { containerOf, hasUser, isUnused, overridden, usersOf } from './usage.js';

const UNIMPORTED = keptUnless(altersGraph, () => new Map<number, boolean>());

/** Whether a file's exports end, through any barrels, in a file that nothing imports, and no manifest names them. */
export function isUnimported(snapshot: Snapshot, file: number): boolean {
  return getOrCreate(snapshot.get(UNIMPORTED), file, () => {
    const links = snapshot.fileGraph();
    const { path, flags } = snapshot.file(file);
    if (!languageOf(path)?.semantics.modules.loadsByName || flags & FileFlag.governs) return false;
    const barrels = [...links.closure([file], Tie.reexports)];
    return barrels.some((id) => links.incoming.count(id) === 0) && !barrels.some((id) => isPublished(snapshot, id));
  });
}

/** `exported` is the name that others know the symbol by, such as `default`. */
export function exportOpening(symbol: Pick<IndexedSymbol, 'path' | 'name' | 'startLine'>, exported: string): Opening {
  const { path, name, startLine: line } = symbol;
  const role = roleOfExport(path, exported);
  const finding = (): string => `exports ${name}, which no code of the project ${role ? 'has to import' : 'imports'}`;
  return { path, line, code: 'unimported_export', role, paths: [path], finding };
}

const CONVENTIONAL = keptByFile<Map<string, string>>();

/** The file's symbols that frameworks are known to find by their place, each with its exported name. */
function conventionalExports(snapshot: Snapshot, file: number): Map<string, string> {
  return getOrCreate(snapshot.get(CONVENTIONAL), file, () => {
    const { path } = snapshot.file(file);
    const exports = mayHaveConventionalExports(path) ? (snapshot.facts.surface(file)?.exports ?? []) : [];
    return new Map(
      exports.flatMap(([name, value]) => (value[0] === 'symbol' && roleOfExport(path, name) ? [[value[1], name]] : [])),
    );
  });
}

export function unimportedOpenings(snapshot: Snapshot, node: number): Opening[] {
  const graph = snapshot.graph();
  const file = graph.fileOf(node);
  const conventional = conventionalExports(snapshot, file);
  if (node === file || (conventional.size === 0 && !isUnimported(snapshot, file))) return [];
  const container = containerOf(snapshot, node);
  if (container) return isUnused(snapshot, node) ? unimportedOpenings(snapshot, container) : [];
  const symbol = snapshot.symbols.byId(node) as IndexedSymbol;
  const exported = conventional.get(symbol.name);
  // A route's own test imports it, and its own file may read a setting. Neither shows that no framework does.
  const isImported = (): boolean =>
    usersOf(snapshot, node).some((edge) => {
      const user = snapshot.file(graph.fileOf(graph.from(edge)));
      return user.id !== file && !snapshot.isTest(user);
    });
  if (exported !== undefined) return isImported() ? [] : [exportOpening(symbol, exported)];
  // A program's `main` is called by whoever starts it, which is no secret.
  const isProgram = graph.withMembers(node).some((member) => /(^|\.)main$/.test(snapshot.nameOf(member)));
  const isCode = symbol.exported === 1 && symbol.kind !== 'interface' && symbol.kind !== 'type' && !isProgram;
  return isCode && isUnimported(snapshot, file) && !hasUser(snapshot, node) ? [exportOpening(symbol, symbol.name)] : [];
}

/** Whether code makes the class or a class that extends it, or could by naming it. */
function isMade(snapshot: Snapshot, type: number, seen = new Set<number>()): boolean {
  const graph = snapshot.graph();
  if (seen.has(type)) return false;
  seen.add(type);
  return usersOf(snapshot, type).some(
    (edge) => graph.kind(edge) !== Edge.extends || isMade(snapshot, graph.from(edge), seen),
  );
}

export function interfaceOpenings(snapshot: Snapshot, node: number): Opening[] {
  const graph = snapshot.graph();
  const base = overridden(snapshot, node).find((member) => hasUser(snapshot, member));
  const type = base === undefined ? 0 : containerOf(snapshot, node);
  if (base === undefined || !type || snapshot.symbols.kindOf(type) !== 'class' || isMade(snapshot, type)) return [];
  const { path } = snapshot.file(graph.fileOf(node));
  const finding = (): string =>
    `${snapshot.nameOf(node)} is called only as ${snapshot.nameOf(base)}, and no code of the project makes a ${snapshot.nameOf(type)}`;
  return [{ path, line: graph.line(graph.containerEdge(node)), code: 'interface_only', paths: [path], finding }];
}

/** A template that no code surely renders may be one that a package renders, by a name of its own. */
export function unrenderedOpenings(snapshot: Snapshot, node: number): Opening[] {
  const graph = snapshot.graph();
  if (graph.fileOf(node) !== node || !isTemplate(snapshot, node)) return [];
  const isNamed = graph.outgoing.of(node).some((edge) => graph.kind(edge) === Edge.provides);
  if (!isNamed || usersOf(snapshot, node).some((edge) => !(graph.bits(edge) & Flag.possible))) return [];
  const { path } = snapshot.file(node);
  const finding = (): string => 'is a template that no code of the project surely renders';
  return [{ path, line: 1, code: 'unimported_export', paths: [path], finding }];
}
