import type { Compression } from '../../api/types/knowledge.js';
import { pushTo } from '../../support/collections.js';
import { checkRange } from '../checks.js';
import { SEPARATOR } from '../records/catalog.js';
import { loadEntities } from '../records/load.js';
import type { Reader } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { mergeWithCounts } from './merge.js';
import { relationsTouching } from './relations.js';
import { editSimilarity, jaccard, lengthSimilarity } from './similarity.js';

const WEIGHTS = { name: 0.4, type: 0.2, observations: 0.3, tags: 0.1 };
const BEST_WITHOUT_SHARED_OBSERVATION = 0.7;
const ROUNDING = 1e-9;

/** In a block larger than this, an entity is compared only with its neighbours by name. */
const WHOLE_BLOCK = 200;
const NEIGHBOURS = 10;

interface Candidate {
  name: string;
  lowerName: string;
  order: number;
  observations: Set<string>;
  tags: Set<string>;
  /** Each block that it is in, and its place there. */
  blocks: { members: Candidate[]; index: number }[];
}

const itemsOf = (text: string): Set<string> => new Set(text ? text.split(SEPARATOR) : []);

/** For entities of one type. Tags count only when both have some. */
function isAlike(a: Candidate, b: Candidate, threshold: number): boolean {
  const tagged = a.tags.size > 0 && b.tags.size > 0;
  const rest =
    WEIGHTS.type +
    WEIGHTS.observations * jaccard(a.observations, b.observations) +
    WEIGHTS.tags * jaccard(a.tags, b.tags);
  const needed = (threshold * (tagged ? 1 : 1 - WEIGHTS.tags) - rest) / WEIGHTS.name - ROUNDING;
  return (
    lengthSimilarity(a.lowerName.length, b.lowerName.length) >= needed &&
    editSimilarity(a.lowerName, b.lowerName) >= needed
  );
}

/** Sorts entities into blocks that share a type and, where the threshold demands one, an observation. */
function loadCandidates({ db }: Reader, threshold: number): Candidate[] {
  const rows = db
    .sql<{ name: string; lowerName: string; type: string; tags: string; body: string; personal: number }>(
      `SELECT name, name_text AS lowerName, type_text AS type, tag_text AS tags, body_text AS body, personal
      FROM catalog JOIN records ON owner = name AND kind = 'entity' AND key = ''
      WHERE archived = 0 ORDER BY catalog.clock, name`,
    )
    .all();
  const blocks = new Map<string, Candidate[]>();
  const candidates = rows.map(({ name, lowerName, type, tags, body, personal }, order) => {
    const candidate = { name, lowerName, order, observations: itemsOf(body), tags: itemsOf(tags), blocks: [] };
    const shared = [...candidate.observations, ...(threshold > BEST_WITHOUT_SHARED_OBSERVATION ? [] : [SEPARATOR])];
    for (const text of shared) pushTo(blocks, `${personal}${type}${SEPARATOR}${text}`, candidate);
    return candidate;
  });
  for (const members of blocks.values()) {
    if (members.length < 2) continue;
    members.sort((a, b) => (a.lowerName < b.lowerName ? -1 : 1));
    for (const [index, member] of members.entries()) member.blocks.push({ members, index });
  }
  return candidates;
}

/** Groups of names, each gathered around its oldest member. */
export function findDuplicates(reader: Reader, threshold = 0.8): string[][] {
  const grouped = new Set<Candidate>();
  const groups: string[][] = [];
  for (const first of loadCandidates(reader, checkRange('threshold', threshold, 0, 1))) {
    if (grouped.has(first)) continue;
    const others = first.blocks.flatMap(({ members, index }) =>
      members.length <= WHOLE_BLOCK ? members : members.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1),
    );
    const alike = [...new Set(others)].filter(
      (other) => other.order > first.order && !grouped.has(other) && isAlike(first, other, threshold),
    );
    if (alike.length === 0) continue;
    for (const other of alike) grouped.add(other);
    groups.push([first, ...alike.sort((a, b) => a.order - b.order)].map(({ name }) => name));
  }
  return groups;
}

/** Merges each group of duplicates into its first member. */
export function compress(writer: Writer, threshold?: number): Compression {
  const sizeOf = (names: string[]): number =>
    JSON.stringify([loadEntities(writer, names), relationsTouching(writer, names)]).length;
  const result: Compression = {
    duplicatesFound: 0,
    entitiesMerged: 0,
    observationsCompressed: 0,
    relationsConsolidated: 0,
    spaceFreed: 0,
    mergedEntities: [],
  };
  for (const group of findDuplicates(writer, threshold)) {
    const before = sizeOf(group);
    const { entity, observationsDropped, relationsDropped } = mergeWithCounts(writer, group);
    result.duplicatesFound += group.length;
    result.entitiesMerged += group.length - 1;
    result.observationsCompressed += observationsDropped;
    result.relationsConsolidated += relationsDropped;
    result.spaceFreed += before - sizeOf([entity.name]);
    result.mergedEntities.push({ kept: entity.name, merged: group.slice(1) });
  }
  return result;
}
