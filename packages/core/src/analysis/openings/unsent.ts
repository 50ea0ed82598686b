// Listeners, jobs and commands that no code of the project sets going. A schedule, a person or another service does.

import { ENTRANCES } from '../../frameworks/roles.js';
import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag } from '../../model/edges.js';
import { pushTo } from '../../support/collections.js';
import type { Opening } from './opening.js';
import { usersOf } from './usage.js';

const UNSENT = keptUnless(altersGraph, (snapshot) => {
  const graph = snapshot.graph();
  const isProduct = (edge: number): boolean => !snapshot.isTest(snapshot.file(graph.fileOf(graph.from(edge))));
  const isCall = (edge: number): boolean => graph.kind(edge) === Edge.calls && isProduct(edge);
  const openings = new Map<number, Opening[]>();
  for (const [kind, role] of ENTRANCES) {
    for (const named of snapshot.namedNodes(kind).values()) {
      const edges = [...graph.incoming.of(named)];
      // A command is for people to run, so a test is all the caller that it can have.
      const isSending = (edge: number): boolean =>
        graph.kind(edge) === Edge.consumes && (role === 'command' || isProduct(edge));
      if (edges.some(isSending)) continue;
      for (const edge of edges.filter((one) => graph.kind(one) === Edge.provides)) {
        const node = graph.from(edge);
        // An inline listener runs with the code around it, whose callers are known.
        const isInline = role === 'listener' && !(graph.bits(edge) & Flag.served);
        if (isInline || usersOf(snapshot, node).some(isCall)) continue;
        const { path } = snapshot.file(graph.fileOf(node));
        const finding = (): string => `nothing in the project sets ${snapshot.nameOf(node) || 'this'} going`;
        // A test that ran a command would name it.
        const paths = role === 'command' ? [] : [path];
        pushTo(openings, node, { path, line: graph.line(edge), code: 'handler_without_sender', role, paths, finding });
      }
    }
  }
  return openings;
});

export const unsentOpenings = (snapshot: Snapshot, node: number): Opening[] => snapshot.get(UNSENT).get(node) ?? [];
