// How the parts of a blast radius look.
import type { ChangedFile } from '@cograph/core';
import type { Card } from '../graph/scene.js';
import { LOOKS, type Look } from '../icons.js';
import { type Group, groupCard, pathCard, shortFolder } from '../layout/groups.js';
import { figure, folderOf, nameOf } from '../support.js';
import { tableId } from '../tab.js';
import { type AffectedTable, changeWords, type Dependent, relationWords } from './model.js';

export const TARGET = 'target';
export const MORE = { memories: 'more:memories', tables: 'more:tables' };
const MAX_IN_COLUMN = 3;

export const isWeak = ({ typeOnly, confidence }: Dependent): boolean => typeOnly || confidence === 'possible';

export const lookOf = ({ isTest, isTestToRun }: Dependent): Look =>
  isTestToRun ? LOOKS.test : isTest ? LOOKS.otherTest : LOOKS.file;

export function targetCard(target: string): Card {
  const [, path = '', symbol] = /^(.*?)(?:#([^/]*))?$/s.exec(target) ?? [];
  const caption = symbol ? nameOf(path) : shortFolder(folderOf(path));
  return { id: TARGET, ...LOOKS.target, title: symbol || nameOf(path) || path, caption, hint: target };
}

export function changeCard(id: string, group: Group<ChangedFile>): Card {
  const file = group.items[0] as ChangedFile;
  if (group.items.length > 1) return { ...groupCard(id, group), ...LOOKS.changed };
  return { ...pathCard(id, file.path), ...LOOKS.changed, caption: changeWords(file) };
}

export function dependentCard(id: string, group: Group<Dependent>): Card {
  const first = group.items[0] as Dependent;
  const dashed = group.items.every(isWeak);
  if (group.items.length === 1) return { ...pathCard(id, first.path), ...lookOf(first), dashed };
  return { ...(first.isTestToRun ? { ...groupCard(id, group, 'test'), ...LOOKS.test } : groupCard(id, group)), dashed };
}

export function tableCard(table: AffectedTable): Card {
  const { name, confidence } = table;
  const words = { title: name, caption: `table · ${relationWords(table)}`, hint: `table ${name}` };
  return { id: tableId(name), ...LOOKS.table, ...words, dashed: confidence === 'possible' };
}

/** Up to a few cards, the last of which stands for all the rest. */
export function column(kind: keyof typeof MORE, cards: Card[], pinned: string | undefined): Card[] {
  if (cards.length <= MAX_IN_COLUMN) return cards;
  const first = cards.toSorted((a, b) => Number(b.id === pinned) - Number(a.id === pinned)).slice(0, MAX_IN_COLUMN - 1);
  const title = `${figure(cards.length - first.length)} more`;
  const look = kind === 'tables' ? LOOKS.table : LOOKS.memory;
  return [...first, { id: MORE[kind], ...look, title, caption: kind, hint: `${title} ${kind}`, stacked: true }];
}
