import type { Entity, KnowledgeGraph, Relation } from '../../api/types/knowledge.js';
import { observationText } from '../records/load.js';
import { defuseFormula, EDGE_KEYS, ENTITY_COLUMNS, joinList, NODE_KEYS, RELATION_COLUMNS } from './cells.js';

function entityCells({ name, entityType, observations, createdAt, lastModified, tags, importance }: Entity): string[] {
  const notes = joinList(observations.map(observationText));
  return [name, entityType, notes, createdAt, lastModified, joinList(tags), String(importance ?? '')];
}

const relationCells = ({ from, to, relationType, createdAt, lastModified }: Relation): string[] => [
  from,
  to,
  relationType,
  createdAt,
  lastModified,
];

function csvRow(cells: string[]): string {
  const quote = (cell: string): string =>
    /[",;\t\r\n]|^[\s#]|\s$/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return cells.map(defuseFormula).map(quote).join(',');
}

export function toCsv({ entities, relations }: KnowledgeGraph): string {
  const entityRows = [ENTITY_COLUMNS, ...entities.map(entityCells)].map(csvRow);
  const relationRows = [RELATION_COLUMNS, ...relations.map(relationCells)].map(csvRow);
  return ['# ENTITIES', ...entityRows, '', '# RELATIONS', ...relationRows].join('\n');
}

const XML_ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };

/** XML has no way at all to hold most control characters, so they become U+FFFD. */
function xml(text: string): string {
  return text
    .replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd')
    .replace(/[&<>"'\t\n\r\x85\u2028]/g, (char) => XML_ESCAPES[char] ?? `&#${char.charCodeAt(0)};`);
}

const XML_HEADER = '<?xml version="1.0" encoding="UTF-8"?>';

export function toGraphml({ entities, relations }: KnowledgeGraph): string {
  const keys = (names: string[], letter: string, target: string): string[] =>
    names.map((name, index) => {
      const type = name === 'importance' ? 'double' : 'string';
      return `  <key id="${letter}${index}" for="${target}" attr.name="${name}" attr.type="${type}"/>`;
    });
  const data = (cells: string[], letter: string): string[] =>
    cells.flatMap((cell, index) => (cell ? [`      <data key="${letter}${index}">${xml(cell)}</data>`] : []));
  return [
    XML_HEADER,
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...keys(NODE_KEYS, 'd', 'node'),
    ...keys(EDGE_KEYS, 'e', 'edge'),
    '  <graph id="G" edgedefault="directed">',
    ...entities.flatMap((entity) => [
      `    <node id="${xml(entity.name)}">`,
      ...data(entityCells(entity).slice(1), 'd'),
      '    </node>',
    ]),
    ...relations.flatMap((relation, index) => [
      `    <edge id="e${index}" source="${xml(relation.from)}" target="${xml(relation.to)}">`,
      ...data(relationCells(relation).slice(2), 'e'),
      '    </edge>',
    ]),
    '  </graph>',
    '</graphml>',
  ].join('\n');
}

export function toGexf({ entities, relations }: KnowledgeGraph): string {
  return [
    XML_HEADER,
    '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">',
    '  <graph mode="static" defaultedgetype="directed">',
    '    <attributes class="node">',
    '      <attribute id="0" title="entityType" type="string"/>',
    '      <attribute id="1" title="observations" type="string"/>',
    '    </attributes>',
    '    <nodes>',
    ...entities.map((entity) => {
      const [name, type, observations] = entityCells(entity).map(xml);
      const values = `<attvalue for="0" value="${type}"/><attvalue for="1" value="${observations}"/>`;
      return `      <node id="${name}" label="${name}"><attvalues>${values}</attvalues></node>`;
    }),
    '    </nodes>',
    '    <edges>',
    ...relations.map(
      ({ from, to, relationType }, index) =>
        `      <edge id="${index}" source="${xml(from)}" target="${xml(to)}" label="${xml(relationType)}"/>`,
    ),
    '    </edges>',
    '  </graph>',
    '</gexf>',
  ].join('\n');
}
