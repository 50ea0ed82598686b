// The side panel of the impact tab: the whole answer, and why one thing is part of it.
import type { Breakage, ChangedFile, Companion, Elsewhere, MemoryItem, Route, Unknown } from '@cograph/core';
import type { PageData } from '../data.js';
import { button, type Child } from '../dom.js';
import { LOOKS } from '../icons.js';
import { type Group, groupCard } from '../layout/groups.js';
import { memoryDetails, memoryRow } from '../memory/parts.js';
import { badge, copyButton, figures, heading, paragraph, pathWords, row, type Stop, section, trail } from '../panel.js';
import { count, folderOf, nameOf } from '../support.js';
import { type Actions, fileId, keyOf, memoryId, tableId } from '../tab.js';
import { lookOf, MORE, TARGET } from './cards.js';
import { KINDS, type Kind, TESTS_TO_RUN } from './kinds.js';
import { type AffectedTable, changeWords, type Dependent, type ImpactModel, relationWords } from './model.js';
import type { ImpactScene, Visible } from './scene.js';
import { tableDetails } from './table-panel.js';

const NO_CHAIN = 'The graph has no chain from it. It is selected because it';

export interface Listed extends Visible {
  broken: Breakage[];
  companions: Companion[];
  changed: ChangedFile[];
  elsewhere: Elsewhere[];
  tests: string[];
  routes: Route[];
}

export interface ImpactPanels {
  summary(listed: Listed): Child[];
  details(id: string, scene: ImpactScene, listed: Listed): Child[];
}

