import type { Blast, Dependent, Diff } from '@cograph/core';
import type { PageData } from '../data.js';
import { LOOKS, type Look } from '../icons.js';
import { groupCard } from '../layout/groups.js';
import { matcher } from '../support.js';
import type { Actions, Filter, Scope, Tab, TabState } from '../tab.js';
import { type ImpactModel, impactModel } from './model.js';
import { impactPanels, type Listed, riskBanner } from './panels.js';
import { impactScene } from './scene.js';

const KINDS: { name: string; look: Look; has: (dependent: Dependent) => boolean }[] = [
  { name: 'Indirect', look: LOOKS.file, has: ({ depth }) => depth > 1 },
  { name: 'Types only', look: LOOKS.types, has: ({ typeOnly }) => typeOnly },
  { name: 'Possible', look: LOOKS.possible, has: ({ confidence }) => confidence === 'possible' },
  { name: 'Tests', look: LOOKS.test, has: ({ isTest }) => isTest },
];

function listedIn({ answer, changed, dependents }: ImpactModel, { query, filters, scopes }: TabState): Listed {
  const matches = matcher(query);
  const inScope = (path: string): boolean => scopes.every((scope) => scope.holds(path));
  const depthOf = (path: string): number => dependents.get(path)?.depth ?? Number.MAX_SAFE_INTEGER;
  const hidden = KINDS.filter(({ name }) => !filters.has(name));
  return {
    changed: changed.filter(({ path, symbols }) => matches(path, ...symbols)),
    dependents: answer.dependents.filter(
      (dependent) =>
        inScope(dependent.path) &&
        matches(dependent.path, dependent.step.symbol) &&
        !hidden.some(({ has }) => has(dependent)),
    ),
    tests: answer.tests.filter((path) => inScope(path) && matches(path)).sort((a, b) => depthOf(a) - depthOf(b)),
    tables: answer.tables.filter(({ name }) => filters.has('Tables') && matches(name)),
    memories: answer.memories.filter(({ content }) => filters.has('Memories') && matches(content)),
  };
}

export function impactTab(answer: Blast | Diff, data: PageData, actions: Actions): Tab {
  const model = impactModel(answer);
  const panels = impactPanels(model, data, actions);
  const filter = (name: string, look: Look, amount: number): Filter => ({ ...look, name, amount, startsOn: true });
  return {
    name: 'impact',
    title: 'Blast radius',
    searchHint: 'Search files, symbols, tables',
    banner: 'changed' in answer && answer.changed.length === 0 ? undefined : riskBanner(model),
    filters: [
      ...KINDS.map(({ name, look, has }) => filter(name, look, answer.dependents.filter(has).length)),
      filter('Tables', LOOKS.table, answer.tables.length),
      filter('Memories', LOOKS.memory, answer.memories.length),
    ],
    draw(state) {
      const listed = listedIn(model, state);
      const scene = impactScene(
        model,
        { ...listed, tables: listed.tables.filter(({ relation }) => relation !== 'is') },
        state,
      );
      const opens = new Map<string, Scope>();
      for (const [id, group] of scene.groups) {
        const paths = new Set(group.items.map(({ path }) => path));
        if (model.dependents.has(group.items[0]?.path ?? ''))
          opens.set(id, { label: groupCard(id, group).title, holds: (path) => paths.has(path) });
      }
      return {
        scene,
        opens,
        note: `Arrows point to what a file depends on. Dashed: types only, or possible.${opens.size > 0 ? ' Double-click a stack to open it.' : ''}`,
        panel: state.selected ? panels.details(state.selected, scene, listed) : panels.summary(listed),
      };
    },
  };
}
