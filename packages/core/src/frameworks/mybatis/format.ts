// The facts of a mapper's XML file: a symbol for each statement, fragment and result map.

import { emptyFacts, type FileFacts, type SymbolFact } from '../../model/facts.js';
import { pushTo } from '../../support/collections.js';
import { TokenDigest } from '../../support/hash.js';
import { lastWord } from '../../support/names.js';
import { descendants, type Element, elementsIn, parseXml } from './xml.js';

/** Provides a mapper's namespace, under the last word of that. */
export const mapperKey = (namespace: string): string => `mybatis ${lastWord(namespace).replace(/.*\$/, '')}`;

export const isStatement = ({ tag }: Element): boolean => /^(select|insert|update|delete)$/.test(tag);

/** Statements, fragments and result maps each have ids of their own. */
export const symbolFor = (kind: string, id: string): string =>
  (kind === 'sql' || kind === 'resultMap' ? `${kind}_${id}` : id).replaceAll('.', '_');

export const symbolOf = ({ tag, attributes }: Element): string => symbolFor(tag, attributes.get('id') ?? '');

export const mapperIn = (text: string): Element | undefined =>
  elementsIn(parseXml(text)).find(({ tag }) => tag === 'mapper');

export const partsOf = (mapper: Element): Element[] =>
  elementsIn(mapper).filter(({ attributes }) => attributes.get('id'));

function digestOf(elements: readonly Element[]): string {
  const digest = new TokenDigest();
  const add = ({ tag, attributes, children }: Element): void => {
    digest.token(`<${tag} ${[...attributes]}`);
    for (const child of children) {
      if (typeof child !== 'string') add(child);
      else for (const word of child.match(/'[^']*'|[^\s']+/g) ?? []) digest.token(word);
    }
    digest.token('>');
  };
  for (const element of elements) add(element);
  return digest.toString();
}

export function extractMapper(_path: string, text: string): FileFacts {
  const facts = emptyFacts();
  const mapper = mapperIn(text);
  if (!mapper) return facts;
  const namespace = mapper.attributes.get('namespace') ?? '';
  facts.provides.push([mapperKey(namespace), namespace]);
  // One id may have a statement for each database.
  const parts = partsOf(mapper);
  const byName = new Map<string, Element[]>();
  for (const part of parts) pushTo(byName, symbolOf(part), part);
  for (const [name, elements] of byName) {
    const [first, last] = [elements[0] as Element, elements.at(-1) as Element];
    const symbol: SymbolFact = {
      name,
      kind: isStatement(first) ? 'function' : 'variable',
      startLine: first.line,
      endLine: last.endLine,
      fingerprint: digestOf(elements),
      tokens: elements.flatMap(descendants).length,
    };
    facts.symbols.push(symbol);
  }
  facts.fingerprint = digestOf([mapper]);
  const rest = elementsIn(mapper).filter((element) => !parts.includes(element));
  facts.looseFingerprint = facts.loadFingerprint = digestOf([{ ...mapper, children: rest }]);
  return facts;
}
