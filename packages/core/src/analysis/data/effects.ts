// What a file or symbol does outside the process, by itself and through what it calls and loads.
import type { SideEffect, SideEffects } from '../../api/types/data.js';
import type { Unknown } from '../../api/types/unknowns.js';
import { isCode, languageOf } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { FileFlag } from '../../index/store/schema.js';
import type { Target } from '../../index/targets.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';
import { CographError } from '../../support/errors.js';
import { type CallStep, chainOf, type Reach, reachFrom, startsOf } from '../reach/callees.js';
import { condense, gapsWithin } from './unknowns.js';

type Found = Pick<SideEffect, 'kind' | 'name' | 'access' | 'line'>;

const KIND_ORDER: SideEffect['kind'][] = [
  'table',
  'database',
  'network',
  'filesystem',
  'process',
  'environment',
  'import',
  'package',
];

function externalEffect(path: string, external: string): Pick<Found, 'kind' | 'name'> | undefined {
  const at = external.indexOf('#', 1);
  const [module, members] = [external.slice(0, at), external.slice(at + 1)];
  const effect = languageOf(path)?.effectOf?.(module, members ? members.split('.') : []);
  if (effect)
    return { kind: effect.kind, name: effect.name ?? (module === 'global' ? members : members ? external : module) };
  return module === 'global' ? undefined : { kind: 'package', name: module };
}

function effectsOfEdges(snapshot: Snapshot, path: string, edges: Iterable<number>): Found[] {
  const graph = snapshot.graph();
  const found: Found[] = [];
  for (const edge of edges) {
    const [kind, line] = [graph.kind(edge), graph.line(edge)];
    const external =
      snapshot.namedKindOf(graph.to(edge)) === NodeKind.external ? snapshot.nameOf(graph.to(edge)) : undefined;
    const effect = external === undefined ? undefined : externalEffect(path, external);
    if (kind === Edge.reads_table || kind === Edge.writes_table) {
      found.push({
        kind: 'table',
        name: snapshot.nameOf(graph.to(edge)),
        access: kind === Edge.reads_table ? 'read' : 'write',
        line,
      });
    } else if (effect && !found.some(({ kind, name }) => kind === effect.kind && name === effect.name))
      found.push({ ...effect, line });
  }
  // Reading the result of `fetch` with `fetch.json` is no second effect.
  const isAftermath = ({ kind, name }: Found): boolean =>
    /^(network|filesystem|process)$/.test(kind) &&
    found.some((other) => other.kind === kind && name.startsWith(`${other.name}.`));
  return found.filter((effect) => !isAftermath(effect));
}

/** The files that these steps load, at any depth. */
function loadedBy(snapshot: Snapshot, importers: readonly CallStep[]): CallStep[] {
  const graph = snapshot.graph();
  const queue = [...importers];
  const seen = new Set(importers.map(({ node }) => node));
  for (const previous of queue) {
    for (const edge of graph.outgoing.of(previous.node)) {
      const [node, bits] = [graph.to(edge), graph.bits(edge)];
      if (graph.kind(edge) !== Edge.imports || bits & Flag.typeOnly || seen.has(node)) continue;
      seen.add(node);
      if (isCode(snapshot.file(node).path))
        queue.push({ ...previous, node, previous, possible: previous.possible || Boolean(bits & Flag.possible) });
    }
  }
  return queue.slice(importers.length);
}

/** What the initialisers of a file's constants do themselves as it loads. What they call has an edge from the file. */
function eagerEffects(snapshot: Snapshot, file: CallStep): [holder: CallStep, found: Found[]][] {
  const graph = snapshot.graph();
  const { path } = snapshot.file(file.node);
  const all = graph
    .withMembers(file.node)
    .slice(1)
    .flatMap((node): [CallStep, Found[]][] => {
      const found = effectsOfEdges(snapshot, path, graph.outgoing.of(node)).filter(({ kind }) => kind !== 'package');
      return found.length > 0 ? [[{ ...file, node }, found]] : [];
    });
  const references = all.length > 0 ? (snapshot.facts.body(file.node)?.references ?? []) : [];
  const eager = new Set(references.filter((reference) => reference.eager).map(({ from, line }) => `${from}:${line}`));
  return all.map(([holder, found]) => [
    holder,
    found.filter(({ line }) => eager.has(`${snapshot.nameOf(holder.node)}:${line}`)),
  ]);
}

