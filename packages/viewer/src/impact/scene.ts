// The target in the middle, memories above it and tables below, and its dependents on a ring for each depth.
import type { MemoryItem } from '@cograph/core';
import { type Card, mergeWires, type Scene, type Wire } from '../graph/scene.js';
import { LOOKS } from '../icons.js';
import { alone, type Group, groupByFolder } from '../layout/groups.js';
import { ringLayout, type Satellite, type Side } from '../layout/rings.js';
import { memoryCard } from '../memory/parts.js';
import { groupBy, sum } from '../support.js';
import { fileId, keyOf, memoryId, type TabState, tableId } from '../tab.js';
import { changeCard, column, dependentCard, isWeak, tableCard, targetCard } from './cards.js';
import type { AffectedTable, Dependent, ImpactModel } from './model.js';

const RINGS = 3;
/** The first ring's cards in all, and each further ring's on one side. */
const LIMITS = { first: 14, side: 8, changed: 4 };

export interface Visible {
  dependents: Dependent[];
  tables: AffectedTable[];
  memories: MemoryItem[];
}

export interface ImpactScene extends Scene {
  /** What each stacked card of files stands for. */
  groups: Map<string, Group<{ path: string }>>;
}

const ringOf = ({ depth }: Dependent): number => Math.min(depth, RINGS) - 1;

/** The pinned files alone, then the others, with the tests to run apart. */
function groupRing(
  model: ImpactModel,
  members: Dependent[],
  pinned: Set<Dependent>,
  limit: number,
): Group<Dependent>[] {
  const free = members.filter((member) => !pinned.has(member));
  const sources = free.filter(({ isTestToRun }) => !isTestToRun);
  const tests = free.filter(({ isTestToRun }) => isTestToRun);
  const room = Math.max(2, limit - (members.length - free.length));
  const forTests = Math.min(tests.length, Math.max(1, room - sources.length));
  const weightOf = (dependent: Dependent): number => 1 + model.heirsOf(dependent) / 2;
  return [
    ...members.filter((member) => pinned.has(member)).map(alone),
    ...groupByFolder(sources, { limit: room - forTests, weightOf }),
    ...groupByFolder(tests, { limit: forTests }),
  ];
}

/** Deals the first ring's groups to the two sides, so that both carry about as much. */
function dealSides(model: ImpactModel, groups: Group<Dependent>[]): Map<Group<Dependent>, Side> {
  const loadOf = ({ items }: Group<Dependent>): number => 1 + sum(items, model.heirsOf);
  const hands: [Group<Dependent>[], Group<Dependent>[]] = [[], []];
  for (const group of groups.toSorted((a, b) => loadOf(b) - loadOf(a))) {
    const open = hands.filter(({ length }) => length < groups.length / 2);
    open.sort((a, b) => sum(a, loadOf) - sum(b, loadOf))[0]?.push(group);
  }
  return new Map(groups.map((group) => [group, hands[0].includes(group) ? 1 : -1]));
}

function ringLabels(shown: Dependent[]): string[] {
  const byRing = groupBy(shown, ringOf);
  return Array.from({ length: Math.max(0, ...byRing.keys()) + 1 }, (_, ring) => {
    const members = byRing.get(ring) ?? [];
    return ring === 0 ? 'DIRECT' : `DEPTH ${ring + 1}${members.some(({ depth }) => depth > RINGS) ? '+' : ''}`;
  });
}

/** Which card each file is in. */
class Homes {
  readonly groups: ImpactScene['groups'] = new Map();
  private readonly byPath = new Map<string, string>();
  /** The only card in the middle, where every path belongs that has no other. */
  fallback = '';

  add(group: Group<{ path: string; oldPath?: string }>): string {
    const id = group.items.length > 1 ? `group:${this.groups.size}` : fileId(group.items[0]?.path ?? '');
    if (group.items.length > 1) this.groups.set(id, group);
    for (const { path, oldPath = path } of group.items) this.byPath.set(oldPath, id).set(path, id);
    return id;
  }

  has(path: string): boolean {
    return this.byPath.has(path);
  }

  of(path: string): string {
    return this.byPath.get(path) ?? this.fallback;
  }

  wireOf = (dependent: Dependent): Wire => ({
    from: this.of(dependent.path),
    to: this.of(dependent.toPath),
    axis: 'x',
    dashed: isWeak(dependent),
  });
}

/** The file itself and those that its chain passes through, as far as they are listed. */
function dependentsOn(model: ImpactModel, path: string): Dependent[] {
  const paths = new Set([path, ...model.chainOf(path).map((step) => step.path)]);
  return [...paths].flatMap((other) => model.dependents.get(other) ?? []);
}

/** From card to card along a file's chain. A file beyond the depth limit has none, and is passed over. */
function chainWires(model: ImpactModel, homes: Homes, path: string): Wire[] {
  const chain = model.chainOf(path);
  const last = chain.at(-1);
  if (!last) return [];
  const dependent = model.dependents.get(path);
  const dashed = dependent && isWeak(dependent);
  const isTarget = (other: string): boolean => other === last.toPath;
  const cards = [...chain.map((step) => step.path), last.toPath]
    .filter((other) => homes.has(other) || isTarget(other))
    .map((other) => homes.of(other));
  return mergeWires(cards.slice(1).map((to, at): Wire => ({ from: cards[at] as string, to, axis: 'x', dashed })));
}

