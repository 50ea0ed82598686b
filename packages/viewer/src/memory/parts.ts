// How a memory looks, in every tab.
import type { Anchor, MemoryItem } from '@cograph/core';
import { type Child, el } from '../dom.js';
import type { Card } from '../graph/scene.js';
import { LOOKS, type Look } from '../icons.js';
import { badge, heading, row, section } from '../panel.js';
import { type Actions, fileId, memoryId } from '../tab.js';

type Shown = MemoryItem & { type?: string };

const STATUS_WORDS: Partial<Record<MemoryItem['status'], string>> = {
  missing: 'stale',
  changed: 'code changed',
  moved: 'code moved',
};

export const needsReview = ({ status }: { status: MemoryItem['status'] }): boolean =>
  status === 'missing' || status === 'changed';

export const typeOf = ({ kind, type }: Shown): string => (kind === 'entity' && type ? type : kind);

export function lookOf({ kind, status }: MemoryItem): Look {
  const look = kind === 'entity' ? LOOKS.entity : LOOKS.memory;
  return status === 'missing' ? { ...look, tone: 'danger' } : look;
}

const titleOf = ({ kind, name, content }: MemoryItem): string => (kind === 'entity' ? name : content).slice(0, 300);
const captionOf = (memory: Shown): string => [STATUS_WORDS[memory.status], typeOf(memory)].filter(Boolean).join(' · ');

export const placeOf = ({ path, symbol, table }: Anchor): string =>
  table ? (symbol ? `column:${table}.${symbol}` : `table:${table}`) : `${path}${symbol ? `#${symbol}` : ''}`;

export function memoryCard(memory: Shown): Card {
  return {
    id: memoryId(memory.name),
    ...lookOf(memory),
    title: titleOf(memory),
    caption: captionOf(memory),
    hint: titleOf(memory),
    dashed: memory.status === 'missing',
    marks: needsReview(memory) ? [LOOKS.warning] : [],
  };
}

export function memoryRow(memory: Shown, onClick: () => void): HTMLElement {
  const caption = [captionOf(memory), ...memory.anchors.slice(0, 1).map(placeOf)].join(' · ');
  return row({ ...(needsReview(memory) ? LOOKS.warning : lookOf(memory)), title: titleOf(memory), caption, onClick });
}

export function memoryDetails(memory: Shown, actions: Actions, isSourceFile: (path: string) => boolean): Child[] {
  const { kind, name, content, status, tags, origin, personal, anchors } = memory;
  const anchorRow = (anchor: Anchor): HTMLElement => {
    const { path, table, reason } = anchor;
    const look = needsReview(anchor) ? LOOKS.warning : table ? LOOKS.table : LOOKS.file;
    const onClick = path && isSourceFile(path) ? () => actions.show('project', fileId(path)) : undefined;
    return row({ ...look, title: placeOf(anchor), caption: reason, onClick });
  };
  const statusWord = STATUS_WORDS[status];
  const isNamed = kind === 'entity';
  const text = isNamed ? content.slice(name.length + 2) : content;
  return [
    heading(
      lookOf(memory),
      isNamed ? name : kind.charAt(0).toUpperCase() + kind.slice(1),
      `${new Date(memory.lastModified).toLocaleDateString()} · id ${memory.id.slice(0, 8)}`,
      statusWord && badge(statusWord, needsReview(memory) ? 'danger' : 'file'),
      isNamed && badge(typeOf(memory), 'core'),
      personal && badge('personal', 'memory'),
      origin ? badge(`from ${origin}`) : undefined,
      ...tags.map((tag) => badge(tag)),
    ),
    text && el('blockquote', 'memory-text', text),
    section('Anchored at', anchors, anchorRow),
  ];
}
