// Listeners, jobs and commands that no code of the project sets going. A schedule, a person or another service does.

import { ENTRANCES } from '../../frameworks/roles.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag } from '../../model/edges.js';
import type { Opening } from './opening.js';
import { usersOf } from './usage.js';

const ROLES = new Map(ENTRANCES);

export function unsentOpenings(snapshot: Snapshot, node: number): Opening[] {
  const graph = snapshot.graph();
  const isProduct = (edge: number): boolean => !snapshot.isTest(snapshot.file(graph.fileOf(graph.from(edge))));
  const isCall = (edge: number): boolean => graph.kind(edge) === Edge.calls && isProduct(edge);
  return graph.outgoingOfKind(node, Edge.provides).flatMap((edge): Opening[] => {
    const role = ROLES.get(snapshot.namedKindOf(graph.to(edge)) ?? '');
    // A command is for people to run, so a test is all the caller that it can have.
    const isSending = (other: number): boolean =>
      graph.kind(other) === Edge.consumes && (role === 'command' || isProduct(other));
    if (!role || graph.incoming.of(graph.to(edge)).some(isSending)) return [];
    // An inline listener runs with the code around it, whose callers are known.
    const isInline = role === 'listener' && !(graph.bits(edge) & Flag.served);
    if (isInline || usersOf(snapshot, node).some(isCall)) return [];
    const { path } = snapshot.file(graph.fileOf(node));
    const finding = (): string => `nothing in the project sets ${snapshot.nameOf(node) || 'this'} going`;
    // A test that ran a command would name it.
    const paths = role === 'command' ? [] : [path];
    return [{ path, line: graph.line(edge), code: 'handler_without_sender', role, paths, finding }];
  });
}
