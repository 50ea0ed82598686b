// Which files could come by an object of a class, and so may mean its method when they call one by name.

import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';

export interface Sight {
  sees(callerFile: number, methodFile: number): boolean;
  /** No file that sees anything has a path before the first of these, or after the second. */
  between: [first: string, last: string];
}

export const NO_SIGHT: Sight = { sees: () => false, between: ['', ''] };

/** For a walk from these nodes. No object crosses a request, so a server never calls its client's `get` by that name. */
export function sightFrom(snapshot: Snapshot, nodes: readonly number[]): Sight {
  const graph = snapshot.graph();
  const links = snapshot.fileGraph();
  const { incoming } = links;
  const files = nodes.map((node) => graph.fileOf(node));
  const server = links.closure(files, Tie.imports | Tie.holds);
  const requesters: number[] = [];
  for (const file of links.closure(files, Tie.imports | Tie.uses))
    for (let at = incoming.first(file), end = incoming.end(file); at < end; at++)
      if (links.bits(incoming.edge(at)) & Tie.requests) requesters.push(links.from(incoming.edge(at)));
  const clients = links.closure(requesters, Tie.imports | Tie.holds);
  let [first, last] = ['', ''];
  for (const file of [...server, ...clients]) {
    const path = graph.pathOf(file);
    if (path < first || first === '') first = path;
    if (path > last) last = path;
  }
  return {
    sees: (caller, method) =>
      (clients.has(method) && clients.has(caller)) ||
      (server.has(caller) && (server.has(method) || !clients.has(method))),
    between: [first, last],
  };
}
