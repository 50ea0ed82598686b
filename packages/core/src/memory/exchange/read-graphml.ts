import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { messageOf } from '../../support/errors.js';
import { invalid } from '../checks.js';
import type { Bundle } from './bundle.js';
import { EDGE_KEYS, NODE_KEYS, recordFromCells } from './cells.js';

/** The parser's ordered form: an element's children stand under its name, and its attributes under ":@". */
type XmlNode = Record<string, unknown>;

const NAMED_CHARACTERS: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** Only XML's own escapes are decoded. A document's own entities could grow without bound. */
function decode(text: string): string {
  return text.replace(/&(?:#(x[\da-fA-F]{1,6}|\d{1,7})|(amp|lt|gt|quot|apos));/g, (whole, number, name) => {
    if (name) return NAMED_CHARACTERS[name] ?? whole;
    const code = Number(`0${number}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}

const named = (nodes: XmlNode[], name: string): XmlNode[] => nodes.filter((node) => Array.isArray(node[name]));
const inside = (nodes: XmlNode[], name: string): XmlNode[] =>
  named(nodes, name).flatMap((node) => node[name] as XmlNode[]);

function attribute(node: XmlNode, name: string): string | undefined {
  const value = (node[':@'] as Record<string, unknown> | undefined)?.[`@_${name}`];
  return typeof value === 'string' ? decode(value) : undefined;
}

function textOf(nodes: XmlNode[]): string {
  const raw = (node: XmlNode | undefined): string => String(node?.['#text'] ?? '');
  return nodes.map((node) => ('#cdata' in node ? raw(inside([node], '#cdata')[0]) : decode(raw(node)))).join('');
}

function parseXml(text: string): XmlNode[] {
  if (/<!ENTITY/.test(text)) throw invalid('GraphML', 'entity declarations are not supported');
  const verdict = XMLValidator.validate(text);
  if (verdict !== true)
    throw invalid(`GraphML line ${verdict.err.line}`, verdict.err.msg.slice(0, 200).replace(/\.$/, ''));
  const verbatim = { processEntities: false, parseTagValue: false, trimValues: false, cdataPropName: '#cdata' };
  try {
    return new XMLParser({ ...verbatim, preserveOrder: true, ignoreAttributes: false, removeNSPrefix: true }).parse(
      text,
    );
  } catch (error) {
    throw invalid('GraphML', messageOf(error).slice(0, 200));
  }
}

export function readGraphml(bundle: Bundle, text: string): void {
  const document = parseXml(text.trimStart());
  if (named(document, 'graphml').length === 0) throw invalid('GraphML', 'there is no <graphml> element');
  const top = inside(document, 'graphml');
  const declared = new Map(named(top, 'key').map((key) => [attribute(key, 'id'), attribute(key, 'attr.name')]));

  const fieldsOf = (element: XmlNode, tag: string, keys: string[], letter: string): Record<string, string> => {
    const fields = named(inside([element], tag), 'data').flatMap((data) => {
      const id = attribute(data, 'key');
      const name = declared.get(id) ?? keys.find((key, index) => id === key || id === `${letter}${index}`);
      const value = textOf(inside([data], 'data'));
      return name && keys.includes(name) && value ? [[name, value]] : [];
    });
    return Object.fromEntries(fields);
  };

  const graph = inside(top, 'graph');
  for (const [index, node] of named(graph, 'node').entries()) {
    const fields = recordFromCells(fieldsOf(node, 'node', NODE_KEYS, 'd'));
    bundle.addEntity(`node ${index + 1}`, { entityType: 'unknown', ...fields, name: attribute(node, 'id') });
  }
  for (const [index, edge] of named(graph, 'edge').entries()) {
    const ends = { from: attribute(edge, 'source'), to: attribute(edge, 'target') };
    bundle.addRelation(
      `edge ${index + 1}`,
      { ...recordFromCells(fieldsOf(edge, 'edge', EDGE_KEYS, 'e')), ...ends },
      'related_to',
    );
  }
}
