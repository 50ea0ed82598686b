// A tab turns its state into a picture and a side panel. The shell owns the state, and draws again after each change.
import type { Child } from './dom.js';
import type { Scene } from './graph/scene.js';
import type { Look } from './icons.js';

export type TabName = 'impact' | 'project' | 'memory';

/** A part of the whole that was opened. */
export interface Scope {
  label: string;
  holds(path: string): boolean;
}

export interface TabState {
  query: string;
  /** The filters that are switched on. */
  filters: ReadonlySet<string>;
  /** Outermost first. */
  scopes: Scope[];
  selected?: string;
  /** Drawn as a card of its own, even where it would be grouped. */
  pinned?: string;
  /** The state in whose panel the selection was picked. Going back leads there. */
  pickedIn?: TabState;
  /** What was open when the search began. A search looks everywhere, and ending it opens these again. */
  scopesBeforeSearch?: Scope[];
}

export interface Filter extends Look {
  name: string;
  amount: number;
  startsOn: boolean;
}

export interface Actions {
  select(id: string | undefined): void;
  open(id: string): void;
  show(tab: TabName, id: string): void;
}

export interface Frame {
  scene: Scene;
  /** One line under the picture, which says how to read it. */
  note: string;
  /** About the selection, or about the whole. */
  panel: Child[];
  /** Where each card that can be opened leads. */
  opens: Map<string, Scope>;
}

export interface Tab {
  name: TabName;
  title: string;
  searchHint: string;
  filters: Filter[];
  /** Stays above the panel. */
  banner?: HTMLElement;
  draw(state: TabState): Frame;
  /** What must change for something that has no card to get one, if pinning it is not enough. */
  reveal?(id: string): Partial<TabState>;
}

export const fileId = (path: string): string => `file:${path}`;
export const tableId = (name: string): string => `table:${name}`;
export const memoryId = (name: string): string => `memory:${name}`;

/** The path or name in an id of that kind. */
export const keyOf = (kind: 'file' | 'table' | 'memory', id: string | undefined): string | undefined =>
  id?.startsWith(`${kind}:`) ? id.slice(kind.length + 1) : undefined;
