// Two programs that talk over HTTP share no objects: a browser's `share.revoke()` never means the server's method.
import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import { type FileGraph, Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';

/** `either` is shared code, code that runs both sides as a page rendered on the server does, and all code without requests. */
type Side = 'server' | 'client' | 'either';
type Way = 'incoming' | 'outgoing';

const RUNS_AND_HOLDS = Tie.usesAtRunTime | Tie.holds;
/** A client may import its server's types, and still runs none of its code. */
const isInOneProgram = (ties: number): boolean =>
  (ties & Tie.loads) !== 0 || (ties & RUNS_AND_HOLDS) === RUNS_AND_HOLDS;
const isRequest = (ties: number): boolean => (ties & Tie.requests) !== 0;

function spread(links: FileGraph, files: Iterable<number>, ways: Way[], follows = isInOneProgram): Set<number> {
  const reached = new Set(files);
  for (const file of reached) {
    for (const way of ways) {
      const side = links[way];
      for (let at = side.first(file), end = side.end(file); at < end; at++) {
        const link = side.edge(at);
        if (follows(links.bits(link))) reached.add(way === 'incoming' ? links.from(link) : links.to(link));
      }
    }
  }
  return reached;
}

/** Notes the side of every file that imports or requests tie to this one, however indirectly. */
function learnSides(snapshot: Snapshot, file: number, sides: Map<number, Side>): void {
  const links = snapshot.fileGraph();
  const tied = [...spread(links, [file], ['incoming', 'outgoing'], (ties) => isInOneProgram(ties) || isRequest(ties))];
  const isProduct = (id: number): boolean => !snapshot.isTest(snapshot.file(id));
  const withRequests = (way: Way): number[] =>
    tied.filter((id) => [...links[way].of(id)].some((link) => isRequest(links.bits(link))));
  const programsOf = (files: number[]): Set<number> =>
    spread(links, [...spread(links, files, ['incoming'])].filter(isProduct), ['outgoing']);
  const server = programsOf(withRequests('incoming'));
  const client = programsOf(withRequests('outgoing').filter((id) => !server.has(id)));
  // A job that is loaded by its folder has no importer, and a test is in no program. What they import tells their side.
  const usersOf = (own: Set<number>, other: Set<number>): Set<number> =>
    spread(
      links,
      [...own].filter((id) => !other.has(id)),
      ['incoming'],
    );
  const [runsServer, runsClient] = [usersOf(server, client), usersOf(client, server)];
  for (const id of tied) {
    const isShared = runsServer.has(id) === runsClient.has(id) || (server.has(id) && client.has(id));
    sides.set(id, isShared ? 'either' : runsServer.has(id) ? 'server' : 'client');
  }
}

const SIDES = keptUnless(altersGraph, () => new Map<number, Side>());

/**
 * Whether a request stands between two files, and no program holds both. Without a request the answer is no, since a
 * plug-in may be handed objects by a program that no import ties it to.
 */
export function areApart(snapshot: Snapshot, one: number, other: number): boolean {
  const sides = snapshot.get(SIDES);
  const sideOf = (file: number): Side | undefined => {
    if (!sides.has(file)) learnSides(snapshot, file, sides);
    return sides.get(file);
  };
  return sideOf(one) !== 'either' && sideOf(other) !== 'either' && sideOf(one) !== sideOf(other);
}
