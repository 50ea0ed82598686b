import type { ArchiveCriteria, Compression } from '../api/types/knowledge.js';
import type { Memory } from '../api/types/memory.js';
import type { Calls } from './calls.js';
import { addAlias, aliasesOf, listAliases, removeAlias, resolveTag } from './knowledge/aliases.js';
import { archivedNames, archiveEntities, restoreEntities } from './knowledge/archive.js';
import { compress, findDuplicates } from './knowledge/duplicates.js';
import { addInsights, createEntities, createRelations, deleteEntities, upsertEntity } from './knowledge/entities.js';
import * as hierarchy from './knowledge/hierarchy.js';
import { mergeEntities } from './knowledge/merge.js';
import { addObservations, deleteObservations } from './knowledge/observations.js';
import { openNodes, readGraph } from './knowledge/pages.js';
import { suggestions } from './knowledge/queries/fuzzy.js';
import { rankedSearch } from './knowledge/queries/ranked.js';
import * as saved from './knowledge/queries/saved.js';
import { booleanSearch, filterSearch, fuzzySearch, searchInsights, searchNodes } from './knowledge/queries/searches.js';
import { deleteRelations } from './knowledge/relations.js';
import { knowledgeStats, validateGraph } from './knowledge/statistics.js';
import { addTags, addTagsToMany, removeTags, replaceTags, setImportance } from './knowledge/tags.js';
import type { Writer } from './records/writer.js';

export type KnowledgeCalls = Pick<Memory, 'graph' | 'search' | 'savedSearches' | 'tags' | 'hierarchy' | 'maintenance'>;

/** The knowledge graph's calls, by subject. */
export function knowledgeCalls({ read, write, run }: Calls): KnowledgeCalls {
  return {
    graph: {
      read: read(readGraph),
      open: read(openNodes),
      createEntities: write(createEntities),
      upsertEntity: write(upsertEntity),
      deleteEntities: write(deleteEntities),
      createRelations: write(createRelations),
      deleteRelations: write(deleteRelations),
      addObservations: write(addObservations),
      addInsights: write(addInsights),
      deleteObservations: write(deleteObservations),
      setImportance: write(setImportance),
    },
    search: {
      nodes: read(searchNodes),
      filtered: read(filterSearch),
      ranked: read(rankedSearch),
      boolean: read(booleanSearch),
      fuzzy: read(fuzzySearch),
      insights: read(searchInsights),
      suggestions: read(suggestions),
    },
    savedSearches: {
      save: write(saved.saveSearch),
      list: read(saved.listSavedSearches),
      run: read(saved.runSavedSearch),
      countUse: write(saved.countSearchUse),
      update: write(saved.updateSavedSearch),
      delete: write(saved.deleteSavedSearch),
    },
    tags: {
      add: write(addTags),
      addToMany: write(addTagsToMany),
      remove: write(removeTags),
      replace: write(replaceTags),
      addAlias: write(addAlias),
      removeAlias: write(removeAlias),
      aliases: read(listAliases),
      aliasesOf: read(aliasesOf),
      resolve: read(resolveTag),
    },
    hierarchy: {
      setParent: write(hierarchy.setParent),
      parent: read(hierarchy.parentOf),
      children: read(hierarchy.childrenOf),
      ancestors: read(hierarchy.ancestorsOf),
      descendants: read(hierarchy.descendantsOf),
      subtree: read(hierarchy.subtreeOf),
      roots: read(hierarchy.rootEntities),
      depth: read(hierarchy.depthOf),
    },
    maintenance: {
      stats: read(knowledgeStats),
      validate: read(validateGraph),
      findDuplicates: read(findDuplicates),
      merge: write(mergeEntities),
      compress: run(({ store }, { threshold, dryRun }: { threshold?: number; dryRun?: boolean } = {}) => {
        const work = (writer: Writer): Compression => compress(writer, threshold);
        return dryRun ? store.rehearse(work) : store.write(work, 'compression');
      }),
      archive: run(({ store }, criteria: ArchiveCriteria & { dryRun?: boolean }) =>
        store[criteria.dryRun ? 'rehearse' : 'write']((writer) => archiveEntities(writer, criteria)),
      ),
      archived: read(archivedNames),
      unarchive: write(restoreEntities),
    },
  };
}
