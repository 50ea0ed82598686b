// Which files could come by an object of a class, and so may mean its method when they call one by name.

import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';

export type Sight = (callerFile: number, methodFile: number) => boolean;

/** For a walk from these nodes. No object crosses a request, so a server never calls its client's `get` by that name. */
export function sightFrom(snapshot: Snapshot, nodes: readonly number[]): Sight {
  const graph = snapshot.graph();
  const links = snapshot.fileGraph();
  const files = nodes.map((node) => graph.fileOf(node));
  const server = links.closure(files, Tie.imports | Tie.holds);
  const requesters = [...links.closure(files, Tie.imports | Tie.uses)].flatMap((file) =>
    [...links.incoming.of(file)].flatMap((link) => (links.bits(link) & Tie.requests ? links.from(link) : [])),
  );
  const clients = links.closure(requesters, Tie.imports | Tie.holds);
  return (caller, method) =>
    (clients.has(method) && clients.has(caller)) ||
    (server.has(caller) && (server.has(method) || !clients.has(method)));
}
