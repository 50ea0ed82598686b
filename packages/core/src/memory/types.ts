export const OBSERVATION_KINDS = ['note', 'snippet', 'error', 'command', 'qa'] as const;
export type ObservationKind = (typeof OBSERVATION_KINDS)[number];

export interface Observation {
  kind: ObservationKind;
  text?: string;
  code?: string;
  language?: string;
  tags: string[];
  source?: string;
  metadata?: Record<string, unknown>;
  createdAt: string;
}

/** A string is a plain note. */
export type ObservationInput = string | Partial<Observation>;

export interface Entity {
  name: string;
  entityType: string;
  description?: string;
  observations: Observation[];
  tags: string[];
  /** From 0 to 10. */
  importance?: number;
  /** The parent's name. */
  parentId?: string;
  createdAt: string;
  lastModified: string;
  archivedAt?: string;
  /** Never written to the team's change files. */
  personal?: boolean;
  /** Who wrote it, when any of it came from another store. */
  origin?: string;
}

export interface EntityInput extends Partial<Omit<Entity, 'observations' | 'origin'>> {
  name: string;
  observations?: ObservationInput[];
}

export interface RelationKey {
  from: string;
  to: string;
  relationType: string;
}

export interface Relation extends RelationKey {
  confidence?: number;
  source?: string;
  createdAt: string;
  lastModified: string;
}

export type RelationInput = RelationKey & Partial<Relation>;

export interface KnowledgeGraph {
  entities: Entity[];
  relations: Relation[];
}

export interface Paging {
  offset?: number;
  limit?: number;
}

export interface GraphPage extends KnowledgeGraph {
  /** How many entities there are on all pages. */
  total: number;
  /** Absent on the last page. */
  nextOffset?: number;
}

export interface EntityFilters {
  /** Any one suffices. Aliases count. */
  tags?: string[];
  /** Either bound leaves out unrated entities. */
  minImportance?: number;
  maxImportance?: number;
  entityType?: string;
  /** Inclusive bounds on `createdAt`. */
  startDate?: string;
  endDate?: string;
}

/** A file or folder, a symbol in a file, or a database table. */
export interface Place {
  path?: string | null;
  symbol?: string | null;
  table?: string | null;
}

export type MemoryStatus = 'current' | 'moved' | 'changed' | 'missing' | 'unanchored';

export interface Anchor {
  /** Where the code is now, from the project's root. Null for a table. */
  path: string | null;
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
