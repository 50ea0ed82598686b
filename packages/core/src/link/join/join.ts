// Puts the statements of all files together, and gives the edges that they come to.

import { foldersAbove, joinPath } from '../../files/paths.js';
import { type LinkedEdge, NodeKind } from '../../model/edges.js';
import type { Statement } from '../../model/wiring.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { joinData } from './data/join-data.js';
import { joinNamed } from './join-named.js';
import { joinRoutes } from './join-routes.js';
import { askingLane, declaringLane, laneOf, Part } from './lanes.js';
import type { AddEdge, Placed, Prepare, Setting } from './placed.js';

const joinUses: Prepare = (statements, _allAsked, add) => {
  for (const statement of statements) {
    if (statement.kind !== 'use') continue;
    const { user, used, bits, line } = statement;
    add(user, 'family' in used ? { named: NodeKind.method(used.family), name: used.name } : used, bits, line);
  }
  return { answer: () => undefined, bearing: () => '' };
};

export const JOINS: ReadonlyMap<number, Prepare> = new Map([
  [Part.routes, joinRoutes],
  [Part.named, joinNamed],
  [Part.data, joinData],
  [Part.uses, joinUses],
]);

/** It remembers its answers, so it is true for as long as no manifest comes or goes. */
export function settingOf(
  has: (path: string) => boolean,
  manifests: readonly string[],
  isTest: Setting['isTest'],
): Setting {
  const [tests, projects, packages] = [
    new Map<string, boolean>(),
    new Map<string, string>(),
    new Map<string, boolean>(),
  ];
  const isPackage = (folder: string): boolean =>
    getOrCreate(packages, folder, () => manifests.some((name) => has(joinPath(folder, name))));
  return {
    isTest: (path) => getOrCreate(tests, path, () => isTest(path)),
    projectOf: (path) => getOrCreate(projects, path, () => foldersAbove(path).findLast(isPackage) ?? ''),
  };
}

export const placedIn = (file: string, statements: readonly Statement[]): Placed[] =>
  statements.map((statement) => ({ ...statement, file }));

/** Gathers edges by the file that they start in. */
export const addingTo =
  (edges: Map<string, LinkedEdge[]>): AddEdge =>
  ({ path, symbol }, to, bits, line) =>
    pushTo(edges, path, { from: symbol, to, bits, line });

/** All parts at once. `files` are in the order of their paths. The result has each file's further edges. */
export function joinWiring(files: readonly [path: string, Statement[]][], setting: Setting): Map<string, LinkedEdge[]> {
  const edges = new Map<string, LinkedEdge[]>();
  const add = addingTo(edges);
  const placed = files.map(([file, own]) => placedIn(file, own));
  const inLane = (lane: number): Placed[][] => placed.map((own) => own.filter((one) => laneOf(one) === lane));
  for (const [part, prepare] of JOINS) {
    const asked = inLane(askingLane(part));
    const { answer } = prepare(inLane(declaringLane(part)).flat(), () => asked.flat(), add, setting);
    for (const own of asked) answer(own, add);
  }
  return edges;
}
