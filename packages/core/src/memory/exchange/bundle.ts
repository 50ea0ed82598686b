import type { SourceFormat } from '../../api/types/exchange.js';
import type { EntityInput, ObservationInput, RelationInput, TagAliasInput } from '../../api/types/knowledge.js';
import type { SavedSearch, SearchDefinition } from '../../api/types/knowledge-queries.js';
import { isRecord } from '../../support/collections.js';
import { CographError } from '../../support/errors.js';
import {
  checkDate,
  checkEntityName,
  checkImportance,
  checkList,
  checkName,
  checkObject,
  invalid,
  isBlank,
  MEMORY_LIMITS,
} from '../checks.js';
import { type CheckedEntity, checkEntity } from '../knowledge/entities.js';
import { type CheckedObservation, checkObservation } from '../knowledge/observations.js';
import { checkDefinition } from '../knowledge/queries/saved.js';
import { checkConfidence, checkRelation } from '../knowledge/relations.js';
import { checkTags } from '../knowledge/tags.js';
import { checkRecordValue } from '../records/record-check.js';
import { idText, type RecordId, type RecordKind, type Stamp, type StoredRecord } from '../records/records.js';

/** The records of an entity that only our own export holds. */
export const DETAIL_KINDS: readonly RecordKind[] = ['anchor', 'sighting', 'lookup', 'occurrence', 'touched'];

const MAX_PROBLEMS = 1000;

export interface Detail {
  kind: RecordKind;
  key: string;
  value: unknown;
}

export interface BundledEntity extends CheckedEntity {
  details?: Detail[];
}

type Fields = Record<string, unknown>;

/** What is to be imported, wherever it is kept meanwhile. */
export interface Contents {
  /** Has the format and the problems, and the saved searches and aliases, which are few. */
  bundle: Bundle;
  entities(): Iterable<BundledEntity>;
  relations(): Iterable<RelationInput>;
  tombstones(): Iterable<StoredRecord>;
  /** From our own export: the stamp that a live record had there. */
  stampOf?: (id: RecordId) => Stamp | undefined;
  close?(): void;
}

export function contentsOf(bundle: Bundle): Contents {
  const stamps = new Map(bundle.history.flatMap((record) => (record.value ? [[idText(record), record]] : [])));
  return {
    bundle,
    entities: () => bundle.entities.values(),
    relations: () => bundle.relations,
    tombstones: () => bundle.history.filter(({ value }) => value === null),
    stampOf: stamps.size > 0 ? (id) => stamps.get(idText(id)) : undefined,
  };
}

/** What a file of any format holds, checked. A bad record is left out and named in `problems`. */
export class Bundle {
  format: SourceFormat;
  /** Two entities of one name are one. */
  readonly entities = new Map<string, BundledEntity>();
  readonly relations: RelationInput[] = [];
  readonly savedSearches: (SearchDefinition & Partial<SavedSearch>)[] = [];
  readonly tagAliases: TagAliasInput[] = [];
  /** From our own export: the stamp of each record, and the tombstones. */
  readonly history: StoredRecord[] = [];
  readonly problems: string[] = [];

  constructor(format: SourceFormat) {
    this.format = format;
  }

  /** A file that gave only problems is no import. */
  refuseIfUnread(): void {
    const size = this.entities.size + this.relations.length + this.savedSearches.length + this.tagAliases.length;
    if (size === 0 && this.problems.length > 0)
      throw new CographError('INVALID_INPUT', `Nothing could be read. ${this.problems[0]}`);
  }

  report(where: string, problem: string): void {
    if (this.problems.push(`${where}: ${problem}`) <= MAX_PROBLEMS) return;
    throw new CographError(
      'LIMIT_EXCEEDED',
      `More than ${MAX_PROBLEMS} records cannot be read. The first is ${this.problems[0]}`,
    );
  }

  /** Our own export has no limit, here or on the lists of one entity, which grow over many calls. */
  checkCount(count: number): void {
    if (this.format !== 'cograph') checkRecordCount(count);
  }

  /** Runs the reading of one record, and notes where it failed. */
  attempt<T>(where: string, read: () => T): T | undefined {
    this.checkCount(this.entities.size + this.relations.length);
    try {
      return read();
    } catch (error) {
      if (!(error instanceof CographError || error instanceof SyntaxError)) throw error;
      this.report(where, error instanceof CographError ? error.message : 'not valid JSON, perhaps cut off.');
      return undefined;
    }
  }

