// What the texts of tables and of side effects share.
import type { TablesAnswer } from '@cograph/core';
import { clean, type List, list, type TextOptions } from './page.js';

export type Group<Item> = [Item, ...Item[]];

export function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Group<Item>[] {
  const groups = new Map<string, Group<Item>>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

export function some(items: readonly (string | number)[], limit: number): string {
  return items.slice(0, limit).join(', ') + (items.length > limit ? ` and ${items.length - limit} more` : '');
}

export function lines<Item>(
  name: string,
  title: string,
  items: readonly Item[],
  weight: number,
  text: (item: Item) => string,
): List {
  return list({ name, title, items, weight, line: (item) => `  ${clean(text(item))}` });
}

/** One line for each reason and each text match, unless this list alone is asked for. */
export function gapList(gaps: TablesAnswer['unknowns'], { only, all }: TextOptions): List {
  const groups = grouped(gaps, ({ path, line, code, reason }) =>
    only || all || code === 'text_match' ? `${path}:${line} ${reason}` : reason,
  );
  return lines('unknowns', 'Unknowns: this may be incomplete', groups, 3, ([{ path, line, reason }, ...others]) => {
    return `${path}:${line} ${reason}${others.length > 0 ? ` (and ${others.length} more like it)` : ''}`;
  });
}

/** A chain's links by their symbols, with the middle of a long one left out. */
export function chainText(chain: readonly string[]): string {
  const names = chain.map((link) => link.slice(link.indexOf('#') + 1));
  return (names.length > 6 ? [...names.slice(0, 3), '…', ...names.slice(-2)] : names).join(' > ');
}
