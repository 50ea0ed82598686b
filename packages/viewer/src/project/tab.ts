import type { PageData } from '../data.js';
import { LOOKS } from '../icons.js';
import { type Group, groupCard } from '../layout/groups.js';
import { count, folderOf, isInside, matcher } from '../support.js';
import { type Actions, fileId, keyOf, type Scope, type Tab, type TabState } from '../tab.js';
import { isCore, isInCycle, type ProjectFile, projectFiles } from './model.js';
import { cycleId, projectPanels } from './panels.js';
import { projectScene } from './scene.js';

const [TESTS, ONLY_CORE, ONLY_CYCLES] = ['Tests', 'Only core files', 'Only files in cycles'];

const folderScope = (folder: string): Scope => ({ label: folder, holds: (path) => isInside(path, folder) });

function listScope(label: string, paths: string[]): Scope {
  const members = new Set(paths);
  return { label, holds: (path) => members.has(path) };
}

function scopeOf(id: string, group: Group<ProjectFile>): Scope {
  const { folder, isRest, items } = group;
  return isRest || !folder
    ? listScope(
        groupCard(id, group).title,
        items.map(({ path }) => path),
      )
    : folderScope(folder);
}

export function projectTab(data: PageData, actions: Actions): Tab {
  const all = projectFiles(data);
  const byId = new Map(all.map((file) => [fileId(file.path), file]));
  const panels = projectPanels(data, actions);
  const cycleAt = (id: string | undefined) => data.cycles.find((cycle) => cycleId(cycle) === id);

  function shownIn(
    { query, filters, scopes, pinned }: TabState,
    counts: (file: ProjectFile) => boolean,
  ): ProjectFile[] {
    const matches = matcher(query);
    const passes = (file: ProjectFile): boolean =>
      counts(file) &&
      (isCore(file) || !filters.has(ONLY_CORE)) &&
      (isInCycle(file) || !filters.has(ONLY_CYCLES)) &&
      scopes.every(({ holds }) => holds(file.path)) &&
      matches(file.path);
    return all.filter((file) => passes(file) || fileId(file.path) === pinned);
  }

  return {
    name: 'project',
    title: 'Project',
    searchHint: 'Search files',
    filters: [
      {
        ...LOOKS.test,
        name: TESTS,
        amount: all.filter(({ isTest }) => isTest).length,
        startsOn: all.every(({ isTest }) => isTest),
      },
      { ...LOOKS.core, name: ONLY_CORE, amount: all.filter(isCore).length, startsOn: false },
      { ...LOOKS.cycle, name: ONLY_CYCLES, amount: all.filter(isInCycle).length, startsOn: false },
    ],
    reveal(id) {
      const cycle = cycleAt(id);
      const folder = folderOf(keyOf('file', id) ?? '');
      if (cycle)
        return { query: '', scopes: [listScope(`cycle of ${count(cycle.files.length, 'file')}`, cycle.files)] };
      return { query: '', scopes: folder ? [folderScope(folder)] : [] };
    },
    draw(state) {
      const { selected = '', filters, query } = state;
      // Somebody who searches for a test means to find it.
      const counts = ({ isTest }: ProjectFile): boolean => !isTest || filters.has(TESTS) || query !== '';
      const files = shownIn(state, counts);
      const scene = projectScene(files, counts, state);
      const [file, group, cycle] = [byId.get(selected), scene.groups.get(selected), cycleAt(selected)];
      const panel =
        (file && panels.file(file)) ??
        (group && panels.group(selected, group)) ??
        (cycle &&
          panels.cycle(
            cycle,
            all.filter((other) => other.cycle === cycle),
          )) ??
        panels.summary(files, {
          isNarrowed: query !== '' || state.scopes.length > 0 || filters.has(ONLY_CYCLES),
          isFolder: query === '' && state.scopes.length > 0,
        });
      const links = scene.isThinned
        ? 'The strongest imports are drawn: select a card for all of its own.'
        : 'Arrows are imports.';
      return {
        scene,
        panel,
        note: scene.groups.size > 0 ? `${links} Double-click a folder to open it.` : links,
        opens: new Map([...scene.groups].map(([id, other]) => [id, scopeOf(id, other)])),
      };
    },
  };
}
