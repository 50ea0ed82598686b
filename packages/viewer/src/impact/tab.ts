import type { PageData, PageImpact } from '../data.js';
import { LOOKS, type Look } from '../icons.js';
import { groupCard } from '../layout/groups.js';
import { matcher } from '../support.js';
import type { Actions, Filter, Scope, Tab, TabState } from '../tab.js';
import { riskBanner } from './banner.js';
import { KINDS, TESTS_TO_RUN } from './kinds.js';
import { type ImpactModel, impactModel } from './model.js';
import { impactPanels, type Listed } from './panels.js';
import { impactScene } from './scene.js';

function listedIn({ answer, changed, dependents }: ImpactModel, { query, filters, scopes }: TabState): Listed {
  const matches = matcher(query);
  const inScope = (path: string): boolean => scopes.every((scope) => scope.holds(path));
  const hidden = KINDS.filter(({ name }) => !filters.has(name));
  const showsTests = filters.has(TESTS_TO_RUN);
  return {
    broken: 'broken' in answer ? answer.broken.filter(({ path, symbol, reason }) => matches(path, symbol, reason)) : [],
    companions: 'companions' in answer ? answer.companions.filter((one) => matches(one.path, one.with)) : [],
    changed: changed.filter(({ path, symbols }) => matches(path, ...symbols)),
    dependents: [...dependents.values()].filter(
      (dependent) =>
        inScope(dependent.path) &&
        matches(dependent.path, dependent.symbol) &&
        (showsTests || !dependent.isTestToRun) &&
        !hidden.some(({ has }) => has(dependent)),
    ),
    tests: answer.ranked
      .map(({ path }) => path)
      .filter((path) => showsTests && inScope(path) && matches(path, dependents.get(path)?.symbol ?? '')),
    elsewhere: answer.elsewhere.filter(({ repository, path, symbol }) => matches(`${repository}/${path}`, symbol)),
    routes: answer.routes.filter(({ method, path, handler }) =>
      matches(`${method} ${path}`, handler.path, handler.symbol),
    ),
    tables: answer.tables.filter(({ name }) => filters.has('Tables') && matches(name)),
    memories: answer.memories.filter(({ content }) => filters.has('Memories') && matches(content)),
  };
}

export function impactTab(answer: PageImpact, data: PageData, actions: Actions): Tab {
  const model = impactModel(answer);
  const panels = impactPanels(model, data, actions);
  const filter = (name: string, look: Look, amount: number): Filter => ({ ...look, name, amount, startsOn: true });
  return {
    name: 'impact',
    title: 'Blast radius',
    searchHint: 'Search code, routes, tables',
    banner: 'changed' in answer && answer.changed.length === 0 && answer.complete ? undefined : riskBanner(model),
    filters: [
      ...KINDS.map(({ name, look, has }) => filter(name, look, [...model.dependents.values()].filter(has).length)),
      filter(TESTS_TO_RUN, LOOKS.test, answer.tests.length),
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
