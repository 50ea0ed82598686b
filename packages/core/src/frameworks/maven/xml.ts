import type * as Xml from 'fast-xml-parser';
import { isRecord } from '../../support/collections.js';
import { lazyModule } from '../../support/lazy.js';

const loadXml = lazyModule<typeof Xml>('fast-xml-parser');

/** Attributes stand under their names after `@_`. Undefined for text that is not XML. */
export function parseXml(text: string, stopNodes: string[] = []): unknown {
  const { XMLParser } = loadXml();
  const options = { ignoreAttributes: false, parseTagValue: false, processEntities: false, stopNodes };
  try {
    return new XMLParser(options).parse(text);
  } catch (error) {
    // The parser has no class for its errors.
    if (error instanceof Error) return undefined;
    throw error;
  }
}

/** The elements at a path of names. */
export const elementsAt = (node: unknown, ...path: string[]): unknown[] =>
  path.reduce<unknown[]>((nodes, name) => nodes.flatMap((one) => (isRecord(one) ? (one[name] ?? []) : [])), [node]);

export const textsAt = (node: unknown, ...path: string[]): string[] =>
  elementsAt(node, ...path)
    .map((one) => (isRecord(one) ? one['#text'] : one))
    .filter((text): text is string => typeof text === 'string' && text !== '');

export const textAt = (node: unknown, ...path: string[]): string | undefined => textsAt(node, ...path)[0];
