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

export type DecisionStatus = 'accepted' | 'proposed' | 'superseded' | 'rejected' | 'deprecated';

/** Where a statement stands in one of the project's documents. */
export interface MemorySource {
  path: string;
  line: number;
  /** An architecture decision record, or a file of instructions for agents. */
  kind: 'adr' | 'instructions';
  /** Its heading, after an ADR's title. It may be empty. */
  section: string;
  /** Of an ADR that gives one. */
  status?: DecisionStatus;
}

/** Any entity, seen as something that was learned, or a statement in one of the project's documents. */
export interface MemoryItem {
  id: string;
  /** The entity's name in the knowledge graph. For a statement, `path:line`. */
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
  /** Set for a statement, which is read from the working tree and changes only with its file. */
  source?: MemorySource;
  /** The id of the note that took its place. */
  supersededBy?: string;
}

/** A memory on the same code as a new note. It is judged by words alone, so read it before you act on it. */
export interface SimilarMemory extends MemoryItem {
  relation: 'repeats' | 'contradicts';
  /** From 0 to 1. */
  similarity: number;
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
  /** The ids of the notes whose place it takes. They are kept, but no longer turn up. */
  supersedes?: string | string[];
}

export interface SavedMemory extends MemoryItem {
  /** False when the same text was stored already, and only gained the tags and anchors. */
  created: boolean;
  /** What it nearly repeats or contradicts: at most three, notes before statements. */
  similar: SimilarMemory[];
  /** The ids of the notes that this call superseded. */
  superseded: string[];
}

export interface MemoryUpdate {
  content?: string;
  /** Replaces the tags. */
  tags?: string[];
  /** Replaces the anchors that were asked for. */
  anchors?: string[];
  /** The ids of the notes whose place it takes. They are kept, but no longer turn up. */
  supersedes?: string | string[];
}

export interface UpdatedMemory extends MemoryItem {
  /** Anchors that went because their code is missing. */
  dropped: string[];
  /** What its new content nearly repeats or contradicts: at most three, notes before statements. */
  similar: SimilarMemory[];
  /** The ids of the notes that this call superseded. */
  superseded: string[];
}

export interface MemoryListOptions extends Paging, CallOptions {
  tags?: string[];
  /** The default is every kind but `checkpoint`. */
  kinds?: MemoryKind[];
  /** List the notes that were superseded, and no others. */
  superseded?: boolean;
}

export interface MemoryList {
  memories: MemoryItem[];
  total: number;
  nextOffset?: number;
}

export interface MemoryAudit {
  /** How many anchored memories, unanchored learnings and statements that may name code were looked at. */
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