function filesOf(target: Target): FileEntry[] {
  if (target.kind !== 'table') return target.kind === 'folder' ? target.files : [target.file];
  const advice = 'Ask for its readers and writers, or name a symbol as path#Symbol.';
  throw new CographError('INVALID_INPUT', `${target.name} is a table, which has no effects of its own. ${advice}`);
}

function gapsOf(snapshot: Snapshot, target: Target, reach: Reach): Unknown[] {
  const graph = snapshot.graph();
  const unread = filesOf(target)
    .filter(({ path }) => target.kind !== 'folder' || isCode(path))
    .filter(({ path, flags }) => !(flags & FileFlag.hasFacts) || languageOf(path)?.depth === 'declarations')
    .map(
      ({ path, skipped }): Unknown => ({
        path,
        line: 1,
        code: skipped ? 'skipped_file' : 'no_graph',
        reason: `has effects that are not known: ${skipped ?? 'its language has no graph'}`,
      }),
    );
  const unfollowed = reach.unfollowed.map(
    (edge): Unknown => ({
      code: 'unfollowed_call',
      path: snapshot.file(graph.fileOf(graph.from(edge))).path,
      line: graph.line(edge),
      reason: 'calls a method of a value whose type is not known, which was not followed',
    }),
  );
  return condense([...unread, ...gapsWithin(snapshot, reach, false), ...unfollowed]);
}

export function sideEffects(snapshot: Snapshot, target: Target): SideEffects {
  const graph = snapshot.graph();
  const nodes = target.kind === 'symbol' ? [target.symbol.id] : filesOf(target).map(({ id }) => id);
  const starts = startsOf(snapshot, nodes);
  const effects: SideEffect[] = [];
  const pathOf = (node: number): string => snapshot.file(graph.fileOf(node)).path;
  const add = (step: CallStep, onImport: boolean, found: readonly Found[]): void => {
    if (found.length === 0) return;
    const [path, symbol, chain] = [pathOf(step.node), snapshot.nameOf(step.node), chainOf(snapshot, step)];
    const confidence = step.possible ? 'possible' : 'exact';
    for (const effect of found)
      effects.push({ ...effect, path, symbol, chain, direct: !step.previous, onImport, confidence });
  };
  const addEdges = (step: CallStep, onImport: boolean): void =>
    add(step, onImport, effectsOfEdges(snapshot, pathOf(step.node), graph.outgoing.of(step.node)));

  const called = reachFrom(snapshot, starts);
  for (const step of called.steps.values()) addEdges(step, snapshot.byId.has(step.node) && isCode(pathOf(step.node)));

  const loaded = loadedBy(
    snapshot,
    [...called.steps.values()].filter(({ possible }) => !possible),
  );
  for (const step of [...starts.filter(({ node }) => snapshot.byId.has(node)), ...loaded]) {
    const lines =
      snapshot.file(step.node).flags & FileFlag.runsOnImport ? snapshot.facts.code(step.node)?.loadEffects : [];
    add(
      step,
      true,
      (lines ?? []).map((line) => ({ kind: 'import', name: pathOf(step.node), line })),
    );
  }
  for (const [holder, found] of loaded.flatMap((file) => eagerEffects(snapshot, file))) {
    if (!called.steps.has(holder.node)) add(holder, true, found);
  }
  for (const step of reachFrom(snapshot, loaded).steps.values()) {
    if (!called.steps.has(step.node)) addEdges(step, true);
  }

  const distance = ({ direct, onImport, chain }: SideEffect): number =>
    direct ? 0 : chain.length + (onImport ? 1e6 : 0);
  effects.sort(
    (a, b) =>
      KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) ||
      compareText(a.confidence, b.confidence) ||
      compareText(b.access ?? '', a.access ?? '') ||
      distance(a) - distance(b) ||
      compareText(a.path, b.path) ||
      a.line - b.line ||
      compareText(`${a.name} ${a.access}`, `${b.name} ${b.access}`),
  );
  const unknowns = gapsOf(snapshot, target, called);
  return { target: target.label, effects, complete: unknowns.length === 0, unknowns };
}
