import type { LinkedEdge } from '../model/edges.js';
import type { Expr } from '../model/expr.js';
import type { UnknownFact } from '../model/unknowns.js';
import { linkImport, loadWhatIsUsed } from './edges/imports.js';
import { linkMembers } from './edges/members.js';
import { linkReference } from './edges/references.js';
import { linkTables } from './edges/tables.js';
import { evaluate } from './evaluate/evaluate.js';
import { type Body, type Linking, refuel } from './linking.js';
import { type FileWiring, wireFile } from './wiring/wire-file.js';
import type { Module, World } from './world.js';

export interface LinkedFile extends FileWiring {
  edges: LinkedEdge[];
  unknowns: UnknownFact[];
  lookups: Int32Array;
}

function startLinking(world: World, module: Module, edges: LinkedEdge[] = [], unknowns: UnknownFact[] = []): Linking {
  const { semantics } = module.language;
  return { world, semantics, module, edges, unknowns, values: new Map(), depth: 0, fuel: 0, gaveUp: false };
}

/** Whether an expression in the file at `path` takes a name from a source file that does not export it. */
export function isMissingExport(world: World, path: string, target: Expr): boolean {
  const module = world.module(path);
  if (!module) return false;
  const linking = startLinking(world, module);
  refuel(linking);
  const value = evaluate(linking, module, target);
  return value.kind === 'file' && world.module(value.path) !== undefined;
}

/** The one way from facts to edges. Its result depends only on the facts and on the answers to its lookups. */
export function linkFile(world: World, path: string, body: Body): LinkedFile {
  const edges: LinkedEdge[] = [];
  const unknowns: UnknownFact[] = [];
  let wiring: FileWiring = { statements: [], wrappers: [] };
  const lookups = world.record(() => {
    const module = world.module(path);
    if (!module) return;
    const linking = startLinking(world, module, edges, unknowns);
    unknowns.push(...body.unknowns);
    linkMembers(linking, body.symbols);
    for (const fact of body.imports) linkImport(linking, fact);
    for (const reference of body.references) linkReference(linking, reference);
    if (linking.semantics.modules.usesLoad) loadWhatIsUsed(linking);
    wiring = wireFile(linking, body, linkTables(linking, body));
  });
  return { edges, unknowns, lookups, ...wiring };
}
