import type { UnknownFact } from '../../languages/facts.js';
import type { LinkedEdge } from '../edges.js';
import { linkImport, loadWhatIsUsed } from './imports.js';
import type { Body, Linking } from './linking.js';
import { linkMembers } from './members.js';
import { linkReference } from './references.js';
import { linkTables } from './tables.js';
import type { World } from './world.js';

export interface LinkedFile {
  edges: LinkedEdge[];
  unknowns: UnknownFact[];
  lookups: Int32Array;
}

/** The one way from facts to edges. Its result depends only on the facts and on the answers to its lookups. */
export function linkFile(world: World, path: string, body: Body): LinkedFile {
  const edges: LinkedEdge[] = [];
  const unknowns = [...body.unknowns];
  const lookups = world.record(() => {
    const module = world.module(path);
    if (!module) return;
    const linking: Linking = {
      world,
      rules: module.language.rules,
      module,
      edges,
      unknowns,
      values: new Map(),
      depth: 0,
      fuel: 0,
      gaveUp: false,
    };
    linkMembers(linking, body.symbols);
    for (const fact of body.imports) linkImport(linking, fact);
    for (const reference of body.references) linkReference(linking, reference);
    if (linking.rules?.usesLoad) loadWhatIsUsed(linking);
    linkTables(linking, body.tables);
  });
  return { edges, unknowns, lookups };
}
