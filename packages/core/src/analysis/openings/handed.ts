// Code that is given to a framework: by a decorator, through a base class, or as an argument.

import type { UnknownCode } from '../../api/types/unknowns.js';
import { isDormant, isEntrance, roleOfReceiver } from '../../frameworks/roles.js';
import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import { STRIDE } from '../../index/graph/edge-table.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag } from '../../model/edges.js';
import { type Receiver, receiverNamed } from '../../model/handovers.js';
import { compareText, firstDefined, getOrCreate } from '../../support/collections.js';
import { CALL_OR_REFERENCE, isFunction } from '../reach/members.js';
import type { Opening } from './opening.js';
import { isUnused } from './usage.js';

const HANDOVERS = keptUnless(altersGraph, () => new Map<number, number[]>());

/** The `hands_to` edges by which a node is given away, in the order of paths. */
function edgesGiving(snapshot: Snapshot, node: number): number[] {
  return getOrCreate(snapshot.get(HANDOVERS), node, () => {
    const graph = snapshot.graph();
    const { incoming, outgoing } = graph;
    const edges: number[] = [];
    for (let at = incoming.first(node), end = incoming.end(node); at < end; at++) {
      let edge = incoming.edge(at);
      if (graph.kind(edge) !== Edge.hands) continue;
      while (graph.kind(edge) !== Edge.hands_to) edge -= STRIDE;
      edges.push(edge);
    }
    for (let at = outgoing.first(node), end = outgoing.end(node); at < end; at++) {
      const edge = outgoing.edge(at);
      if (graph.kind(edge) === Edge.hands_to && graph.bits(edge) & Flag.implicit) edges.push(edge);
    }
    const pathOf = (edge: number): string => graph.pathOf(graph.ownerOf(edge));
    return edges.sort((a, b) => compareText(pathOf(a), pathOf(b)) || a - b);
  });
}

const RECEIVERS = keptUnless(
  () => false,
  () => new Map<number, Receiver>(),
);

const receiverOfNode = (snapshot: Snapshot, node: number): Receiver =>
  getOrCreate(snapshot.get(RECEIVERS), node, () => receiverNamed(snapshot.nameOf(node)));

/** The foreign code that a function of the project passes its argument on to, as a wrapper around `app.get` does. */
function passedOnTo(snapshot: Snapshot, wrapper: number, seen: Set<number>): Receiver | undefined {
  const graph = snapshot.graph();
  if (seen.has(wrapper)) return undefined;
  seen.add(wrapper);
  return firstDefined(edgesGiving(snapshot, wrapper), (edge) => {
    if (graph.from(edge) !== wrapper || graph.bits(edge) & Flag.structural) return undefined;
    const to = graph.to(edge);
    const receiver = graph.fileOf(to) ? passedOnTo(snapshot, to, seen) : receiverOfNode(snapshot, to);
    return receiver?.kind === 'argument' ? receiver : undefined;
  });
}

/** Undefined where the code stays within the project. */
function receiverAt(snapshot: Snapshot, edge: number): Receiver | undefined {
  const graph = snapshot.graph();
  const to = graph.to(edge);
  if (!graph.fileOf(to)) return receiverOfNode(snapshot, to);
  const further = passedOnTo(snapshot, to, new Set());
  if (!(graph.bits(edge) & Flag.structural)) return further;
  // The project's own decorator may keep the function in a registry. If nothing calls the function, it surely does.
  const registers = further !== undefined || isUnused(snapshot, graph.from(edge));
  return registers ? { kind: 'decorator', module: further?.module ?? '', name: snapshot.nameOf(to) } : undefined;
}

const CODES: Record<Receiver['kind'], UnknownCode> = {
  decorator: 'foreign_decorator',
  base: 'foreign_base',
  argument: 'handed_over',
};

function receiverText({ kind, module, name, label }: Receiver): string {
  const called = kind === 'base' ? name : `${name.slice(name.lastIndexOf('.') + 1)}${label ? `('${label}')` : ''}`;
  return `${kind === 'decorator' ? '@' : ''}${called}${module && module !== 'global' ? ` from ${module}` : ''}`;
}

/** `subject` is empty for the top of a file. `isGiver` says that it makes the call, and is not what the call is given. */
export function handoverOpening(
  receiver: Receiver,
  place: Pick<Opening, 'path' | 'line' | 'paths'>,
  subject: () => string,
  isGiver: boolean,
): Opening {
  const verb = isGiver
    ? { decorator: 'has', base: 'builds on', argument: 'hands code to' }[receiver.kind]
    : 'is handed to';
  return {
    ...place,
    code: CODES[receiver.kind],
    role: roleOfReceiver(receiver),
    module: receiver.module,
    finding: () => `${subject()} ${verb} ${receiverText(receiver)}`.trimStart(),
  };
}

interface Handover {
  edge: number;
  receiver: Receiver;
}