function middleCards({ answer, changed }: ImpactModel, homes: Homes, pinned: string | undefined): Card[] {
  if ('target' in answer) return [targetCard(answer.target)];
  const reached = groupBy(answer.dependents, ({ toPath }) => toPath);
  const weightOf = ({ path }: { path: string }): number =>
    fileId(path) === pinned ? Number.MAX_SAFE_INTEGER : 1 + (reached.get(path)?.length ?? 0);
  return groupByFolder(changed, { limit: LIMITS.changed, weightOf }).map((group) =>
    changeCard(homes.add(group), group),
  );
}

/** A file further out goes to the side of the file that it depends on. */
function satellitesOf(
  model: ImpactModel,
  homes: Homes,
  shown: Dependent[],
  matching: Set<Dependent>,
  pinned: Set<Dependent>,
): Satellite[] {
  const satellites = new Map<string, Satellite>();
  const add = (group: Group<Dependent>, ring: number, side: Side): void => {
    const muted = !group.items.some((item) => matching.has(item));
    const marks = group.items.some(({ path }) => model.memoriesAt(path).length > 0) ? [LOOKS.memory] : [];
    const card = { ...dependentCard(homes.add(group), group), muted, marks };
    satellites.set(card.id, { card, ring, side });
  };
  const onRing = (ring: number): Dependent[] => shown.filter((dependent) => ringOf(dependent) === ring);
  const sideOf = (dependent: Dependent): Side =>
    model.branchOf(dependent).flatMap(({ path }) => satellites.get(homes.of(path))?.side ?? [])[0] ?? 1;
  for (const [group, side] of dealSides(model, groupRing(model, onRing(0), pinned, LIMITS.first))) add(group, 0, side);
  for (let ring = 1; ring < RINGS; ring++)
    for (const [side, members] of groupBy(onRing(ring), sideOf))
      for (const group of groupRing(model, members, pinned, LIMITS.side)) add(group, ring, side);
  return [...satellites.values()];
}

/** For a file, its chain to the target; for a table, its writer; for a memory, its anchors; else its steps in and out. */
function explain(model: ImpactModel, homes: Homes, steps: Wire[], selected = ''): Wire[] {
  const chain = chainWires(model, homes, keyOf('file', selected) ?? '');
  const memory = model.answer.memories.find(({ name }) => memoryId(name) === selected);
  const table = model.answer.tables.find(({ name }) => tableId(name) === selected);
  if (chain.length > 0) return chain;
  if (table) {
    const from = homes.of(table.chain[0]?.replace(/#[^/]*$/, '') ?? '');
    return [{ from, to: selected, axis: 'x', tone: 'table' }];
  }
  if (!memory) return steps.filter(({ from, to }) => from === selected || to === selected);
  const ends = memory.anchors.map(({ path, table }) => (table ? tableId(table) : homes.of(path ?? '')));
  return [...new Set(ends)].map((to) => ({ from: selected, to, axis: 'x', tone: 'memory', dashed: true }));
}

export function impactScene(model: ImpactModel, visible: Visible, state: TabState): ImpactScene {
  const homes = new Homes();
  const middle = middleCards(model, homes, state.pinned);
  if (middle.length === 1) homes.fallback = (middle[0] as Card).id;

  // What a filter hides still shows, muted, where it explains something that is not hidden.
  const pinned = new Set(dependentsOn(model, keyOf('file', state.pinned) ?? ''));
  const matching = new Set([...visible.dependents, ...pinned]);
  const needed = new Set([...matching].flatMap(({ path }) => dependentsOn(model, path)));
  for (const { toPath } of needed) {
    const parent = model.dependents.get(toPath);
    if (parent) needed.add(parent);
  }
  const shown = [...model.dependents.values()].filter((dependent) => needed.has(dependent));
  const satellites = satellitesOf(model, homes, shown, matching, pinned);

  // At rest a card has one wire, its heaviest, which keeps the picture a tree.
  const steps = mergeWires(shown.map(homes.wireOf));
  const tree = new Map(steps.toReversed().map((wire) => [wire.from, wire]));
  for (const satellite of satellites) satellite.parent = tree.get(satellite.card.id)?.to;

  const above = column('memories', visible.memories.map(memoryCard), state.pinned);
  const below = column('tables', visible.tables.map(tableCard), state.pinned);
  const stems = below.slice(0, 1).map(({ id }): Wire => ({ from: homes.fallback, to: id, axis: 'y', tone: 'table' }));
  const lit = explain(model, homes, steps, state.selected).map((wire) => ({ ...wire, lit: true }));
  const unlit = [...tree.values()].filter(({ from, to }) => !lit.some((wire) => wire.from === from && wire.to === to));
  return {
    ...ringLayout({ above, middle, below, satellites, labels: middle.length > 0 ? ringLabels(shown) : [] }),
    wires: [...unlit, ...stems, ...lit],
    groups: homes.groups,
    empty: 'No changes. To look at a branch’s commits, give a base: cograph view --base main',
  };
}
