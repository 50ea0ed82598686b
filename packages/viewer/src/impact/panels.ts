// The side panel of the impact tab: the whole answer, and why one thing is part of it.
import type { ChangedFile, Dependent, MemoryItem, Unknown } from '@cograph/core';
import type { PageData } from '../data.js';
import { button, type Child, el, withAttributes } from '../dom.js';
import { LOOKS, type Look } from '../icons.js';
import { type Group, groupCard } from '../layout/groups.js';
import { memoryDetails, memoryRow } from '../memory/parts.js';
import {
  badge,
  codeLine,
  copyButton,
  figures,
  heading,
  paragraph,
  pathWords,
  row,
  type Stop,
  section,
  trail,
} from '../panel.js';
import { folderOf, nameOf } from '../support.js';
import { type Actions, fileId, keyOf, memoryId, tableId } from '../tab.js';
import { MORE } from './cards.js';
import { type AffectedTable, changeWords, type ImpactModel, relationWords } from './model.js';
import type { ImpactScene, Visible } from './scene.js';

export function riskBanner({ answer: { risk }, title }: ImpactModel): HTMLElement {
  const meter = el('div', 'meter');
  meter.style.setProperty('--score', `${risk.score}%`);
  const banner = el(
    'section',
    `risk risk-${risk.level}`,
    el('h1', '', title),
    el('p', 'verdict', el('b', '', `${risk.level} risk`), el('span', '', el('b', '', String(risk.score)), ' / 100')),
    meter,
    el('ul', 'reasons', ...risk.reasons.map((reason) => el('li', '', reason))),
  );
  return withAttributes(banner, { 'aria-label': 'Risk' });
}

const lookOf = ({ isTest }: { isTest: boolean }): Look => (isTest ? LOOKS.test : LOOKS.file);

export interface Listed extends Visible {
  changed: ChangedFile[];
  tests: string[];
}

export interface ImpactPanels {
  summary(listed: Listed): Child[];
  details(id: string, scene: ImpactScene, listed: Listed): Child[];
}

