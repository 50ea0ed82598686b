// The parts that side panels are made of.
import { formFor } from '@cograph/core/internal-browser';
import { button, type Child, el, icon, withAttributes } from './dom.js';
import type { Look, Tone } from './icons.js';
import { figure, folderOf, nameOf } from './support.js';

const FIRST_ROWS = 8;
const MORE_ROWS = 200;

export const badge = (text: string, tone: Tone = 'file'): HTMLElement => el('span', `badge tone-${tone}`, text);
export const paragraph = (...children: Child[]): HTMLElement => el('p', 'prose', ...children);

export function heading({ icon: name, tone }: Look, title: string, caption: string, ...badges: Child[]): HTMLElement {
  const words = el(
    'div',
    '',
    el('h2', '', title),
    caption && el('p', 'caption', caption),
    el('p', 'badges', ...badges),
  );
  return el('header', 'heading', el('span', `tile tone-${tone}`, icon(name)), words);
}

export interface Row extends Look {
  title: string;
  caption?: string;
  aside?: string;
  onClick?: () => void;
}

export function row({ icon: name, tone, title, caption, aside, onClick }: Row): HTMLElement {
  const children = [
    el('span', `tone-${tone}`, icon(name)),
    el('span', 'row-words', el('span', 'row-title', title), caption && el('span', 'caption', caption)),
    aside && el('span', 'row-aside', aside),
  ];
  return onClick
    ? button('row', onClick, ...children)
    : withAttributes(el('div', 'row', ...children), { tabindex: -1 });
}

export const pathWords = (path: string): { title: string; caption: string } => ({
  title: nameOf(path),
  caption: folderOf(path),
});

interface SectionOptions {
  /** How many there are without the search and the filters. */
  total?: number;
  /** Stands beside the title. */
  extra?: Child;
}

/** A list that makes its rows as they are asked for. An empty one is left out. */
export function section<T>(
  title: string,
  items: readonly T[],
  rowOf: (item: T) => Node,
  { total = items.length, extra }: SectionOptions = {},
): Child {
  if (items.length === 0) return false;
  const rows = el('div', 'rows');
  const more = button('link', () => {
    const first = rows.childElementCount;
    extend(MORE_ROWS);
    rows.querySelectorAll<HTMLElement>('.row')[first]?.focus();
  });
  const extend = (amount: number): void => {
    rows.append(...items.slice(rows.childElementCount, rows.childElementCount + amount).map(rowOf));
    const left = items.length - rows.childElementCount;
    more.textContent = left > MORE_ROWS ? `Show ${MORE_ROWS} more of ${figure(left)}` : `Show ${left} more`;
    more.hidden = left === 0;
  };
  extend(items.length > FIRST_ROWS + 2 ? FIRST_ROWS : items.length);
  const amount = items.length < total ? `${figure(items.length)} of ${figure(total)}` : figure(items.length);
  const head = el('h3', '', title, el('span', 'amount', amount));
  return withAttributes(el('section', '', el('div', 'section-head', head, extra), rows, more), { 'aria-label': title });
}

export function figures(entries: [amount: number, one: string, many?: string][]): HTMLElement {
  return el(
    'div',
    'figures',
    ...entries.map(([amount, one, many]) => el('div', '', el('b', '', figure(amount)), formFor(amount, one, many))),
  );
}

export function codeLine(line: number, text: string | undefined): Child {
  return text !== undefined && el('pre', 'code', el('span', 'line-number', String(line)), el('code', '', text));
}

export function copyButton(label: string, text: string): HTMLElement {
  const copy = button(
    'link',
    () => {
      navigator.clipboard.writeText(text).then(
        () => copy.replaceChildren('Copied'),
        () => copy.replaceChildren('The browser refused'),
      );
    },
    label,
  );
  return copy;
}

export interface Stop extends Look {
  path: string;
  line?: number;
  words: Child[];
  code?: string;
  onClick?: () => void;
}

/** Files one after another, each with the line that leads to the next. */
export function trail(title: string, stops: Stop[]): HTMLElement {
  const items = stops.map(({ icon: name, tone, path, line, words, code, onClick }) => {
    const place = line ? `${path}:${line}` : path;
    return el(
      'li',
      '',
      el('span', `stop tone-${tone}`, icon(name)),
      onClick ? button('place', onClick, place) : el('span', 'place', place),
      el('p', 'caption', ...words),
      codeLine(line ?? 0, code),
    );
  });
  return withAttributes(el('section', '', el('h3', '', title), el('ol', 'trail', ...items)), { 'aria-label': title });
}
