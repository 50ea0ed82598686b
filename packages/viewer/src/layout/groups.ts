// Any number of files as a few cards.
import type { Card } from '../graph/scene.js';
import { LOOKS } from '../icons.js';
import { count, folderOf, groupBy, isInside, nameOf, sum } from '../support.js';

interface HasPath {
  path: string;
}

export interface Group<T> {
  /** The deepest folder that holds them all. */
  folder: string;
  items: T[];
  /** Other groups hold more of that folder. */
  isRest: boolean;
}

export interface Grouping<T> {
  limit: number;
  /** A file's claim to be seen. */
  weightOf?: (item: T) => number;
  /** Whether a folder inside the outermost one may be taken apart. */
  mayOpen?: (items: T[]) => boolean;
}

/** Each level of folders weakens a claim by this, so that the outer structure shows first. */
const DECAY = 0.55;
/** About as many letters as a card has room for. */
const MAX_TITLE = 14;

export function commonFolder(items: readonly HasPath[]): string {
  let folder = folderOf(items[0]?.path ?? '');
  while (!items.every(({ path }) => isInside(path, folder))) folder = folderOf(folder);
  return folder;
}

/** Starts with one group, and takes the weightiest subfolder or file out of a group until the limit is met. */
export function groupByFolder<T extends HasPath>(items: T[], grouping: Grouping<T>): Group<T>[] {
  const { limit, weightOf = () => 1, mayOpen = () => true } = grouping;
  const pileOf = (members: T[], level: number) => {
    const folder = commonFolder(members);
    const childOf = ({ path }: T): string => path.slice(folder ? folder.length + 1 : 0).split('/', 1)[0] as string;
    const parts = [...groupBy(members, childOf).values()].map((part) => ({ part, weight: sum(part, weightOf) }));
    const opens = level === 0 || mayOpen(members);
    return { folder, level, opens, isRest: false, parts: parts.sort((a, b) => b.weight - a.weight) };
  };
  const piles = items.length > 0 ? [pileOf(items, 0)] : [];
  const claimOf = ({ parts, level }: (typeof piles)[number]): number => (parts[0]?.weight ?? 0) * DECAY ** level;
  while (piles.length < limit) {
    const [pile] = piles
      .filter(({ parts, opens }) => opens && parts.length > 1)
      .sort((a, b) => claimOf(b) - claimOf(a));
    if (!pile) break;
    pile.isRest = true;
    const taken = pile.parts.splice(0, pile.parts.length === 2 ? 2 : 1);
    if (pile.parts.length === 0) piles.splice(piles.indexOf(pile), 1);
    piles.push(...taken.map(({ part }) => pileOf(part, pile.level + 1)));
  }
  const orderOf = ({ folder, items, isRest }: Group<T>): string =>
    items.length === 1 ? (items[0] as T).path : `${folder}${folder ? '/' : ''}${isRest ? '\uffff' : ''}`;
  return piles
    .map(({ folder, parts, isRest }) => ({ folder, isRest, items: parts.flatMap(({ part }) => part) }))
    .sort((a, b) => (orderOf(a) < orderOf(b) ? -1 : 1));
}

export const alone = <T extends HasPath>(item: T): Group<T> => ({
  folder: folderOf(item.path),
  items: [item],
  isRest: false,
});

/** The last folders say the most. */
export const shortFolder = (folder: string): string => folder.split('/').slice(-2).join('/');

export function pathCard(id: string, path: string): Card {
  return { id, ...LOOKS.file, title: nameOf(path), caption: shortFolder(folderOf(path)), hint: path };
}

export function groupCard(id: string, { folder, items, isRest }: Group<HasPath>, noun = 'file'): Card {
  const size = count(items.length, isRest ? `other ${noun}` : noun);
  const name =
    shortFolder(folder).length <= MAX_TITLE || nameOf(folder) === 'src' ? shortFolder(folder) : nameOf(folder);
  const above = nameOf(folder.slice(0, -name.length - 1));
  return {
    id,
    ...LOOKS.folder,
    title: folder ? `${name}${isRest ? '/…' : ''}` : size,
    caption: folder ? [size, above].filter(Boolean).join(' · ') : '',
    hint: folder ? `${size} in ${folder}` : size,
    stacked: true,
  };
}
