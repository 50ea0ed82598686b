import type { PageData, PageMemory } from '../data.js';
import type { Child } from '../dom.js';
import { LOOKS } from '../icons.js';
import { figures, heading, paragraph, row, section } from '../panel.js';
import { count, figure, groupBy, matcher } from '../support.js';
import { type Actions, type Filter, keyOf, memoryId, type Tab } from '../tab.js';
import { lookOf, memoryDetails, memoryRow, needsReview, placeOf, typeOf } from './parts.js';
import { anchorId, memoryScene } from './scene.js';

const MAX_TYPES = 8;
const OTHER_TYPES = 'Other types';
const ONLY_REVIEW = 'Only stale or changed';

export function memoryTab(data: PageData, actions: Actions): Tab {
  const { memories, relations } = data;
  const byName = new Map(memories.map((memory) => [memory.name, memory]));
  const paths = new Set(data.files.map(({ path }) => path));
  const rowOf = (memory: PageMemory): HTMLElement => memoryRow(memory, () => actions.select(memoryId(memory.name)));

  function relationRow(label: string, name: string): HTMLElement {
    const other = byName.get(name);
    if (!other) return row({ ...LOOKS.warning, title: name, caption: `${label} · no such entity` });
    const title = other.kind === 'entity' ? name : other.content.slice(0, 300);
    return row({ ...lookOf(other), title, caption: label, onClick: () => actions.select(memoryId(name)) });
  }

  function details(id: string): Child[] {
    const memory = byName.get(keyOf('memory', id) ?? '');
    if (!memory) {
      const here = memories.filter(({ anchors }) => anchors.some((anchor) => anchorId(anchor) === id));
      const table = keyOf('table', id);
      const head = heading(table ? LOOKS.table : LOOKS.file, table ?? keyOf('file', id) ?? '', '');
      return [head, section('Memories anchored here', here, rowOf)];
    }
    const own = relations.filter(({ from, to }) => from === memory.name || to === memory.name);
    return [
      ...memoryDetails(memory, actions, (path) => paths.has(path)),
      section('Relations', own, ({ from, to, relationType }) =>
        from === memory.name ? relationRow(`→ ${relationType}`, to) : relationRow(`← ${relationType}`, from),
      ),
    ];
  }

  function summary(matching: PageMemory[]): Child[] {
    const toReview = memories.filter(needsReview).length;
    const names = new Set(matching.map(({ name }) => name));
    const related = relations.filter(({ from, to }) => names.has(from) || names.has(to));
    return [
      figures([
        [memories.length, 'memory', 'memories'],
        [relations.length, 'relation'],
        [toReview, 'stale or changed', 'stale or changed'],
      ]),
      memories.length > 0 && matching.length === 0 && paragraph('No memory matches.'),
      section('Stale or changed', matching.filter(needsReview), rowOf, { total: toReview }),
      section('Memories', matching, rowOf, { total: memories.length }),
      section('Relations', related, ({ from, to, relationType }) => relationRow(`${relationType} → ${to}`, from), {
        total: relations.length,
      }),
    ];
  }

  const commonest = [...groupBy(memories, typeOf)]
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, MAX_TYPES)
    .map(([type]) => type);
  const filterOf = (memory: PageMemory): string => (commonest.includes(typeOf(memory)) ? typeOf(memory) : OTHER_TYPES);
  const types = [...groupBy(memories, filterOf)].map(
    ([name, some]): Filter => ({
      ...(some[0]?.kind === 'entity' ? LOOKS.entity : LOOKS.memory),
      name,
      amount: some.length,
      startsOn: true,
    }),
  );
  return {
    name: 'memory',
    title: 'Memory',
    searchHint: 'Search memories',
    filters: [
      ...types,
      { ...LOOKS.warning, name: ONLY_REVIEW, amount: memories.filter(needsReview).length, startsOn: false },
    ],
    draw(state) {
      const matches = matcher(state.query);
      const matching = memories.filter(
        (memory) =>
          state.filters.has(filterOf(memory)) &&
          (needsReview(memory) || !state.filters.has(ONLY_REVIEW)) &&
          matches(memory.content, memory.type, ...memory.tags, ...memory.anchors.map(placeOf)),
      );
      const scene = memoryScene(data, matching, state);
      const part = `${figure(scene.shown)} of ${count(matching.length, 'memory', 'memories')} drawn: search, or pick one from the list.`;
      return {
        scene,
        note:
          scene.shown < matching.length ? part : 'Solid arrows are relations. Dashed ones lead to the anchored code.',
        panel: state.selected ? details(state.selected) : summary(matching),
        opens: new Map(),
      };
    },
  };
}
