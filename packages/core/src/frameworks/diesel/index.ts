// Diesel. Its tables and columns are paths that `table!` declares, so they are found among the tokens.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Framework } from '../framework.js';
import { argumentsOf, bindingAt, isAttribute, type Path, pathsInCode } from '../source-text/rust-code.js';
import { contentsOf, rustTokens } from '../source-text/rust-items.js';
import { resolverFor } from '../source-text/rust-names.js';
import { allTokens, beside, is, type Token } from '../source-text/tokens.js';
import { type Reading, readMention } from './reads.js';
import { type Meaning, meaningOf, readSchema } from './schema.js';
import { readWrites } from './writes.js';

const ATTRIBUTES = /^(diesel|table_name|column_name|primary_key|belongs_to|auto_type)$/;
const DECLARES = /^(table|view|joinable|alias|allow_\w+)$/;

const declaresOnly = (group: Token): boolean =>
  isAttribute(group)
    ? !allTokens(group.parts).some((token) => is(token, 'select_expression'))
    : is(beside(group, -1), '!') && DECLARES.test(beside(group, -2)?.text ?? '');

/** A `use` in a block hides the variables from outside it, and none can be declared where a column has the name. */
function isVariable(path: Path): boolean {
  for (let group = path.first.parent; group?.parent; group = group.parent)
    if (contentsOf(group).uses.length > 0) return false;
  return bindingAt(path) !== undefined;
}

function read(file: FrameworkFile): void {
  const root = rustTokens(file, file.path);
  const resolve = resolverFor(file, (named) => meaningOf(named) !== undefined);
  const meaningAt = (path: Path): Meaning | undefined => {
    const isOther = argumentsOf(path) || is(beside(path.last, 1), '!') || is(beside(path.first, -1), 'fn');
    const meaning = isOther || /^[A-Z]/.test(path.first.text) ? undefined : meaningOf(resolve(path));
    return meaning && meaning.kind !== 'module' && !isVariable(path) ? meaning : undefined;
  };
  const reading: Reading = { file, resolve, meaningAt, taken: new Set() };
  const paths = pathsInCode(root, declaresOnly);
  for (const decorator of file.decorators) if (ATTRIBUTES.test(decorator.name)) file.explain(decorator);
  readSchema(file, root, resolve);
  readWrites(reading, root, paths);
  for (const path of paths) readMention(reading, path);
}

export const diesel: Framework = {
  name: 'Diesel',
  readsData:
    '`table!` and `joinable!`, the structs that derive from a table, each use of a table or column by its path or `dsl` name, and `insert_into`, `update` and `delete`.',
  languages: ['Rust'],
  dependencies: ['diesel', 'diesel-async', 'diesel.workspace', 'diesel.version'],
  read,
  isInert: ({ kind, module }) => kind !== 'base' && /^diesel(_async)?$/.test(module),
};
