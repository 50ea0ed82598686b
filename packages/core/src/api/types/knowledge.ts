export type ObservationKind = 'note' | 'snippet' | 'error' | 'command' | 'qa';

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

export type EntityPage = Omit<GraphPage, 'relations'>;

export interface GraphPaging extends Paging {
  /** How many ends of a relation must be among the hits. The default is `either`. */
  ends?: 'either' | 'both';
}

export interface TagAlias {
  alias: string;
  canonical: string;
  description?: string;
  createdAt: string;
}

export type TagAliasInput = Omit<TagAlias, 'createdAt'> & { createdAt?: string };

export interface TagChange {
  entityName: string;
  addedTags: string[];
}

/** Any one suffices. With none, nothing is archived. */
export interface ArchiveCriteria {
  /** Last modified before this date. */
  olderThan?: string;
  /** Rated below this, or not rated. */
  importanceLessThan?: number;
  tags?: string[];
}

export interface Compression {
  duplicatesFound: number;
  entitiesMerged: number;
  observationsCompressed: number;
  relationsConsolidated: number;
  /** Characters of JSON saved. */
  spaceFreed: number;
  mergedEntities: { kept: string; merged: string[] }[];
}

export interface DateRange {
  earliest: string;
  latest: string;
}

export interface KnowledgeStats {
  totalEntities: number;
  totalRelations: number;
  entityTypesCounts: Record<string, number>;
  relationTypesCounts: Record<string, number>;
  oldestEntity?: { name: string; date: string };
  newestEntity?: { name: string; date: string };
  oldestRelation?: RelationKey & { date: string };
  newestRelation?: RelationKey & { date: string };
  entityDateRange?: DateRange;
  relationDateRange?: DateRange;
}

export interface ValidationFinding {
  type: string;
  message: string;
  details: Record<string, unknown>;
}

export interface Validation {
  isValid: boolean;
  issues: ValidationFinding[];
  warnings: ValidationFinding[];
  summary: {
    totalErrors: number;
    totalWarnings: number;
    orphanedRelationsCount: number;
    entitiesWithoutRelationsCount: number;
  };
}