export function impactPanels(model: ImpactModel, { lines, files }: PageData, actions: Actions): ImpactPanels {
  const { answer } = model;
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
  const testRow = (path: string): HTMLElement => row({ ...LOOKS.test, ...pathWords(path), onClick: toFile(path) });
  const tableRow = (table: AffectedTable): HTMLElement =>
    row({
      ...LOOKS.table,
      title: table.name,
      aside: relationWords(table),
      onClick: () => actions.select(tableId(table.name)),
    });
  const noteRow = (memory: MemoryItem): HTMLElement => memoryRow(memory, () => actions.select(memoryId(memory.name)));
  const unknownRow = ({ path, line, reason }: Unknown): HTMLElement =>
    row({ ...LOOKS.warning, title: `${path}:${line}`, caption: reason });
  const nameRow = (title: string): HTMLElement => row({ ...LOOKS.types, title });
  const reachedFrom = (path: string): Child =>
    section(
      'Reached through it',
      answer.dependents.filter(({ step }) => step.toPath === path),
      dependentRow,
    );

  function dependentDetails(dependent: Dependent): Child[] {
    const { path, depth, typeOnly, confidence } = dependent;
    const chain = model.chainOf(dependent);
    const stops = chain.map((link): Stop => {
      const { line } = link.step;
      const words = [link.via.replace(/ \(line \d+\)$/, '')];
      const onClick = link === dependent ? undefined : toFile(link.path);
      return { ...lookOf(link), path: link.path, line, words, code: lines[`${link.path}:${line}`], onClick };
    });
    const { toPath, toSymbol } = (chain.at(-1) as Dependent).step;
    const end = { ...LOOKS.target, path: toPath || toSymbol, words: [toPath && toSymbol] };
    return [
      heading(
        lookOf(dependent),
        nameOf(path),
        folderOf(path),
        badge(depth === 1 ? 'direct' : `depth ${depth}`, 'folder'),
        answer.tests.includes(path) && badge('test to run', 'test'),
        typeOnly && badge('types only'),
        confidence === 'possible' && badge('possible, not certain'),
      ),
      trail('Why it is affected', model.dependents.has(toPath) ? stops : [...stops, end]),
      section('Memories', model.memoriesAt(path), noteRow),
      reachedFrom(path),
    ];
  }

  function fileDetails(path: string): Child[] {
    const dependent = model.dependents.get(path);
    if (dependent) return dependentDetails(dependent);
    const file = model.changed.find((other) => other.path === path);
    if (!file) {
      const why =
        'No listed step leads here. It is selected because it loads the changed code, or because a config or set-up file that runs with it does.';
      return [heading(LOOKS.test, nameOf(path), folderOf(path), badge('test to run', 'test')), paragraph(why)];
    }
    return [
      heading(
        LOOKS.changed,
        nameOf(path),
        folderOf(path),
        badge(file.oldPath ? `renamed from ${file.oldPath}` : file.status, 'folder'),
        file.cosmetic && badge('comments or formatting only'),
        file.runsOnImport && badge('runs on import', 'danger'),
      ),
      section('Changed symbols', file.symbols, nameRow),
      section('Removed exports', file.removedExports, (title) => row({ ...LOOKS.warning, title })),
      section('Memories', model.memoriesAt(path), noteRow),
      reachedFrom(path),
    ];
  }

  function tableDetails(table: AffectedTable): Child[] {
    const siteRow = ({ path, line, symbol, isTest }: AffectedTable['readers'][number]): HTMLElement =>
      el(
        'div',
        'site',
        row({ ...lookOf({ isTest }), title: `${path}:${line}`, caption: symbol }),
        codeLine(line, lines[`${path}:${line}`]),
      );
    const stops = table.chain.map((path): Stop => ({ ...LOOKS.file, path, words: [] }));
    return [
      heading(LOOKS.table, table.name, 'database table', badge(relationWords(table), 'table')),
      stops.length > 0 &&
        trail('How the change reaches it', [...stops, { ...LOOKS.table, path: table.name, words: [] }]),
      section('Writers', table.writers, siteRow),
      section('Readers', table.readers, siteRow),
    ];
  }

  function groupDetails(id: string, group: Group<{ path: string }>): Child[] {
    const members = new Set(group.items.map(({ path }) => path));
    const holds = ({ path }: { path: string }): boolean => members.has(path);
    const dependents = answer.dependents.filter(holds);
    return [
      heading(LOOKS.folder, groupCard(id, group).hint, ''),
      dependents.length > 0 && button('primary', () => actions.open(id), 'Open in the graph'),
      section('Changed', model.changed.filter(holds), changedRow),
      section('Files', dependents, dependentRow),
    ];
  }

  function summary({ changed, dependents, tests, tables, memories }: Listed): Child[] {
    const { totals, unknowns } = answer;
    const sources = dependents.filter(({ isTest }) => !isTest);
    const beyond = totals.dependents - answer.dependents.length;
    const others =
      unknowns.length > 0 ? 'See the unknowns.' : 'Only a framework, a script or another project could still use it.';
    return [
      figures([
        [totals.dependents, 'dependent'],
        [totals.direct, 'direct', 'direct'],
        [answer.tests.length, 'test'],
        [answer.tables.length, 'table'],
      ]),
      totals.dependents === 0 && paragraph(`Nothing in the graph depends on it. ${others}`),
      beyond > 0 && paragraph(`${beyond} more lie beyond the depth limit.`),
      section('Changed', changed, changedRow),
      section('Memories', memories, noteRow),
      section(
        'Direct dependents',
        sources.filter(({ depth }) => depth === 1),
        dependentRow,
      ),
      section('Tests to run', tests, testRow, copyButton('Copy paths', tests.join('\n'))),
      section('Tables', tables, tableRow),
      section(
        'Further dependents',
        sources.filter(({ depth }) => depth > 1),
        dependentRow,
      ),
      section('Also reached in the same file', answer.nearby, nameRow),
      section('Unknowns: where the graph stops', unknowns, unknownRow),
    ];
  }

  function details(id: string, { groups }: ImpactScene, listed: Listed): Child[] {
    const path = keyOf('file', id);
    const group = groups.get(id);
    const table = answer.tables.find(({ name }) => tableId(name) === id);
    const memory = answer.memories.find(({ name }) => memoryId(name) === id);
    if (path !== undefined) return fileDetails(path);
    if (group) return groupDetails(id, group);
    if (table) return tableDetails(table);
    if (memory) return memoryDetails(memory, actions, (other) => paths.has(other));
    if (id === MORE.memories) return [section('Memories', listed.memories, noteRow)];
    return id === MORE.tables ? [section('Tables', listed.tables, tableRow)] : summary(listed);
  }

  return { summary, details };
}
