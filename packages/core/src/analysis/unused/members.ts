// What may use a member without naming it: a base, an interface, a serializer, reflection.

import { modelsIn } from '../../index/columns.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { Edge, Flag } from '../../model/edges.js';
import { containerOf } from '../openings/usage.js';
import { isConstructor, semanticsOf } from '../reach/members.js';
import type { Candidate } from './candidates.js';
import type { Survey } from './survey.js';

/** Whether a member is part of a contract or of some data, and so stays whether or not code names it. */
export function isBoundMember({ snapshot, texts }: Survey, member: IndexedSymbol): boolean {
  const graph = snapshot.graph();
  const container = containerOf(snapshot, member.id);
  const kind = snapshot.symbols.kindOf(container);
  const bits = graph.bits(graph.containerEdge(member.id));
  if (bits & Flag.open || kind === 'interface' || kind === 'type' || isConstructor(snapshot, member.id)) return true;
  const standsIn = (edge: number): boolean =>
    (graph.kind(edge) === Edge.overrides || (graph.bits(edge) & Flag.structural) !== 0) &&
    graph.fileOf(graph.to(edge)) !== 0;
  if (graph.outgoing.of(member.id).some(standsIn) || graph.overriders(member.id).length > 0) return true;
  // Whoever takes an object whole may go through its keys.
  if (kind !== 'class' && kind !== 'extension' && kind !== 'enum')
    return graph.incoming
      .of(container)
      .some((edge) => graph.kind(edge) !== Edge.contains && graph.kind(edge) !== Edge.names);
  if (member.kind === 'method') return (bits & Flag.implicit) !== 0 && !isDecorated(texts.linesOf(member.path), member);
  // A public field is data that may be serialised, and a nested type is judged with its container.
  const code = texts.linesOf(member.path)[member.startLine - 1] ?? '';
  return modelsIn(snapshot).has(container) || kind === 'enum' || !/\bprivate\b|^\s*(static\s+)?#\w/.test(code);
}

/** A decorated method is marked as running with its class. Its decorators are judged one by one later. */
const isDecorated = (lines: readonly string[], { startLine }: IndexedSymbol): boolean =>
  /^\s*@/.test(lines[startLine - 1] ?? '');

/** Packages that only describe types, and call no method. */
const CALLS_NOTHING = /^(typing(_extensions)?|__future__|abc|dataclasses|enum)\b/;

/** Why a member that no code names may be in use all the same. */
export function doubtOfMember({ snapshot, texts }: Survey, candidate: Candidate): string | undefined {
  const { symbol, source, declared, audience } = candidate;
  const graph = snapshot.graph();
  const isStatic = /\bstatic\b|@(static|class)method/.test(declared.head);
  if (symbol.kind !== 'method') {
    const code = texts
      .linesOf(source.path)
      .slice(symbol.startLine - 1, symbol.endLine)
      .join('\n');
    if (!isStatic || code.includes('(')) return 'it is a field, which may be serialised or set for its effect';
  }
  const links = snapshot.fileGraph();
  const naming = [...graph.incoming.of(containerOf(snapshot, symbol.id))].map((edge) => graph.fileOf(graph.from(edge)));
  const reach =
    audience === 'private' ? [source.id] : isStatic ? naming : links.closure([source.id], Tie.imports | Tie.holds);
  const holders = [...reach].map(snapshot.file);
  const reflecting = holders.find(({ path }) => source.rules.reflection?.test(texts.of(path)));
  if (reflecting) return `no code names it, but ${reflecting.path} picks members by a computed name`;
  const { types, modules } = semanticsOf(snapshot, symbol.id);
  const isDuckTyped = types.structural && !modules.usesLoad;
  if (!isDuckTyped || audience === 'private' || isStatic || declared.name.startsWith('_')) return undefined;
  const importsPackage = (edge: number): boolean =>
    graph.kind(edge) === Edge.requires && !CALLS_NOTHING.test(snapshot.nameOf(graph.to(edge)));
  const mayLeave = holders.some((file) => !snapshot.isTest(file) && graph.outgoing.of(file.id).some(importsPackage));
  return mayLeave ? 'no code names it, but a package that is given the object may call it' : undefined;
}
