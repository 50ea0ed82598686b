// The page's fixed parts.
import type { PageData } from '../data.js';
import { el, icon, iconButton, withAttributes } from '../dom.js';
import { type Commands, KEY_HELP, ZOOM_STEP } from './keys.js';

export type Parts = Record<
  'tabs' | 'scopes' | 'filters' | 'graph' | 'empty' | 'note' | 'banner' | 'panel' | 'status',
  HTMLElement
> & {
  search: HTMLInputElement;
};

export function buildFrame({ project, writtenAt }: PageData, commands: Commands): Parts {
  const labelled = (element: HTMLElement, label: string, more = {}): HTMLElement =>
    withAttributes(element, { 'aria-label': label, ...more });
  const parts: Parts = {
    tabs: labelled(el('nav', 'tabs'), 'Views'),
    search: withAttributes(el('input', ''), { type: 'search', 'aria-label': 'Search', spellcheck: false }),
    scopes: labelled(el('nav', 'scopes'), 'Opened folders'),
    filters: labelled(el('div', 'filters'), 'Filters', { role: 'group' }),
    graph: labelled(el('div', 'graph'), 'Graph. The arrow keys move between its cards.', {
      role: 'application',
      tabindex: 0,
    }),
    empty: el('p', 'empty'),
    note: el('p', 'note'),
    banner: el('div', 'banner'),
    panel: labelled(el('div', 'panel'), 'Details', { role: 'region', tabindex: -1 }),
    status: withAttributes(el('p', 'unseen'), { role: 'status' }),
  };
  const written = new Date(writtenAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const tools = el(
    'div',
    'tools',
    iconButton('plus', 'Zoom in (+)', () => commands.zoom(ZOOM_STEP)),
    iconButton('minus', 'Zoom out (-)', () => commands.zoom(1 / ZOOM_STEP)),
    iconButton('fit', 'Fit (0)', commands.fit),
  );
  const keys = el('p', 'keys', ...KEY_HELP.map(([key, meaning]) => el('span', '', el('kbd', '', key), meaning)));
  document.body.append(
    el(
      'header',
      'top',
      el('p', 'brand', el('span', 'logo', icon('target')), el('b', '', 'cograph'), el('span', 'project', project)),
      parts.tabs,
      el('span', 'caption written', written),
      el('label', 'search', icon('search'), parts.search),
      iconButton('theme', 'Light or dark (t)', commands.theme),
    ),
    el(
      'main',
      '',
      el('div', 'bar', parts.filters, parts.scopes, tools),
      el('div', 'stage', parts.graph, parts.empty),
      el('footer', '', parts.note, keys),
    ),
    el('aside', '', parts.banner, parts.panel),
    parts.status,
  );
  return parts;
}
