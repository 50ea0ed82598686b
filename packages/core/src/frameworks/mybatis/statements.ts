// What a mapper's statements read and write, and the other parts and classes that they name.

import { filesOfClass, keyOf } from '../../languages/jvm/resolve.js';
import { querySql } from '../../languages/sql/query.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import type { SymbolRef } from '../../model/traced.js';
import { firstDefined } from '../../support/collections.js';
import { lastWord } from '../../support/names.js';
import { isStatement, mapperIn, mapperKey, partsOf, symbolFor, symbolOf } from './format.js';
import { descendants, type Element, type Fragments, sqlOf } from './xml.js';

interface Part {
  path: string;
  element: Element;
}

/** The attributes that name another part, with its kind. */
const REFERENCES = { refid: 'sql', resultMap: 'resultMap', extends: 'resultMap', select: 'select' } as const;
const STAR = /(\bselect|\bdistinct|[,.])\s*\*/i;
const TYPES = ['type', 'resultType', 'parameterType', 'ofType', 'javaType', 'typeHandler'];

const mapperAt = ({ workspace }: FrameworkFile, path: string): Element | undefined =>
  workspace.memo(`mybatis mapper ${path}`, () => mapperIn(workspace.read(path) ?? ''));

export function partsAt(file: FrameworkFile, path: string): Part[] {
  const mapper = mapperAt(file, path);
  return (mapper ? partsOf(mapper) : []).map((element) => ({ path, element }));
}

export const symbolAt = ({ path, element }: Part): SymbolRef => ({ path, symbol: symbolOf(element) });

/** An id has its namespace in front, unless it is that of the mapper at `from`, which several files may share. */
export function partNamed(file: FrameworkFile, kind: string, id: string, from?: string): Part | undefined {
  const inFile = (path: string, name: string): Part | undefined =>
    partsAt(file, path).find(({ element }) => symbolOf(element) === symbolFor(kind, name));
  const own = from && mapperAt(file, from)?.attributes.get('namespace');
  const namespace = id.includes('.') ? id.slice(0, id.lastIndexOf('.')) : (own ?? '');
  return (
    (from ? inFile(from, id) : undefined) ??
    firstDefined(file.workspace.providers(mapperKey(namespace)), ({ path, value }) =>
      value === namespace ? inFile(path, lastWord(id)) : undefined,
    )
  );
}

export function fragmentsFor(file: FrameworkFile, from?: string): Fragments {
  return (id) => {
    const part = partNamed(file, 'sql', id, from);
    return part && { element: part.element, fragments: fragmentsFor(file, part.path) };
  };
}

/** The columns that a statement's result maps name. */
function mappedColumns(file: FrameworkFile, statement: Element): string[] {
  const parts = new Map([[statement, file.path]]);
  for (const [part, path] of parts)
    for (const { attributes } of descendants(part)) {
      const map = partNamed(file, 'resultMap', attributes.get('resultMap') ?? attributes.get('extends') ?? '', path);
      if (map) parts.set(map.element, map.path);
    }
  return [...parts.keys()].flatMap(descendants).flatMap(({ attributes }) => attributes.get('column') ?? []);
}

/** A class's usual alias is its simple name. */
function classesNamed({ workspace }: FrameworkFile, name: string): SymbolRef[] {
  const simple = lastWord(name).replace(/^./, (letter) => letter.toUpperCase());
  const paths = name.includes('.')
    ? workspace.providers(keyOf(name)).map(({ path }) => path)
    : filesOfClass(workspace, simple);
  return paths.map((path) => ({ path, symbol: simple }));
}

function readNames(file: FrameworkFile, place: CodePlace, { attributes }: Element): void {
  for (const [key, kind] of Object.entries(REFERENCES)) {
    const id = attributes.get(key);
    const part = id ? partNamed(file, kind, id, file.path) : undefined;
    if (part) file.use(place, symbolAt(part), { isCall: kind === 'select' });
  }
  for (const name of TYPES.flatMap((key) => attributes.get(key) ?? []))
    for (const type of classesNamed(file, name)) file.use(place, type);
}

export function readMapperFile(file: FrameworkFile): void {
  const mapper = mapperAt(file, file.path);
  if (!mapper) return;
  // The interface that the namespace names is tied to these statements from its side.
  file.explain({ from: '', line: mapper.line });
  for (const part of partsOf(mapper)) {
    const from = symbolOf(part);
    for (const element of descendants(part)) {
      const place = { from, line: element.line };
      readNames(file, place, element);
      if (element === part) file.explain(place);
      if (isStatement(element) || element.tag === 'selectKey')
        readStatement(file, place, sqlOf(element, fragmentsFor(file, file.path)), mappedColumns(file, element));
    }
  }
}

export function readStatement(
  file: FrameworkFile,
  place: CodePlace,
  text: string,
  mapped: readonly string[] = [],
): void {
  // `SELECT now()` has no table, and `${sql}` may have any.
  if (querySql(file, place, text, STAR.test(text) ? mapped : []) || !/\0|\bcall\b/i.test(text)) return;
  file.unknown({
    code: 'computed_table',
    line: place.line,
    reason: 'runs SQL whose tables are not known',
    scope: 'tables',
  });
}