  /** Takes an entity in the spelling of any of the servers. */
  addEntity(where: string, given: unknown): void {
    this.attempt(where, () => {
      const fields = asFields(given);
      const isOwn = this.format === 'cograph';
      const listIn = (name: string): readonly unknown[] | undefined => {
        const list = fields[name] as unknown[] | undefined | null;
        return list === undefined || list === null
          ? undefined
          : isOwn && Array.isArray(list)
            ? list
            : checkList(name, list);
      };
      const observations = listIn(Array.isArray(fields.insights) ? 'insights' : 'observations')?.flatMap((one, index) =>
        this.observationIn(where, one, index),
      );
      const tagsIn = (field: string, tags: unknown): string[] =>
        isOwn && Array.isArray(tags)
          ? tags.flatMap((tag) => checkTags(field, [tag]))
          : checkTags(field, tags as string[]);
      const tags = this.dispensable(where, tagsIn, fields, 'tags');
      // Merging entities joins their descriptions.
      const description = isOwn && typeof fields.description === 'string' ? fields.description : undefined;
      const input = {
        ...fields,
        entityType: fields.entityType ?? fields.entity_type,
        description: description === undefined ? fields.description : undefined,
        observations: undefined,
        tags: undefined,
        importance: this.dispensable(where, checkImportance, fields, 'importance'),
        ...this.datesIn(where, fields),
      };
      const entity: BundledEntity = {
        ...checkEntity('', input as EntityInput),
        ...(description !== undefined && { description }),
        observations,
        tags,
        details: listIn('details')?.map(toDetail),
      };
      this.requireName(where, 'name', entity.name);
      const known = this.entities.get(entity.name);
      this.entities.set(entity.name, known ? combine(known, entity) : entity);
    });
  }

  addRelation(where: string, given: unknown, defaultType = 'related'): void {
    this.attempt(where, () => {
      const fields = asFields(given);
      const relationType = fields.relationType ?? fields.relation_type ?? defaultType;
      const confidence = this.dispensable(where, checkConfidence, fields, 'confidence');
      const input = {
        ...fields,
        from: fields.from ?? fields.from_,
        relationType,
        confidence,
        ...this.datesIn(where, fields),
      };
      const relation = checkRelation('relation', input as RelationInput);
      for (const end of ['from', 'to'] as const) this.requireName(where, `relation.${end}`, relation[end]);
      this.relations.push(relation);
    });
  }

  addSavedSearch(where: string, given: unknown): void {
    this.attempt(where, () => {
      const search = asFields(given) as unknown as SavedSearch;
      this.savedSearches.push({ ...search, ...checkDefinition(search) });
    });
  }

  addAlias(where: string, given: unknown): void {
    this.attempt(where, () => {
      const fields = asFields(given);
      this.tagAliases.push({
        ...fields,
        alias: checkName('alias', fields.alias),
        canonical: checkName('canonical', fields.canonical),
      });
    });
  }

  /** Our own export comes back whole, even with a nameless entity that an earlier version let in. */
  private requireName(where: string, field: string, name: string): void {
    if (this.format !== 'cograph') checkEntityName(field, name);
    else if (isBlank(name) && this.problems.length < MAX_PROBLEMS)
      this.report(where, `${field}: is empty. It was kept: merge it into a named entity, or delete it.`);
  }

  /** A bad observation does not cost its entity the others. */
  private observationIn(where: string, given: unknown, index: number): CheckedObservation[] {
    const dateOf = (fields: Fields): string | undefined =>
      this.dispensable(where, checkDate, fields, fields.createdAt ? 'createdAt' : 'created_at');
    const input = isRecord(given) ? { ...given, createdAt: dateOf(given) } : given;
    const check = (): CheckedObservation[] => [checkObservation(`observations[${index}]`, input as ObservationInput)];
    return this.attempt(`${where} (kept without it)`, check) ?? [];
  }

  /** A bad date, rating or list of tags is reported, but does not cost the record. */
  private dispensable<T>(
    where: string,
    check: (field: string, value: unknown) => T,
    fields: Fields,
    name: string,
  ): T | undefined {
    const value = fields[name];
    return value === undefined || value === null
      ? undefined
      : this.attempt(`${where} (kept without it)`, () => check(name, value));
  }

  private datesIn(where: string, fields: Fields): { createdAt?: string; lastModified?: string } {
    return {
      createdAt: this.dispensable(where, checkDate, fields, 'createdAt'),
      lastModified: this.dispensable(where, checkDate, fields, 'lastModified'),
    };
  }
}

export function checkRecordCount(count: number): void {
  if (count <= MEMORY_LIMITS.importRecords) return;
  const limit = `${MEMORY_LIMITS.importRecords} entities and relations`;
  throw new CographError('LIMIT_EXCEEDED', `This is over the import limit of ${limit}. Split it into smaller files.`);
}

export function asFields(value: unknown): Fields {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Fields;
  throw invalid('record', 'must be an object');
}

function toDetail(given: unknown): Detail {
  const { kind: named, key, value } = checkObject('details', given);
  const kind = DETAIL_KINDS.find((known) => known === named);
  if (!kind) throw invalid('details.kind', `must be ${DETAIL_KINDS.join(', ')}`);
  checkRecordValue(kind, value);
  return { kind, key: checkName('details.key', key), value };
}

/** The earlier entity keeps its fields, and gains the later one's lists. */
export function combine(known: BundledEntity, later: BundledEntity): BundledEntity {
  known.observations ??= [];
  for (const observation of later.observations ?? []) known.observations.push(observation);
  const kept = Object.fromEntries(Object.entries(known).filter(([, value]) => value !== undefined));
  return { ...later, ...kept, tags: [...new Set([...(known.tags ?? []), ...(later.tags ?? [])])] };
}
