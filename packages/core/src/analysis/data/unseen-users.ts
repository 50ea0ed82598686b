// Where a table may be used though the graph has no edge for it, found by the table's name.

import type { Unknown } from '../../api/types/unknowns.js';
import { readProjectText } from '../../files/read.js';
import { isCode } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { isMigrationPath, withoutSchema } from '../../model/tables.js';
import { compareText } from '../../support/collections.js';
import { handedOpenings } from '../openings/handed.js';
import { isAside, usersOf } from '../openings/usage.js';
import { STORED_UNKNOWNS } from '../unknowns/stored.js';
import { tablesDefinedBy, tableUsers } from './table-usage.js';
import { tableGaps } from './unknowns.js';

/** `ApiKey` and `api_keys` give the same. */
const plainWord = (name: string): string =>
  name
    .toLowerCase()
    .replace(/_|(model|entity)$/g, '')
    .replace(/(ie|e)?s$|[ey]$/, '');

/** The classes that are probably the table's model in an ORM that is not read. */
export function probableModels(snapshot: Snapshot, table: number): IndexedSymbol[] {
  const name = withoutSchema(snapshot.nameOf(table));
  const ormFiles = new Set(
    snapshot.get(STORED_UNKNOWNS).flatMap(({ code, fileId }) => (code === 'unread_orm' ? [fileId] : [])),
  );
  const mayBeModel = (symbol: IndexedSymbol): boolean =>
    (symbol.kind === 'class' || symbol.kind === 'variable') &&
    !symbol.name.includes('.') &&
    !isMigrationPath(symbol.path) &&
    tablesDefinedBy(snapshot, [symbol.id]).length === 0 &&
    (ormFiles.has(symbol.fileId) ||
      handedOpenings(snapshot, symbol.id, 'called').some(({ code }) => code.startsWith('foreign_')));
  const namesakes = snapshot.symbols
    .shortNames(plainWord(name).charAt(0).toUpperCase())
    .filter((other) => /^[A-Z]/.test(other) && plainWord(other) === plainWord(name));
  return namesakes.flatMap((other) => snapshot.symbols.named(other)).filter(mayBeModel);
}

/** The lines that do something with a model: `Share.findAll(…)`, `new Share(…)`, `getRepository(Share)`. */
function linesUsing(snapshot: Snapshot, model: IndexedSymbol): Unknown[] {
  const graph = snapshot.graph();
  const use = new RegExp(`(?<![\\w.])${model.name.replaceAll('$', '\\$')}\\s*((\\.|::)[a-z]|[({]|\\))`);
  const files = new Set(usersOf(snapshot, model.id).map((edge) => snapshot.file(graph.fileOf(graph.from(edge))).path));
  const reason = `uses ${model.name}, which is probably its model`;
  return [...files]
    .filter((path) => !isAside(snapshot, path) && !isMigrationPath(path))
    .sort(compareText)
    .flatMap((path) =>
      (readProjectText(snapshot.root, path) ?? '')
        .split('\n')
        .flatMap((text, at): Unknown[] =>
          use.test(text) && !/^\s*(\/?\*|\/\/|#|@)/.test(text)
            ? [{ path, line: at + 1, code: 'text_match', reason }]
            : [],
        ),
    );
}

/**
 * A probable model first, then the lines that may query the table. A bare string counts only where there is cause for
 * doubt, since `'users'` is as often a route or a label.
 */
export function unseenTableUsers(snapshot: Snapshot, table: number): Unknown[] {
  const graph = snapshot.graph();
  const name = withoutSchema(snapshot.nameOf(table));
  const models = probableModels(snapshot, table);
  const isInDoubt = models.length === 0 && (tableGaps(snapshot).length > 0 || tableUsers(snapshot, table).length === 0);
  const accountedFor = new Set([...graph.incoming.of(table)].map((edge) => graph.fileOf(graph.from(edge))));
  const strings = (isInDoubt ? snapshot.mentions.named(name) : []).filter(
    ({ fileId, path, qualifier }) =>
      isCode(path) && !qualifier && !accountedFor.has(fileId) && !isAside(snapshot, path) && !isMigrationPath(path),
  );
  return [
    ...models.map(
      ({ path, startLine, name: model }): Unknown => ({
        path,
        line: startLine,
        code: 'unread_orm',
        reason: `${model} is probably the model of ${name}, in an ORM that is not read: its queries are not in the graph, so check the lines that use it`,
      }),
    ),
    ...models.flatMap((model) => linesUsing(snapshot, model)),
    ...strings.map(
      ({ path, line }): Unknown => ({
        path,
        line,
        code: 'text_match',
        reason: `has '${name}' in a string, which may be a query that is not read`,
      }),
    ),
  ];
}