function handoversAt(snapshot: Snapshot, edges: Iterable<number>): Handover[] {
  return [...edges].flatMap((edge) => {
    const receiver = receiverAt(snapshot, edge);
    return receiver ? [{ edge, receiver }] : [];
  });
}

const isPrivate = (name: string): boolean => /\.(#|_[^_])[^.]*$/.test(name);

/** A framework that has a class may call its members. A container only makes the class, and leaves calling to others. */
function handoversOfClass(snapshot: Snapshot, member: number, container: number): Handover[] {
  const graph = snapshot.graph();
  const edges = edgesGiving(snapshot, container);
  if (edges.length === 0 || isPrivate(snapshot.nameOf(member))) return [];
  const all = handoversAt(snapshot, edges).filter(
    ({ edge, receiver }) => receiver.kind !== 'argument' || graph.from(edge) !== container,
  );
  const isInjected = all.some(({ receiver }) => roleOfReceiver(receiver) === 'injected');
  const mayCall = ({ receiver }: Handover): boolean =>
    receiver.kind === 'base' || (receiver.kind === 'decorator' && roleOfReceiver(receiver) !== 'injected');
  return isInjected && !isUnused(snapshot, member) ? all.filter(mayCall) : all;
}

/** A node is changed, or its callers are asked for, or it depends on the change at this line. */
export type Standing = 'changed' | 'called' | number;

function ownHandovers(snapshot: Snapshot, node: number, standing: Standing): Handover[] {
  const graph = snapshot.graph();
  const given = edgesGiving(snapshot, node);
  const all = handoversAt(snapshot, given);
  if (standing === 'changed') {
    // The change may be to the path of a route that the node sets up, whatever it gives as the handler.
    const giving = graph.outgoing
      .of(node)
      .filter((edge) => graph.kind(edge) === Edge.hands_to && !given.includes(edge));
    return [...all, ...handoversAt(snapshot, giving).filter(({ receiver }) => isEntrance(roleOfReceiver(receiver)))];
  }
  // Whoever gets a function from inside the node does not call the node.
  return standing === 'called'
    ? all.filter(({ edge, receiver }) => receiver.kind !== 'argument' || graph.from(edge) !== node)
    : all;
}

/** Whether the walk back from a function goes on to its giver, and so finds the ways into that. */
function isNamedBy(snapshot: Snapshot, giver: number, subject: number): boolean {
  const graph = snapshot.graph();
  const names = (edge: number): boolean => graph.from(edge) === giver && CALL_OR_REFERENCE.has(graph.bits(edge));
  return isFunction(snapshot, subject) && graph.incoming.of(subject).some(names);
}

/** `subject` is the node, or its class. */
function openingsOf(
  snapshot: Snapshot,
  subject: number,
  handovers: readonly Handover[],
  standing: Standing,
): Opening[] {
  const graph = snapshot.graph();
  const isOwn = ({ edge }: Handover): boolean => graph.from(edge) === subject;
  // In a file of thirty routes, the last handover above the use of the change is the one that holds it.
  const isAbove = (one: Handover): boolean =>
    one.receiver.kind === 'argument' && isOwn(one) && typeof standing === 'number' && graph.line(one.edge) <= standing;
  const withRole = handovers.filter(({ receiver }) => roleOfReceiver(receiver));
  const telling = [
    handovers.findLast(isAbove),
    withRole.find((one) => isOwn(one) && one.receiver.kind === 'decorator'),
  ];
  // One for each package and file is enough to choose the tests.
  const kept = new Map<string, Handover>();
  for (const one of [...telling, ...withRole, ...handovers])
    if (one) getOrCreate(kept, `${one.receiver.module} ${graph.fileOf(graph.from(one.edge))}`, () => one);
  return [...kept.values()].map((one) => {
    const paths = [subject, graph.from(one.edge)].map((node) => snapshot.file(graph.fileOf(node)).path);
    const place = { path: paths[1] as string, line: graph.line(one.edge), paths };
    const opening = handoverOpening(one.receiver, place, () => snapshot.nameOf(subject), isOwn(one));
    // What a function hands over is not called until that function has run, however many files load it.
    const giver = graph.from(one.edge);
    if (
      one.receiver.kind === 'argument' &&
      isFunction(snapshot, giver) &&
      (giver === subject || isNamedBy(snapshot, giver, subject))
    )
      return { ...opening, isDormant: true, through: [giver] };
    return isDormant(one.receiver, place.path) ? { ...opening, isDormant: true, through: [subject] } : opening;
  });
}

export function handedOpenings(snapshot: Snapshot, node: number, standing: Standing): Opening[] {
  const handovers = ownHandovers(snapshot, node, standing);
  return handovers.length > 0 ? openingsOf(snapshot, node, handovers, standing) : [];
}

/** The openings that a member has because its class is given away. */
export function classOpenings(snapshot: Snapshot, member: number, container: number): Opening[] {
  const handovers = handoversOfClass(snapshot, member, container);
  return handovers.length > 0 ? openingsOf(snapshot, container, handovers, 'called') : [];
}
