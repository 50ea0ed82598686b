// Where a client that follows redirects may come to, beyond the routes that it requests.
import { Redirect } from '../../frameworks/roles.js';
import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge } from '../../model/edges.js';
import { allRoutes } from '../../search/routes/list.js';
import { pushTo } from '../../support/collections.js';
import { CALL_OR_REFERENCE, isServed } from './members.js';

export interface Redirects {
  /** The code that follows them. */
  followers: number[];
  /** Any request may be sent to these handlers, as to the login page. */
  gates: number[];
  /** Code, and a handler that it may send the client to. */
  steps: [from: number, to: number][];
  /** The code that may send it to any of `handlers`. */
  unread: number[];
  handlers: number[];
}

const placeOf = (snapshot: Snapshot, edge: number): string =>
  `${snapshot.graph().from(edge)} ${snapshot.graph().line(edge)}`;

const isHelper = (snapshot: Snapshot, node: number): boolean =>
  snapshot.graph().fileOf(node) !== 0 && /^(function|method)$/.test(snapshot.symbols.kindOf(node) ?? '');

/** Where the edges of a kind lead from the same line as this one. */
function targetsAt(snapshot: Snapshot, edge: number, kind: number): number[] {
  const graph = snapshot.graph();
  return [...graph.outgoing.of(graph.from(edge))]
    .filter((link) => graph.kind(link) === kind && graph.line(link) === graph.line(edge))
    .map((link) => graph.to(link));
}

/** Those who give a function its URL without it being known which. A framework does so for a view. */
function unreadCallers(snapshot: Snapshot, node: number, marked: ReadonlySet<string>): number[] {
  const graph = snapshot.graph();
  if (isServed(snapshot, node) || snapshot.symbols.kindOf(node) !== 'function') return [node];
  return [...graph.incoming.of(node)]
    .filter((edge) => CALL_OR_REFERENCE.has(graph.bits(edge)) && !marked.has(placeOf(snapshot, edge)))
    .map((edge) => graph.from(edge));
}

/** A view may send the client back to its own path, which another handler serves for another method. */
function stepsWithinPaths(snapshot: Snapshot): Redirects['steps'] {
  const byPath = new Map<string, number[]>();
  for (const { path, provision } of allRoutes(snapshot)) pushTo(byPath, path, snapshot.graph().from(provision));
  return [...byPath.values()].flatMap((handlers) =>
    handlers.flatMap((from) => handlers.flatMap((to): Redirects['steps'] => (from === to ? [] : [[from, to]]))),
  );
}

const REDIRECTS = keptUnless(altersGraph, (snapshot): Redirects => {
  const graph = snapshot.graph();
  const marks = [...snapshot.namedNodes(Redirect.kind)].flatMap(([name, node]) =>
    [...graph.incoming.of(node)].map((edge) => ({ name, edge, from: graph.from(edge) })),
  );
  const followers = marks.filter(({ name }) => name === Redirect.followed).map(({ from }) => from);
  const found: Redirects = { followers, gates: [], steps: [], unread: [], handlers: [] };
  if (followers.length === 0) return found;

  found.handlers = [...new Set(allRoutes(snapshot).map(({ provision }) => graph.from(provision)))];
  found.steps = stepsWithinPaths(snapshot);
  // Where the handler is a class, or none of the project's, it is a framework's code that answers.
  const isForeign = (handler: number): boolean =>
    !isServed(snapshot, handler) || snapshot.symbols.kindOf(handler) === 'class';
  const marked = new Set(marks.map(({ edge }) => placeOf(snapshot, edge)));
  // The line that requests a route either follows redirects itself, or calls a helper that may.
  const mayBeFollowed = (request: number): boolean =>
    marked.has(placeOf(snapshot, request)) ||
    targetsAt(snapshot, request, Edge.calls).some((callee) => isHelper(snapshot, callee));
  for (const handler of found.handlers.filter(isForeign))
    for (const edge of graph.incoming.of(handler))
      if (graph.kind(edge) === Edge.requests && mayBeFollowed(edge)) found.unread.push(graph.from(edge));

  for (const { name, edge, from } of marks) {
    const linked = targetsAt(snapshot, edge, Edge.links);
    if (name === Redirect.passed) found.unread.push(...unreadCallers(snapshot, from, marked));
    else if (name === Redirect.login && linked.length === 0) found.unread.push(...followers);
    else if (name === Redirect.login || name === Redirect.gate) found.gates.push(...linked);
    else if (name === Redirect.followed) continue;
    else if (name.startsWith('*') || linked.length === 0 || linked.some(isForeign)) found.unread.push(from);
    else for (const handler of linked) found.steps.push([from, handler]);
  }
  return found;
});

export const redirectsOf = (snapshot: Snapshot): Redirects => snapshot.get(REDIRECTS);
