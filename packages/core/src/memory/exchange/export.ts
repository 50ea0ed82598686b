import type { ExportedMemory, ExportFormat, ExportOptions } from '../../api/types/exchange.js';
import type { Entity, KnowledgeGraph } from '../../api/types/knowledge.js';
import { plural } from '../../support/plural.js';
import { invalid } from '../checks.js';
import { listAliases } from '../knowledge/aliases.js';
import { namesIn, readGraph } from '../knowledge/pages.js';
import { listSavedSearches } from '../knowledge/queries/saved.js';
import { filterSearch } from '../knowledge/queries/searches.js';
import { allRelations } from '../knowledge/relations.js';
import { assembleEntity, observationText } from '../records/load.js';
import { toPortable } from '../records/record-check.js';
import { allRecords, findRecord, partsOf, type Reader } from '../records/records.js';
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
function wholeEntity(reader: Reader, entity: Entity): object {
  const { description, archivedAt, personal, observations } = entity;
  const isPlain = observations.every(
    ({ kind, text, tags, createdAt, ...rest }) =>
      kind === 'note' && text !== undefined && tags.length + Object.keys(rest).length === 0,
  );
  const details = partsOf(reader, entity.name).flatMap(({ kind, key, value }) =>
    DETAIL_KINDS.includes(kind) ? [{ kind, key, value: JSON.parse(value) }] : [],
  );
  const extras = { insights: isPlain ? undefined : observations, details: details.length > 0 ? details : undefined };
  return { ...plainEntity(entity), description, archivedAt, personal, ...extras };
}

/** Everything in the store: archived entities, saved searches and aliases, and each record's stamp or tombstone. */
function everything(reader: Reader): string {
  const entities = [...namesIn(reader, 0), ...namesIn(reader, 1)].flatMap(
    (name) => assembleEntity(reader, name)?.entity ?? [],
  );
  const content = {
    ...EXPORT_FORMAT,
    entities: entities.map((entity) => wholeEntity(reader, entity)),
    relations: allRelations(reader),
    savedSearches: listSavedSearches(reader),
    tagAliases: listAliases(reader),
  };
  const history = allRecords(reader).map(
    (record) => `\n    ${JSON.stringify({ ...toPortable(record), value: undefined })}`,
  );
  return `${JSON.stringify(content, null, 2).slice(0, -2)},\n  "history": [${history.join(',')}\n  ]\n}`;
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

export function exportMemory(
  reader: Reader,
  format: ExportFormat,
  { filter = {}, plain }: ExportOptions = {},
): ExportedMemory {
  if (format !== 'json' && !Object.hasOwn(WRITERS, format))
    throw invalid('format', `must be json, ${Object.keys(WRITERS).join(', ')}`);
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  const keepsPersonal = format === 'json' && !plain;
  if (keepsPersonal && !isFiltered) return { document: everything(reader), personalLeftOut: 0 };
  const asked: KnowledgeGraph = isFiltered ? filterSearch(reader, filter) : readGraph(reader);
  const graph = keepsPersonal ? asked : withoutPersonal(reader, asked);
  const toJson = (): string => {
    const entities = graph.entities.map((entity) => (plain ? plainEntity(entity) : wholeEntity(reader, entity)));
    return JSON.stringify({ entities, relations: graph.relations }, null, 2);
  };
  const document = format === 'json' ? toJson() : WRITERS[format](graph);
  const personalLeftOut = asked.entities.length - graph.entities.length;
  return { document, personalLeftOut, ...(personalLeftOut > 0 && { notice: leftOutNotice(personalLeftOut) }) };
}
