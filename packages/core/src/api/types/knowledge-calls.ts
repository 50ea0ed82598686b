import type { CallOptions } from './calls.js';
import type {
  ArchiveCriteria,
  Compression,
  Entity,
  EntityInput,
  EntityPage,
  GraphPage,
  GraphPaging,
  KnowledgeStats,
  ObservationInput,
  Paging,
  Relation,
  RelationInput,
  RelationKey,
  TagAlias,
  TagAliasInput,
  TagChange,
  Validation,
} from './knowledge.js';

export interface GraphCalls {
  read(options?: Paging & CallOptions): Promise<GraphPage>;
  open(names: readonly string[], options?: GraphPaging & CallOptions): Promise<GraphPage>;
  createEntities(entities: readonly EntityInput[], call?: CallOptions): Promise<Entity[]>;
  upsertEntity(input: EntityInput, call?: CallOptions): Promise<Entity>;
  deleteEntities(entityNames: readonly string[], call?: CallOptions): Promise<number>;
  createRelations(
    inputs: readonly RelationInput[],
    options?: { createEnds?: boolean } & CallOptions,
  ): Promise<{ relations: Relation[]; missingEnds: string[] }>;
  deleteRelations(relations: readonly RelationKey[], call?: CallOptions): Promise<number>;
  addObservations(
    observations: readonly { entityName: string; contents: readonly string[] }[],
    call?: CallOptions,
  ): Promise<{ entityName: string; addedObservations: string[] }[]>;
  addInsights(
    additions: readonly { entityName: string; contents: readonly ObservationInput[] }[],
    call?: CallOptions,
  ): Promise<{ entityName: string; hashes: string[]; added: string[] }[]>;
  deleteObservations(
    deletions: readonly { entityName: string; observations: readonly string[] }[],
    call?: CallOptions,
  ): Promise<number>;
  setImportance(
    entityName: string,
    importance: number,
    call?: CallOptions,
  ): Promise<{ entityName: string; importance: number }>;
}

export interface TagCalls {
  add(entityName: string, tags: readonly string[], call?: CallOptions): Promise<TagChange>;
  addToMany(entityNames: readonly string[], tags: readonly string[], call?: CallOptions): Promise<TagChange[]>;
  remove(
    entityName: string,
    tags: readonly string[],
    call?: CallOptions,
  ): Promise<{ entityName: string; removedTags: string[] }>;
  replace(
    oldTags: readonly string[],
    newTag: string,
    call?: CallOptions,
  ): Promise<{ affectedEntities: string[]; count: number }>;
  addAlias(input: TagAliasInput, call?: CallOptions): Promise<TagAlias>;
  removeAlias(alias: string, call?: CallOptions): Promise<boolean>;
  aliases(call?: CallOptions): Promise<TagAlias[]>;
  aliasesOf(tag: string, call?: CallOptions): Promise<string[]>;
  resolve(tag: string, call?: CallOptions): Promise<string>;
}

export interface Hierarchy {
  setParent(entityName: string, parentName: string | null, call?: CallOptions): Promise<Entity>;
  parent(name: string, call?: CallOptions): Promise<Entity | null>;
  children(name: string, options?: Paging & CallOptions): Promise<EntityPage>;
  ancestors(name: string, options?: Paging & CallOptions): Promise<EntityPage>;
  descendants(name: string, options?: Paging & CallOptions): Promise<EntityPage>;
  subtree(name: string, options?: Paging & CallOptions): Promise<GraphPage>;
  roots(options?: Paging & CallOptions): Promise<EntityPage>;
  depth(name: string, call?: CallOptions): Promise<number>;
}

export interface Maintenance {
  stats(call?: CallOptions): Promise<KnowledgeStats>;
  validate(call?: CallOptions): Promise<Validation>;
  findDuplicates(threshold?: number, call?: CallOptions): Promise<string[][]>;
  merge(entityNames: readonly string[], targetName?: string, call?: CallOptions): Promise<Entity>;
  compress(options?: { threshold?: number; dryRun?: boolean } & CallOptions): Promise<Compression>;
  archive(criteria: ArchiveCriteria & { dryRun?: boolean } & CallOptions): Promise<string[]>;
  archived(call?: CallOptions): Promise<string[]>;
  unarchive(names: readonly string[], call?: CallOptions): Promise<string[]>;
}
