// PostgREST's list of columns: `id, title:name, author:users!author_id(email)`.

import { HOLE } from '../../model/traced.js';

export interface Selection {
  columns: string[];
  isWhole: boolean;
  /** The rows of other tables that come along, each by the name that filters call it. */
  embedded: { name: string; alias: string; selection: Selection }[];
}

function itemsOf(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const letter of text) {
    depth += letter === '(' ? 1 : letter === ')' ? -1 : 0;
    if (letter === ',' && depth === 0) items.push('');
    else items[items.length - 1] += letter;
  }
  return items;
}

export function selectionOf(text: string): Selection {
  const selection: Selection = { columns: [], isWhole: false, embedded: [] };
  for (const item of itemsOf(text.replace(/[\s"]/g, ''))) {
    const [, alias, name = '', inner] = /^(?:\.\.\.)?(?:(\w+):(?!:))?(\w+)(?:(?:!\w+)*\((.*)\)$)?/.exec(item) ?? [];
    if (name === 'count' && !inner) continue;
    if (inner !== undefined) selection.embedded.push({ name, alias: alias ?? name, selection: selectionOf(inner) });
    else if (item === '*' || item.includes(HOLE)) selection.isWhole = true;
    else if (name) selection.columns.push(name);
  }
  return selection;
}
