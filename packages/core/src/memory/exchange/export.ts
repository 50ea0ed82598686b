import type { ExportFormat, ExportOptions, ExportReport } from '../../api/types/exchange.js';
import type { Entity, KnowledgeGraph } from '../../api/types/knowledge.js';
import { plural } from '../../support/plural.js';
import { invalid } from '../checks.js';
import { listAliases } from '../knowledge/aliases.js';
import { readGraph } from '../knowledge/pages.js';
import { listSavedSearches } from '../knowledge/queries/saved.js';
import { filterSearch } from '../knowledge/queries/searches.js';
import { toRelation } from '../knowledge/relations.js';
import { assembleEntity, observationText } from '../records/load.js';
import { toPortable } from '../records/record-check.js';
import {
  findRecord,
  IN_ORDER,
  type LiveRecord,
  partsOf,
  type Reader,
  SELECT,
  type StoredRecord,
} from '../records/records.js';
import { eachRow } from '../records/scratch.js';
import { DETAIL_KINDS } from './bundle.js';
import { EXPORT_FORMAT } from './read-json.js';
import { toDot, toMermaid } from './write-diagrams.js';
import { toMarkdown, toNotebook } from './write-markdown.js';
import { toCsv, toGexf, toGraphml } from './write-tables.js';

const WRITERS = {
  csv: toCsv,
  graphml: toGraphml,
  gexf: toGexf,
  dot: toDot,
  markdown: toMarkdown,
  mermaid: toMermaid,
  notebook: toNotebook,
};

function plainEntity({
  name,
  entityType,
  observations,
  createdAt,
  lastModified,
  tags,
  importance,
  parentId,
}: Entity): object {
  const texts = observations.map(observationText);
  return {
    name,
    entityType,
    observations: texts,
    createdAt,
    lastModified,
    ...(tags.length > 0 && { tags }),
    importance,
    parentId,
  };
}

/** Other programs read `observations`. We read `insights`, which is there only where it says more. */
function wholeEntity(entity: Entity, parts: LiveRecord[]): object {
  const { description, archivedAt, personal, observations } = entity;
  const isPlain = observations.every(
    ({ kind, text, tags, createdAt, ...rest }) =>
      kind === 'note' && text !== undefined && tags.length + Object.keys(rest).length === 0,
  );
  const details = parts.flatMap(({ kind, key, value }) =>
    DETAIL_KINDS.includes(kind) ? [{ kind, key, value: JSON.parse(value) }] : [],
  );
  const extras = { insights: isPlain ? undefined : observations, details: details.length > 0 ? details : undefined };
  return { ...plainEntity(entity), description, archivedAt, personal, ...extras };
}

const PIECE_LENGTH = 1 << 16;

const indented = (item: unknown): string => JSON.stringify(item, null, 2).replaceAll('\n', '\n    ');

function* listText<T>(name: string, items: Iterable<T>, textOf: (item: T) => string = indented): Generator<string> {
  let piece = `,\n  "${name}": [`;
  let separator = '';
  for (const item of items) {
    piece += `${separator}\n    ${textOf(item)}`;
    separator = ',';
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}${separator || name === 'history' ? '\n  ' : ''}]`;
}

function* wholeEntities(reader: Reader): Generator<object> {
  for (const { name } of eachRow<{ name: string }>(
    reader.db,
    'SELECT name FROM catalog ORDER BY archived, clock, name',
  )) {
    const parts = partsOf(reader, name);
    const entity = assembleEntity(reader, name, parts)?.entity;
    if (entity) yield wholeEntity(entity, parts);
  }
}

/** Everything in the store: archived entities, saved searches and aliases, and each record's stamp or tombstone. */
function* everything(reader: Reader): Generator<string> {
  const relations = eachRow<LiveRecord>(
    reader.db,
    `${SELECT} WHERE kind = 'relation' AND target IS NOT NULL ${IN_ORDER}`,
  );
  const stamps = eachRow<StoredRecord>(
    reader.db,
    `SELECT kind, owner, key, iif(value IS NULL, NULL, '0') AS value, clock, origin, at, personal FROM records ${IN_ORDER}, kind`,
  );
  yield JSON.stringify(EXPORT_FORMAT, null, 2).slice(0, -2);
  yield* listText('entities', wholeEntities(reader));
  yield* listText('relations', relations, (record) => indented(toRelation(record)));
  yield* listText('savedSearches', listSavedSearches(reader));
  yield* listText('tagAliases', listAliases(reader));
  yield* listText('history', stamps, (record) => JSON.stringify({ ...toPortable(record), value: undefined }));
  yield '\n}';
}

/** An import could not tell a personal memory from the rest, and a sync would then share it. Its name goes too. */
function withoutPersonal(reader: Reader, { entities, relations }: KnowledgeGraph): KnowledgeGraph {
  const isShared = (name: string): boolean => findRecord(reader, 'entity', name)?.personal !== 1;
  return {
    entities: entities
      .filter(({ personal }) => !personal)
      .map((entity) =>
        entity.parentId === undefined || isShared(entity.parentId) ? entity : { ...entity, parentId: undefined },
      ),
    relations: relations.filter(({ from, to }) => isShared(from) && isShared(to)),
  };
}

function leftOutNotice(count: number): string {
  const what = plural(count, 'personal memory or checkpoint was', 'personal memories or checkpoints were');
  return `${what} left out, since this format cannot mark one as personal. \`cograph memory export\` as JSON holds everything.`;
}

export interface Export extends ExportReport {
  /** The document. Our own JSON of everything is made as it is read; any other is one piece. */
  pieces(): Iterable<string>;
}

export function exportMemory(reader: Reader, format: ExportFormat, { filter = {}, plain }: ExportOptions = {}): Export {
  if (format !== 'json' && !Object.hasOwn(WRITERS, format))
    throw invalid('format', `must be json, ${Object.keys(WRITERS).join(', ')}`);
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  const keepsPersonal = format === 'json' && !plain;
  if (keepsPersonal && !isFiltered) return { pieces: () => everything(reader), personalLeftOut: 0 };
  const asked: KnowledgeGraph = isFiltered ? filterSearch(reader, filter) : readGraph(reader);
  const graph = keepsPersonal ? asked : withoutPersonal(reader, asked);
  const toJson = (): string => {
    const entities = graph.entities.map((entity) =>
      plain ? plainEntity(entity) : wholeEntity(entity, partsOf(reader, entity.name)),
    );
    return JSON.stringify({ entities, relations: graph.relations }, null, 2);
  };
  const document = format === 'json' ? toJson() : WRITERS[format](graph);
  const personalLeftOut = asked.entities.length - graph.entities.length;
  return {
    pieces: () => [document],
    personalLeftOut,
    ...(personalLeftOut > 0 && { notice: leftOutNotice(personalLeftOut) }),
  };
}
