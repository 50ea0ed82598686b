// Links a repository's files again with the linked packages in sight, and keeps the edges that lead into those.

import { linkFile } from '../../link/link-file.js';
import { Flag, kindSet, type LinkedEdge, NodeKind } from '../../model/edges.js';
import { writtenName } from '../../model/fields.js';
import type { Statement } from '../../model/wiring.js';
import { pushTo } from '../../support/collections.js';
import { CALL_OR_REFERENCE } from '../reach/members.js';
import { filesSeeing, suppliersOf } from './imports.js';
import { joinedWorld } from './joined-world.js';
import { locate, type Repository } from './system.js';
import type { Site, Tie } from './tie.js';
import type { View } from './view.js';

export interface PackageTies {
  ties: Tie[];
  /** The uses of a member on a value whose type is still not known, by `memberKey`. */
  byName: Map<string, Site[]>;
  /** What frameworks say of those files, now that they see the packages' wrappers and constants. */
  statements: Map<string, Statement[]>;
}

const BINDING = kindSet(
  'imports',
  'calls',
  'references',
  'extends',
  'implements',
  'overrides',
  'names',
  'reexports',
  'through',
  'registers',
);
const ANY_FAMILY = NodeKind.method('');

export const memberKey = (family: string, name: string): string => `${NodeKind.method(family)} ${writtenName(name)}`;

/** A field whose value is of no known type has an edge to its bare name too. */
function boundNames(edges: readonly LinkedEdge[]): Set<string> {
  const exact = edges.filter(({ bits }) => CALL_OR_REFERENCE.has(bits) && !(bits & Flag.possible));
  return new Set(exact.flatMap(({ to, line }) => ('path' in to ? `${line} ${writtenName(to.symbol)}` : [])));
}

function findTies(view: View, importer: Repository): PackageTies {
  const { facts, byPath } = importer.snapshot;
  const world = joinedWorld(view, importer, suppliersOf(view, importer));
  const found: PackageTies = { ties: [], byName: new Map(), statements: new Map() };
  for (const path of filesSeeing(view, importer)) {
    const body = facts.body(byPath.get(path)?.id);
    if (!body) continue;
    const { edges, statements } = linkFile(world, path, body);
    const bound = boundNames(edges);
    found.statements.set(path, statements);
    for (const { from: symbol, to, bits, line } of edges) {
      const site: Site = { user: importer.mount, path, symbol, line, bits };
      if ('path' in to) {
        const [owner, own] = locate(view.system, importer, to.path);
        if (owner !== importer && BINDING.has(bits))
          found.ties.push({ ...site, owner: owner.mount, to: { path: own, symbol: to.symbol }, by: 'package' });
      } else if (to.named.startsWith(ANY_FAMILY) && CALL_OR_REFERENCE.has(bits) && !(bits & Flag.eager)) {
        const isOpen = bits & Flag.structural || !bound.has(`${line} ${writtenName(to.name)}`);
        if (isOpen) pushTo(found.byName, memberKey(to.named.slice(ANY_FAMILY.length), to.name), site);
      }
    }
  }
  return found;
}

export const packageTies = (view: View, importer: Repository): PackageTies =>
  view.keep(`package ties ${importer.mount}`, () => findTies(view, importer));
