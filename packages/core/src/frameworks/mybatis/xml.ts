// A mapper's XML as a tree, and the SQL that its dynamic tags may come to.

import { HOLE } from '../../model/traced.js';

export interface Element {
  tag: string;
  attributes: Map<string, string>;
  /** Markup that spans lines leaves its line feeds in the text. */
  children: (Element | string)[];
  line: number;
  endLine: number;
}

/** Finds a `<sql>` fragment by the id that an `<include>` gives. */
export type Fragments = (id: string) => { element: Element; fragments: Fragments } | undefined;

const MARKUP =
  /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[([\s\S]*?)(?:\]\]>|$)|<[?!][^<>]*>|<(\/?)([A-Za-z][\w:.-]*)(?=[\s/>])((?:"[^"]*"|'[^']*'|[^<>"'])*)>|([^<]+|<)/g;
const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const MAX_INCLUDES = 200;

const decoded = (text: string): string => text.replace(/&(#?\w+);/g, (_, name: string) => ENTITIES[name] ?? ' ');

export function parseXml(text: string): Element {
  const root: Element = { tag: '', attributes: new Map(), children: [], line: 1, endLine: 1 };
  const open = [root];
  let line = 1;
  for (const [whole, data, closes, tag, rest = '', plain] of text.matchAll(MARKUP)) {
    const holder = open.at(-1) as Element;
    const feeds = whole.replace(/[^\n]/g, '');
    const endLine = line + feeds.length;
    if (tag && !closes) {
      const pairs = [...rest.matchAll(/(?<![\w:-])([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g)];
      const attributes = new Map(pairs.map(([, key = '', double, single]) => [key, decoded(double ?? single ?? '')]));
      const element = { tag, attributes, children: [feeds], line, endLine };
      holder.children.push(element);
      if (!rest.endsWith('/')) open.push(element);
    } else holder.children.push(data ?? (plain === undefined ? feeds : decoded(plain)));
    if (closes && tag === holder.tag) Object.assign(open.pop() as Element, { endLine });
    line = endLine;
  }
  return root;
}

export const elementsIn = ({ children }: Element): Element[] => children.filter((child) => typeof child !== 'string');

export const descendants = (element: Element): Element[] => [element, ...elementsIn(element).flatMap(descendants)];

/** The text with every branch taken, on the lines that it has in the file. */
export function sqlOf(statement: Element, own: Fragments): string {
  let includes = 0;
  const include = (element: Element, fragments: Fragments, outer: ReadonlyMap<string, string>): string => {
    const found = includes++ < MAX_INCLUDES ? fragments(element.attributes.get('refid') ?? '') : undefined;
    const given = elementsIn(element).map(({ attributes }): [string, string] => [
      attributes.get('name') ?? '',
      attributes.get('value') ?? '',
    ]);
    const text = found ? textOf(found.element, found.fragments, new Map([...outer, ...given])) : HOLE;
    // A carriage return ends a comment, but starts no line.
    return ` ${text.replaceAll('\n', '\r')} ${'\n'.repeat(element.endLine - element.line)}`;
  };
  const textOf = (element: Element, fragments: Fragments, properties: ReadonlyMap<string, string>): string => {
    const { tag, attributes, children } = element;
    if (tag === 'include') return include(element, fragments, properties);
    // It is a statement of its own.
    if (tag === 'selectKey' && element !== statement) return '\n'.repeat(element.endLine - element.line);
    const parts = children.map((child, at) => {
      if (typeof child === 'string')
        return child.replace(/\$\{([^{}]*)\}/g, (_, name: string) => properties.get(name) ?? HOLE);
      // Branches exclude each other, so no operator stands between them.
      const isLater = tag === 'choose' && children.slice(0, at).some((other) => typeof other !== 'string');
      return (isLater ? ',' : '') + textOf(child, fragments, properties);
    });
    const before = tag === 'where' || tag === 'set' ? tag : (attributes.get('prefix') ?? attributes.get('open') ?? '');
    return ` ${before} ${parts.join('')} ${attributes.get('suffix') ?? attributes.get('close') ?? ''} `;
  };
  return textOf(statement, own, new Map());
}