export function impactPanels(model: ImpactModel, { lines, files }: PageData, actions: Actions): ImpactPanels {
  const { answer } = model;
  const all = [...model.dependents.values()];
  const paths = new Set(files.map(({ path }) => path));
  const toFile = (path: string) => (): void => actions.select(fileId(path));

  const dependentRow = (dependent: Dependent): HTMLElement => {
    const { path, depth, typeOnly, confidence } = dependent;
    const aside = [confidence === 'possible' && confidence, typeOnly && 'types', depth > 1 && `depth ${depth}`];
    return row({
      ...lookOf(dependent),
      ...pathWords(path),
      aside: aside.filter(Boolean).join(' · '),
      onClick: toFile(path),
    });
  };
  const changedRow = (file: ChangedFile): HTMLElement =>
    row({ ...LOOKS.changed, title: file.path, caption: changeWords(file), onClick: toFile(file.path) });
  const reasons = new Map(answer.ranked.map(({ path, why }) => [path, why]));
  const testRow = (path: string): HTMLElement => row({ ...LOOKS.test, ...pathWords(path), onClick: toFile(path) });
  const tableRow = (table: AffectedTable): HTMLElement =>
    row({
      ...LOOKS.table,
      title: table.name,
      aside: relationWords(table),
      onClick: () => actions.select(tableId(table.name)),
    });
  const routeRow = ({ method, path, handler, clients, elsewhere = [] }: Route): HTMLElement =>
    row({
      ...LOOKS.route,
      title: `${method} ${path}`,
      caption: `${handler.path}:${handler.line}`,
      aside:
        clients.length + elsewhere.length > 0 ? count(clients.length + elsewhere.length, 'client') : 'no client found',
      onClick: model.dependents.has(handler.path) ? toFile(handler.path) : undefined,
    });
  const routesAt = (path: string): Child[] => [
    section(
      'Routes served here',
      answer.routes.filter(({ handler }) => handler.path === path),
      routeRow,
    ),
    section(
      'Routes requested here',
      answer.routes.filter(({ clients }) => clients.some((client) => client.path === path)),
      routeRow,
    ),
  ];
  const noteRow = (memory: MemoryItem): HTMLElement => memoryRow(memory, () => actions.select(memoryId(memory.name)));
  const unknownRow = ({ path, line, reason }: Unknown): HTMLElement =>
    row({ ...LOOKS.warning, title: `${path}:${line}`, caption: reason });
  const unknownSection = (): Child => section('Unknowns: where the graph stops', answer.unknowns, unknownRow);
  const allBroken = 'broken' in answer ? answer.broken : [];
  const brokenRow = ({ path, line, reason }: Breakage): HTMLElement =>
    row({
      ...LOOKS.warning,
      title: `${path}:${line}`,
      caption: reason.replaceAll('`', ''),
      onClick:
        model.dependents.has(path) || model.changed.some((file) => file.path === path) ? toFile(path) : undefined,
    });
  const brokenIn = (file: string): Child => {
    const stops = allBroken
      .filter(({ path }) => path === file)
      .map(
        ({ path, line, reason }): Stop => ({
          ...LOOKS.warning,
          path,
          line,
          words: [reason.replaceAll('`', '')],
          code: lines[`${path}:${line}`],
        }),
      );
    return stops.length > 0 && trail('Broken here', stops);
  };
  const elsewhereRow = ({ path, line, symbol, via, broken, depth, confidence, isTest }: Elsewhere): HTMLElement =>
    row({
      ...(broken ? LOOKS.warning : isTest ? LOOKS.otherTest : LOOKS.file),
      title: `${path}:${line}`,
      caption: broken?.replaceAll('`', '') ?? `${symbol} ${via}`.trimStart(),
      aside: [broken && 'broken', confidence === 'possible' && confidence, depth > 1 && `depth ${depth}`]
        .filter(Boolean)
        .join(' · '),
    });
  const linkedSections = (listed: readonly Elsewhere[]): Child[] =>
    answer.linked.flatMap(({ repository, notices }) => {
      const isIn = (place: Elsewhere): boolean => place.repository === repository;
      const total = answer.elsewhere.filter(isIn).length;
      return [
        section(`In ${repository}`, listed.filter(isIn), elsewhereRow, { total }),
        ...notices.map((notice) => paragraph(`${notice}.`)),
      ];
    });
  const allCompanions = 'companions' in answer ? answer.companions : [];
  const companionRow = ({ path, with: changed, together, of }: Companion): HTMLElement =>
    row({
      ...(path.endsWith('/') ? { ...LOOKS.folder, title: `A new file in ${path}` } : { ...LOOKS.file, title: path }),
      caption: `with ${changed} in ${together} of its last ${of} commits`,
    });
  const nameRow = (title: string): HTMLElement => row({ ...LOOKS.types, title });
  const reachedFrom = (path: string): Child =>
    section(
      'Reached through it',
      all.filter(({ toPath }) => toPath === path),
      dependentRow,
    );

  function whyAffected(path: string): Child {
    const chain = model.chainOf(path);
    const last = chain.at(-1);
    if (!last) return reasons.has(path) && paragraph(`${NO_CHAIN} ${reasons.get(path)}.`);
    const stops = chain.map((step): Stop => {
      const dependent = model.dependents.get(step.path);
      const look = dependent ? lookOf(dependent) : step.path === path ? LOOKS.test : LOOKS.file;
      const onClick = dependent && step.path !== path ? toFile(step.path) : undefined;
      const code = lines[`${step.path}:${step.line}`];
      return { ...look, path: step.path, line: step.line, words: [step.phrase], code, onClick };
    });
    const end = { ...LOOKS.target, path: last.toPath || last.toSymbol, words: [last.toPath && last.toSymbol] };
    return trail('Why it is affected', [...stops, end]);
  }

  const testBadge = (path: string): Child => answer.tests.includes(path) && badge('test to run', 'test');

  function dependentDetails(dependent: Dependent): Child[] {
    const { path, depth, isTest, isTestToRun, typeOnly, confidence } = dependent;
    return [
      heading(
        lookOf(dependent),
        nameOf(path),
        folderOf(path),
        badge(depth === 1 ? 'direct' : `depth ${depth}`, 'folder'),
        testBadge(path),
        isTest && !isTestToRun && badge('test, not selected'),
        typeOnly && badge('types only'),
        confidence === 'possible' && badge('possible, not certain'),
      ),
      brokenIn(path),
      whyAffected(path),
      ...routesAt(path),
      section('Memories', model.memoriesAt(path), noteRow),
      reachedFrom(path),
    ];
  }

  function fileDetails(path: string): Child[] {
    const dependent = model.dependents.get(path);
    if (dependent) return dependentDetails(dependent);
    const file = model.changed.find((other) => other.path === path);
    if (!file) {
      const isBeyond = model.chainOf(path).length > 0 && badge('beyond the depth limit');
      return [heading(LOOKS.test, nameOf(path), folderOf(path), testBadge(path), isBeyond), whyAffected(path)];
    }
    return [
      heading(
        LOOKS.changed,
        nameOf(path),
        folderOf(path),
        badge(file.oldPath ? `renamed from ${file.oldPath}` : file.status, 'folder'),
        testBadge(path),
        file.cosmetic && badge('comments or formatting only'),
        file.runsOnImport && badge('runs on import', 'danger'),
      ),
      brokenIn(path),
      section('Changed symbols', file.symbols, nameRow),
      section('Removed exports', file.removedExports, (title) => row({ ...LOOKS.warning, title })),
      ...routesAt(path),
      section('Memories', model.memoriesAt(path), noteRow),
      reachedFrom(path),
    ];
  }

  function groupDetails(id: string, group: Group<{ path: string }>): Child[] {
    const members = new Set(group.items.map(({ path }) => path));
    const holds = ({ path }: { path: string }): boolean => members.has(path);
    const dependents = all.filter(holds);
    return [
      heading(LOOKS.folder, groupCard(id, group).hint, ''),
      dependents.length > 0 && button('primary', () => actions.open(id), 'Open in the graph'),
      section('Changed', model.changed.filter(holds), changedRow),
      section('Files', dependents, dependentRow),
    ];
  }

  function summary(listed: Listed): Child[] {
    const { broken, companions, changed, dependents, elsewhere, tests, routes, tables, memories } = listed;
    const { totals, unknowns } = answer;
    const kindSection = (name: string, has: Kind['has']): Child =>
      section(name, dependents.filter(has), dependentRow, { total: all.filter(has).length });
    const beyond = totals.dependents - answer.dependents.length;
    const others =
      unknowns.length > 0 ? 'See the unknowns.' : 'Only a framework, a script or another project could still use it.';
    return [
      section('Broken', broken, brokenRow, { total: allBroken.length }),
      section('Nearly always changed too', companions, companionRow, { total: allCompanions.length }),
      figures([
        [totals.dependents, 'dependent'],
        [totals.direct, 'direct', 'direct'],
        [answer.tests.length, 'test to run', 'tests to run'],
        [answer.tables.length, 'table'],
      ]),
      totals.dependents + answer.linked.length === 0 && paragraph(`Nothing in the graph depends on it. ${others}`),
      beyond > 0 && paragraph(`The depth limit leaves out ${count(beyond, 'dependent')}.`),
      section('Changed', changed, changedRow, { total: model.changed.length }),
      section('Memories', memories, noteRow, { total: answer.memories.length }),
      kindSection('Direct', ({ depth }) => depth === 1),
      ...linkedSections(elsewhere),
      section('Routes', routes, routeRow, { total: answer.routes.length }),
      section(TESTS_TO_RUN, tests, testRow, {
        total: answer.tests.length,
        extra: copyButton('Copy paths', tests.join('\n')),
      }),
      section('Tables', tables, tableRow, { total: answer.tables.length }),
      ...KINDS.map(({ name, has }) => kindSection(name, has)),
      section('Also reached in the same file', answer.nearby, nameRow),
      unknownSection(),
    ];
  }

  function details(id: string, { groups }: ImpactScene, listed: Listed): Child[] {
    const path = keyOf('file', id);
    const group = groups.get(id);
    const tables = answer.tables.filter(
      ({ name, relation }) => tableId(name) === id || (id === TARGET && relation === 'is'),
    );
    const memory = answer.memories.find(({ name }) => memoryId(name) === id);
    if (path !== undefined) return fileDetails(path);
    if (group) return groupDetails(id, group);
    // The code that touches a table unseen is among the unknowns.
    if (tables.length > 0) return [...tables.flatMap((table) => tableDetails(table, lines)), unknownSection()];
    if (memory) return memoryDetails(memory, actions, (other) => paths.has(other));
    if (id === MORE.memories) return [section('Memories', listed.memories, noteRow)];
    return id === MORE.tables ? [section('Tables', listed.tables, tableRow)] : summary(listed);
  }

  return { summary, details };
}
