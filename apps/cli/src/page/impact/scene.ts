// The target in the middle, memories above it and tables below, and its dependents on a ring for each depth.
import type { Dependent, MemoryItem } from '@cograph/core';
import { type Card, mergeWires, type Scene, type Wire } from '../graph/scene.js';
import { LOOKS } from '../icons.js';
import { alone, type Group, groupByFolder, groupCard, shortFolder } from '../layout/groups.js';
import { ringLayout, type Satellite, type Side } from '../layout/rings.js';
import { memoryCard } from '../memory/parts.js';
import { figure, folderOf, groupBy, nameOf, sum } from '../support.js';
import { fileId, keyOf, memoryId, type TabState, tableId } from '../tab.js';
import { type AffectedTable, changeWords, type ImpactModel, relationWords } from './model.js';

export const TARGET = 'target';
export const MORE = { memories: 'more:memories', tables: 'more:tables' };

const RINGS = 3;
/** The first ring's cards in all, and each further ring's on one side. */
const LIMITS = { first: 14, side: 8, changed: 4, column: 3 };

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
const isWeak = ({ typeOnly, confidence }: Dependent): boolean => typeOnly || confidence === 'possible';

function targetCard(target: string): Card {
  const [, path = '', symbol] = /^(.*?)(?:#([^/]*))?$/s.exec(target) ?? [];
  const words = symbol ? [symbol, nameOf(path)] : [nameOf(path) || path, shortFolder(folderOf(path))];
  return { id: TARGET, ...LOOKS.target, title: words[0] as string, caption: words[1] as string, hint: target };
}

/** Up to a few cards, the last of which stands for all the rest. */
function column(cards: Card[], pinned: string | undefined, more: Omit<Card, 'title' | 'hint'>): Card[] {
  if (cards.length <= LIMITS.column) return cards;
  const first = cards.toSorted((a, b) => Number(b.id === pinned) - Number(a.id === pinned)).slice(0, LIMITS.column - 1);
  const title = `${figure(cards.length - first.length)} more`;
  return [...first, { ...more, title, hint: `${title} ${more.caption}`, stacked: true }];
}

/** The pinned files alone, then the source files, with the tests apart from them. */
function groupRing(
  model: ImpactModel,
  members: Dependent[],
  pinned: Set<Dependent>,
  limit: number,
): Group<Dependent>[] {
  const free = members.filter((member) => !pinned.has(member));
  const [sources, tests] = [free.filter(({ isTest }) => !isTest), free.filter(({ isTest }) => isTest)];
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

function dependentCard(model: ImpactModel, id: string, group: Group<Dependent>, matching: Set<Dependent>): Card {
  const { items } = group;
  const { path, isTest } = items[0] as Dependent;
  const traits = {
    muted: !items.some((item) => matching.has(item)),
    dashed: items.every(isWeak),
    marks: items.some((item) => model.memoriesAt(item.path).length > 0) ? [LOOKS.memory] : [],
  };
  if (items.length > 1)
    return { ...groupCard(id, group, isTest ? 'test' : 'file'), ...(isTest && LOOKS.test), ...traits };
  const words = { title: nameOf(path), caption: shortFolder(folderOf(path)), hint: path };
  return { id, ...(isTest ? LOOKS.test : LOOKS.file), ...words, ...traits };
}

function ringLabels(shown: Dependent[]): string[] {
  const byRing = groupBy(shown, ringOf);
  return Array.from({ length: Math.max(0, ...byRing.keys()) + 1 }, (_, ring) => {
    const members = byRing.get(ring) ?? [];
    return ring === 0 ? 'DIRECT' : `DEPTH ${ring + 1}${members.some(({ depth }) => depth > RINGS) ? '+' : ''}`;
  });
}

export function impactScene(model: ImpactModel, visible: Visible, state: TabState): ImpactScene {
  const groups: ImpactScene['groups'] = new Map();
  const homes = new Map<string, string>();
  const house = (group: Group<{ path: string }>): string => {
    const id = group.items.length > 1 ? `group:${groups.size}` : fileId(group.items[0]?.path ?? '');
    if (group.items.length > 1) groups.set(id, group);
    for (const { path } of group.items) homes.set(path, id);
    return id;
  };
  const chainAt = (id: string | undefined): Dependent[] => {
    const dependent = model.dependents.get(keyOf('file', id) ?? '');
    return dependent ? model.chainOf(dependent) : [];
  };

  const causes = new Set(model.answer.dependents.map(({ step }) => step.toPath));
  const changes = groupByFolder(model.changed, {
    limit: LIMITS.changed,
    weightOf: ({ path }) => (fileId(path) === state.pinned ? 1e9 : causes.has(path) ? 20 : 1),
  });
  const middle = changes.map((group): Card => {
    const [id, [file]] = [house(group), group.items];
    for (const { oldPath } of group.items) if (oldPath) homes.set(oldPath, id);
    if (!file || group.items.length > 1) return { ...groupCard(id, group), ...LOOKS.changed };
    return { id, ...LOOKS.changed, title: nameOf(file.path), caption: changeWords(file), hint: file.path };
  });
  if ('target' in model.answer) middle.push(targetCard(model.answer.target));
  const homeOf = (path: string): string =>
    homes.get(path) ?? (middle.length === 1 && !model.dependents.has(path) ? (middle[0] as Card).id : '');
  const wireOf = (dependent: Dependent): Wire => ({
    from: homeOf(dependent.path),
    to: homeOf(dependent.step.toPath),
    axis: 'x',
    dashed: isWeak(dependent),
  });

  // What a filter hides still shows, muted, where it explains something that is not hidden.
  const pinned = new Set(chainAt(state.pinned));
  const matching = new Set([...visible.dependents, ...pinned]);
  const needed = new Set([...matching].flatMap(model.chainOf));
  const shown = model.answer.dependents.filter((dependent) => needed.has(dependent));
  const satellites = new Map<string, Satellite>();
  const addSatellite = (group: Group<Dependent>, ring: number, side: Side): void => {
    const id = house(group);
    satellites.set(id, { card: dependentCard(model, id, group, matching), ring, side });
  };
  const onRing = (ring: number): Dependent[] => shown.filter((dependent) => ringOf(dependent) === ring);
  for (const [group, side] of dealSides(model, groupRing(model, onRing(0), pinned, LIMITS.first)))
    addSatellite(group, 0, side);
  const sideOf = (dependent: Dependent): Side =>
    model.chainOf(dependent).flatMap(({ path }) => satellites.get(homeOf(path))?.side ?? [])[0] ?? 1;
  for (let ring = 1; ring < RINGS; ring++)
    for (const [side, members] of groupBy(onRing(ring), sideOf))
      for (const group of groupRing(model, members, pinned, LIMITS.side)) addSatellite(group, ring, side);

  // At rest a card has one wire, its heaviest, which keeps the picture a tree.
  const steps = mergeWires(shown.map(wireOf));
  const tree = [...groupBy(steps, ({ from }) => from).values()].map((own) => own[0] as Wire);
  for (const { from, to } of tree) Object.assign(satellites.get(from) ?? {}, { parent: to });

  const tableCards = visible.tables.map((table): Card => {
    const { name, confidence } = table;
    const words = { title: name, caption: `table · ${relationWords(table)}`, hint: `table ${name}` };
    return { id: tableId(name), ...LOOKS.table, ...words, dashed: confidence === 'possible' };
  });
  const above = column(visible.memories.map(memoryCard), state.pinned, {
    id: MORE.memories,
    ...LOOKS.memory,
    caption: 'memories',
  });
  const below = column(tableCards, state.pinned, { id: MORE.tables, ...LOOKS.table, caption: 'tables' });
  const stems = below
    .slice(0, 1)
    .map(
      ({ id }): Wire => ({
        from: homeOf(visible.tables.find(({ name }) => tableId(name) === id)?.chain[0]?.replace(/#[^/]*$/, '') ?? ''),
        to: id,
        axis: 'y',
        tone: 'table',
      }),
    )
    .filter(({ from }) => from === middle.at(-1)?.id);
  const memory = visible.memories.find(({ name }) => memoryId(name) === state.selected);
  const anchors = (memory?.anchors ?? []).map(
    ({ path, table }): Wire => ({
      from: state.selected ?? '',
      to: table ? tableId(table) : homeOf(path ?? ''),
      axis: 'x',
      tone: 'memory',
      dashed: true,
    }),
  );

  const members = groups.get(state.selected ?? '')?.items.flatMap(({ path }) => model.dependents.get(path) ?? []);
  const onwards = steps.filter(({ to }) => to === state.selected);
  const explaining = members ? members.map(wireOf) : chainAt(state.selected).map(wireOf);
  const lit = mergeWires([...anchors, ...explaining, ...(members || explaining.length === 0 ? onwards : [])]).map(
    (wire) => ({
      ...wire,
      lit: true,
    }),
  );
  const unlit = tree.filter(({ from, to }) => !lit.some((wire) => wire.from === from && wire.to === to));
  const orbit = { above, middle, below, satellites: [...satellites.values()] };
  return {
    ...ringLayout({ ...orbit, labels: middle.length > 0 ? ringLabels(shown) : [] }),
    wires: [...unlit, ...stems, ...lit],
    groups,
    empty: 'No changes. To look at a branch’s commits, give a base: cograph view --base main',
  };
}
