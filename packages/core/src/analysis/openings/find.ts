// The openings that bear on a change: those of the changed code, and of all that calls it.

import type { Unknown } from '../../api/types/unknowns.js';
import { languageOf } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import { isTemplate, nodesOfFiles } from '../reach/files.js';
import { isServed } from '../reach/members.js';
import type { Seeds } from '../reach/reach.js';
import { sightFrom } from '../reach/sight.js';
import { walkSymbols } from '../reach/symbols.js';
import { classOpenings, handedOpenings, type Standing } from './handed.js';
import { mentionedOpenings } from './mentioned.js';
import { type Opening, unknownOf } from './opening.js';
import { interfaceOpenings, unimportedOpenings, unrenderedOpenings } from './unreached.js';
import { unsentOpenings } from './unsent.js';
import { containerOf, isAside, isUnused, overridden } from './usage.js';

/** In the order of the nodes. */
export function openingsAt(
  snapshot: Snapshot,
  all: readonly number[],
  changed: readonly string[],
  standingOf: (node: number) => Standing,
): Opening[] {
  const graph = snapshot.graph();
  const verdicts = new Map<string, boolean>();
  const counts = (path: string): boolean => getOrCreate(verdicts, path, () => !isAside(snapshot, path, changed));
  const nodes = all.filter((node) => counts(snapshot.file(graph.fileOf(node)).path));
  const containers = nodes.map((node) => containerOf(snapshot, node));
  const mentioned = mentionedOpenings(snapshot, [...new Set([...nodes, ...containers])]);
  return nodes.flatMap((node, at) => {
    const standing = standingOf(node);
    const container = containers[at] as number;
    const containment = graph.containerEdge(node);
    const isExplained =
      isServed(snapshot, node) || (containment >= 0 && (graph.bits(containment) & Flag.explained) !== 0);
    // What a framework has said covers the symbol, but not a function inside it that is handed to another.
    if (isExplained) {
      const inner = handedOpenings(snapshot, node, standing).filter(
        ({ code, path }) => code === 'handed_over' && counts(path),
      );
      // No framework reads the markup that is compiled with the code.
      const inMarkup = languageOf(graph.pathOf(graph.fileOf(node)))?.compilesMarkup ? mentioned.get(node) : undefined;
      return [...inner, ...(inMarkup ?? []), ...unsentOpenings(snapshot, node)].map((opening) => ({
        ...opening,
        isUpstream: typeof standing === 'number',
      }));
    }
    const ofClass = mentioned.get(container) ?? [];
    const known = [
      ...handedOpenings(snapshot, node, standing),
      ...(mentioned.get(node) ?? []),
      ...unsentOpenings(snapshot, node),
      ...unrenderedOpenings(snapshot, node),
      ...(container ? classOpenings(snapshot, node, container) : []),
      // Whatever makes a class by its name calls the methods that the project does not.
      ...(ofClass.length > 0 && isUnused(snapshot, node) ? ofClass : []),
    ].filter(({ path }) => counts(path));
    // These two only say that nothing is known, which adds nothing once something is.
    const found =
      known.length > 0 ? known : [...interfaceOpenings(snapshot, node), ...unimportedOpenings(snapshot, node)];
    const through = found.length > 0 ? overridden(snapshot, node) : [];
    return found.map((opening) => ({
      ...opening,
      through: [...through, ...(opening.through ?? [])],
      isUpstream: typeof standing === 'number',
    }));
  });
}

export interface Found {
  /** Those on the change's own side of any request come first, and each kind nearest first. */
  openings: Opening[];
  /** The files of all the code that was looked at. */
  reached: Set<number>;
  upstream: number[];
  /** The files of the product that request a route which the change reaches. */
  clients: number[];
}

export function findOpenings(
  snapshot: Snapshot,
  { files, nodes, known, paths }: Seeds & { paths: readonly string[] },
): Found {
  const graph = snapshot.graph();
  const own = [...nodes, ...nodesOfFiles(snapshot, files)];
  const users = new Map(known.flatMap(({ node, step }) => (node === undefined ? [] : [[node, step.line] as const])));
  for (const node of own) users.delete(node);
  const seeds = [...own, ...users.keys()];
  const manner = { types: false, eager: true, plausible: sightFrom(snapshot, seeds) };
  const clients = new Set<number>();
  const skips = (edge: number): boolean => {
    if (graph.kind(edge) !== Edge.requests) return false;
    const { id, path } = snapshot.file(graph.fileOf(graph.from(edge)));
    const isClient = !isTemplate(snapshot, id) && !isAside(snapshot, path);
    if (isClient) clients.add(id);
    return isClient;
  };
  const near = walkSymbols(snapshot, seeds, { ...manner, skips });
  const walk = clients.size > 0 ? walkSymbols(snapshot, seeds, manner) : near;
  const { edges, causes } = walk.trail;
  const standingOf = (node: number): Standing =>
    causes.get(node) ? graph.line(edges.get(node)) : (users.get(node) ?? 'changed');
  const isNear = new Set(near.nodes);
  const remote = openingsAt(
    snapshot,
    walk.nodes.filter((node) => !isNear.has(node)),
    paths,
    standingOf,
  );
  return {
    openings: [
      ...openingsAt(snapshot, near.nodes, paths, standingOf),
      ...remote.map((opening) => ({ ...opening, isRemote: true })),
    ],
    upstream: walk.nodes,
    reached: new Set(walk.nodes.map((node) => graph.fileOf(node))),
    clients: [...clients],
  };
}

const MAX_LISTED = 8;

/** The first few places. A helper deep in an application has hundreds, and the rest would only bury the other unknowns. */
export function listOpenings(openings: readonly Opening[]): Unknown[] {
  const places = new Map<string, Opening>();
  for (const opening of openings) {
    const { code, path, line } = opening;
    getOrCreate(places, code === 'unimported_export' ? path : `${path}:${line}`, () => opening);
  }
  const listed = [...places.values()].slice(0, MAX_LISTED).map(unknownOf);
  const last = listed.at(-1);
  if (last && places.size > MAX_LISTED) last.reason += ` (and ${places.size - MAX_LISTED} more such places)`;
  return listed;
}
