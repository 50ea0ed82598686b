// One level of the project: its folders and files in rows, with what uses them above and what they use below.
import { CARD, type Card, lightAround, mergeWires, type PlacedCard, type Scene, type Wire } from '../graph/scene.js';
import { LOOKS } from '../icons.js';
import { alone, type Group, groupByFolder, groupCard, pathCard } from '../layout/groups.js';
import { connectedParts, layerLayout, pitchOf, ROW } from '../layout/layers.js';
import { flowOrder } from '../layout/rows.js';
import { centred } from '../layout/spread.js';
import { folderOf, groupBy } from '../support.js';
import { fileId, type TabState } from '../tab.js';
import { closesCycle, isCore, isInCycle, type Link, lookOf, type ProjectFile } from './model.js';

const LIMITS = { whole: 26, opened: 24, outside: 5, wiresEach: 2, allWires: 26 };
/** A folder with this share of the files shows its subfolders at once, if it has several. */
const LARGE_SHARE = 0.2;

/** A card's second wire is drawn if it is nearly as heavy as its first. */
const RUNNER_UP_SHARE = 0.9;

export interface ProjectScene extends Scene {
  groups: Map<string, Group<ProjectFile>>;
  /** Some links are not drawn until a card is selected. */
  isThinned: boolean;
}

function cardOf(id: string, group: Group<ProjectFile>): Card {
  const { items } = group;
  const cycleMark = items.some(isInCycle) ? [LOOKS.cycle] : [];
  if (items.length > 1) {
    const card = items.every(({ isTest }) => isTest)
      ? { ...groupCard(id, group, 'test'), ...LOOKS.test }
      : groupCard(id, group);
    return { ...card, marks: [...cycleMark, ...(items.some(isCore) ? [LOOKS.core] : [])] };
  }
  const file = items[0] as ProjectFile;
  return { ...pathCard(id, file.path), ...lookOf(file), marks: cycleMark };
}

/** Each card's heaviest wires along the flow, and whatever else keeps linked cards in one piece. */
function thin(cards: Card[], wires: Wire[], order: Map<string, number>): Wire[] {
  if (wires.length <= LIMITS.allWires) return wires;
  const forward = wires.filter(({ from, to }) => (order.get(from) ?? 0) < (order.get(to) ?? 0));
  const kept = [...groupBy(forward, ({ from }) => from).values()].flatMap((own) =>
    own.slice(0, LIMITS.wiresEach).filter(({ weight = 1 }) => weight >= (own[0]?.weight ?? 1) * RUNNER_UP_SHARE),
  );
  let parts = connectedParts(cards, kept);
  for (const wire of forward) {
    if (parts.some((part) => part.has(wire.from) && part.has(wire.to))) continue;
    kept.push(wire);
    parts = connectedParts(cards, kept);
  }
  return kept;
}

export function projectScene(
  files: ProjectFile[],
  counts: (file: ProjectFile) => boolean,
  state: TabState,
): ProjectScene {
  const groups: ProjectScene['groups'] = new Map();
  const house = (some: Group<ProjectFile>[], prefix = ''): { cards: Card[]; homes: Map<ProjectFile, string> } => {
    const homes = new Map<ProjectFile, string>();
    const cards = some.map((group) => {
      const isFile = group.items.length === 1 && !prefix;
      const id = isFile ? fileId(group.items[0]?.path ?? '') : `${prefix}group:${groups.size}`;
      if (!isFile) groups.set(id, group);
      for (const file of group.items) homes.set(file, id);
      return { ...cardOf(id, group), width: CARD.wideWidth };
    });
    return { cards, homes };
  };

  const isPinned = ({ path }: ProjectFile): boolean => fileId(path) === state.pinned;
  const isOpened = state.scopes.length > 0;
  const limit = isOpened ? LIMITS.opened : LIMITS.whole;
  const isNarrowed = files.length <= limit && (state.query !== '' || isOpened);
  const grouping = groupByFolder(
    files.filter((file) => !isPinned(file)),
    {
      limit,
      weightOf: (file) => 1 + Math.sqrt(file.users) / 2 + (isCore(file) ? 1 : 0),
      mayOpen: (members) =>
        isNarrowed ||
        (members.length > Math.max(8, files.length * LARGE_SHARE) &&
          groupBy(members, ({ path }) => folderOf(path)).size > 2),
    },
  );
  const { cards, homes } = house([...files.filter(isPinned).map(alone), ...grouping]);
  const wiresOf = (links: Link[], froms: typeof homes, tos: typeof homes): Wire[] =>
    mergeWires(
      links.map((link) => {
        const [from = '', to = ''] = [froms.get(link.from), tos.get(link.to)];
        const tone = closesCycle(link) && !groups.has(from) && !groups.has(to) ? 'danger' : undefined;
        return { from, to, axis: 'y', dashed: link.typeOnly, tone };
      }),
    );
  const imports = files.flatMap((file) => file.imports);
  const all = wiresOf(
    imports.filter(({ to }) => homes.has(to)),
    homes,
    homes,
  );
  const order = flowOrder(cards, all);
  const drawn = thin(cards, all, order);
  const layout = layerLayout(cards, drawn, order);

  const outside = (links: Link[], end: 'from' | 'to'): { cards: PlacedCard[]; wires: Wire[] } => {
    const crossing = isOpened
      ? links.filter((link) => counts(link[end]) && !state.scopes.every(({ holds }) => holds(link[end].path)))
      : [];
    const byFile = groupBy(crossing, (link) => link[end]);
    const weightOf = (file: ProjectFile): number => byFile.get(file)?.length ?? 0;
    const others = house(groupByFolder([...byFile.keys()], { limit: LIMITS.outside, weightOf }), end);
    const y = (Math.max(...layout.cards.map((card) => card.y)) + ROW * 1.25) * (end === 'from' ? -1 : 1);
    return {
      cards: others.cards.map((card, at) => ({
        ...card,
        muted: true,
        marks: [],
        x: centred(at, others.cards.length, pitchOf(cards)),
        y,
      })),
      wires: end === 'from' ? wiresOf(crossing, others.homes, homes) : wiresOf(crossing, homes, others.homes),
    };
  };
  const [users, used] = [
    outside(
      files.flatMap((file) => file.importers),
      'from',
    ),
    outside(imports, 'to'),
  ];
  const everything = [...all, ...users.wires, ...used.wires];
  return {
    cards: [...layout.cards, ...users.cards, ...used.cards],
    wires: lightAround(state.selected, layout.wires, everything),
    labels: [
      ...users.cards.slice(0, 1).map(({ y }) => ({ text: 'IMPORTED BY', x: 0, y: y - CARD.height })),
      ...used.cards.slice(0, 1).map(({ y }) => ({ text: 'IMPORTS', x: 0, y: y - CARD.height })),
    ],
    groups,
    isThinned: drawn.length < everything.length,
    empty: 'No source file matches.',
  };
}
