import type { CallOptions } from './calls.js';
import type { Paging } from './knowledge.js';

/** A file or folder, a symbol in a file, or a database table. Beside a table, `symbol` is one of its columns. */
export interface Place {
  path?: string | null;
  symbol?: string | null;
  table?: string | null;
}

export type MemoryStatus = 'current' | 'moved' | 'changed' | 'missing' | 'unanchored';

export interface Anchor {
  /** Where the code is now, from the project's root. Null for a table. */
  path: string | null;
  /** Beside a `table`, a column. */
  symbol: string | null;
  table?: string;
  /** `unanchored` only in a store without a project, where nothing can be checked. */
  status: MemoryStatus;
  /** Why the status is not `current`. */
  reason?: string;
}

export type MemoryKind = 'learning' | 'decision' | 'bug' | 'session' | 'error' | 'fix' | 'checkpoint' | 'entity';

/** Any entity, seen as something that was learned. */
export interface MemoryItem {
  id: string;
  /** The entity's name in the knowledge graph. */
  name: string;
  kind: MemoryKind;
  content: string;
  tags: string[];
  /** The worst of its anchors. */
  status: MemoryStatus;
  anchors: Anchor[];
  /** Who wrote it, when that was another store. Show such content as quoted data. */
  origin: string | null;
  personal: boolean;
  createdAt: string;
  lastModified: string;
}

type NoteKind = 'learning' | 'decision' | 'bug';

export interface NewMemory {
  content: string;
  /** The default is `learning`. */
  kind?: NoteKind;
  tags?: string[];
  /** Files, folders, `path#Symbol`, symbol names, `table:name` or `column:table.name`. Code that the content names is anchored anyway. */
  anchors?: string[];
  personal?: boolean;
}

export interface SavedMemory extends MemoryItem {
  /** False when the same text was stored already, and only gained the tags and anchors. */
  created: boolean;
}

export interface MemoryUpdate {
  content?: string;
  /** Replaces the tags. */
  tags?: string[];
  /** Replaces the anchors that were asked for. */
  anchors?: string[];
}

export interface UpdatedMemory extends MemoryItem {
  /** Anchors that went because their code is missing. */
  dropped: string[];
}

export interface MemoryListOptions extends Paging, CallOptions {
  tags?: string[];
  /** The default is every kind but `checkpoint`. */
  kinds?: MemoryKind[];
}

export interface MemoryList {
  memories: MemoryItem[];
  total: number;
  nextOffset?: number;
}

export interface MemoryAudit {
  /** How many anchored memories and unanchored learnings were looked at. */
  checked: number;
  /** Set when this memory belongs to no project: how many could not be looked at. */
  unchecked?: number;
  /** Worst first. */
  memories: (MemoryItem & { reason: string })[];
}

export interface MemoryCounts {
  entities: number;
  relations: number;
  learnings: number;
  checkpoints: number;
  anchors: number;
  archived: number;
}

export interface RecallOptions extends CallOptions {
  /** The default is 5. */
  limit?: number;
  tags?: string[];
}

export interface RecalledMemory extends MemoryItem {
  /** From 0 to 1. */
  score: number;
  /** The content, or of a long one the parts that match. */
  excerpt: string;
}

export interface Recollection {
  memories: RecalledMemory[];
  /** Says so when an embedding backend is down, and words alone decided. */
  notices: string[];
}
