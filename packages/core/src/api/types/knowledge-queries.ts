import type { CallOptions } from './calls.js';
import type { Entity, EntityFilters, GraphPage, GraphPaging, Paging } from './knowledge.js';

export type EntitySearchOptions = EntityFilters & Paging;

export interface NodeSearch extends GraphPage {
  /** Set when nothing contains the query, and the hits have all its words or nearly its spelling. */
  matchedBy?: 'words' | 'spelling';
}

export interface InsightQuery extends Paging {
  query?: string;
  tags?: string[];
  kinds?: string[];
  language?: string;
}

export interface RankedEntity {
  entity: Entity;
  score: number;
  matchedFields: { name?: true; entityType?: true; observations?: string[] };
}

export interface SearchDefinition {
  name: string;
  query: string;
  searchType?: 'basic' | 'boolean' | 'fuzzy' | 'ranked';
  description?: string;
  tags?: string[];
  minImportance?: number;
  maxImportance?: number;
}

export interface SavedSearch extends SearchDefinition {
  createdAt: string;
  useCount: number;
  lastUsed?: string;
}

export interface GraphSearches {
  nodes(query: string, options?: EntityFilters & GraphPaging & { exact?: boolean } & CallOptions): Promise<NodeSearch>;
  filtered(options: EntitySearchOptions & CallOptions): Promise<GraphPage>;
  ranked(query: string, options?: EntityFilters & { limit?: number } & CallOptions): Promise<RankedEntity[]>;
  boolean(query: string, options?: EntitySearchOptions & CallOptions): Promise<GraphPage>;
  fuzzy(query: string, options?: EntityFilters & Paging & { threshold?: number } & CallOptions): Promise<GraphPage>;
  insights(options: InsightQuery & CallOptions): Promise<GraphPage>;
  suggestions(query: string, limit?: number, call?: CallOptions): Promise<string[]>;
}

export interface SavedSearches {
  save(input: SearchDefinition & Partial<SavedSearch>, call?: CallOptions): Promise<SavedSearch>;
  list(call?: CallOptions): Promise<SavedSearch[]>;
  run(name: string, options?: Paging & CallOptions): Promise<GraphPage>;
  countUse(name: string, call?: CallOptions): Promise<void>;
  update(name: string, updates: Partial<SearchDefinition>, call?: CallOptions): Promise<SavedSearch>;
  delete(name: string, call?: CallOptions): Promise<boolean>;
}
