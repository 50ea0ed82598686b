// Two programs that talk over HTTP share no objects: a browser's `share.revoke()` never means the server's method.
import { type FileGraph, keptWithTies, Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';

/** `either` is shared code, code that runs both sides as a page rendered on the server does, and all code without requests. */
type Side = 'server' | 'client' | 'either';
type Way = 'incoming' | 'outgoing';

const IMPORTS_TO_RUN = Tie.imports | Tie.loads;
/** A client may import its server's types, and one test config may set up both. Neither makes them one program. */
const isInOneProgram = (ties: number): boolean => (ties & IMPORTS_TO_RUN) === IMPORTS_TO_RUN;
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
    tied.filter((id) => links[way].of(id).some((link) => isRequest(links.bits(link))));
  const isEntry = (id: number): boolean =>
    isProduct(id) && !links.incoming.of(id).some((link) => isInOneProgram(links.bits(link)));
  const programsOf = (files: number[], starts: (id: number) => boolean): Set<number> =>
    spread(links, [...spread(links, files, ['incoming'])].filter(starts), ['outgoing']);
  const server = programsOf(withRequests('incoming'), isProduct);
  // A helper that only tests import makes requests too, and may well load the server's models.
  const client = programsOf(
    withRequests('outgoing').filter((id) => !server.has(id)),
    isEntry,
  );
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

const sidesIn = keptWithTies(() => new Map<number, Side>());

/**
 * Whether a request stands between two files, and no program holds both. Without a request the answer is no, since a
 * plug-in may be handed objects by a program that no import ties it to.
 */
export function areApart(snapshot: Snapshot, one: number, other: number): boolean {
  const sides = sidesIn(snapshot);
  if (!sides.has(one)) learnSides(snapshot, one, sides);
  if (sides.get(one) === 'either') return false;
  if (!sides.has(other)) learnSides(snapshot, other, sides);
  return sides.get(other) !== 'either' && sides.get(one) !== sides.get(other);
}
