// SeaORM. `Entity`, `Column` and `ActiveModel` are declared by derives, so their uses are found among the tokens.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Framework } from '../framework.js';
import { headerOf, isAttribute, pathsInCode } from '../source-text/rust-code.js';
import { rustTokens } from '../source-text/rust-items.js';
import { resolverFor } from '../source-text/rust-names.js';
import { is, type Token } from '../source-text/tokens.js';
import { isGenerated, readEntities } from './entities.js';
import { readMention } from './reads.js';
import { readStatement } from './statements.js';
import type { Reading } from './values.js';
import { readWrites } from './writes.js';

const HOOK = /\bActiveModel\.(before|after)_(save|delete)$/;
/** These only describe an entity. The queries that go by them are what reads. */
const DESCRIBES = /^(Related|Linked|RelationTrait|ColumnTrait|PrimaryKeyTrait)$/;

function describesOnly(group: Token): boolean {
  const header = is(group, '{') ? headerOf(group) : [];
  const isImpl = header.some((token) => is(token, 'impl')) && !header.some((token) => is(token, 'fn'));
  return isAttribute(group) || (isImpl && header.some(({ text }) => DESCRIBES.test(text)));
}

function read(file: FrameworkFile): void {
  const root = rustTokens(file, file.path);
  const reading: Reading = { file, resolve: resolverFor(file, isGenerated), taken: new Set() };
  const paths = pathsInCode(root, describesOnly);
  for (const decorator of file.decorators) if (decorator.name === 'sea_orm') file.explain(decorator);
  for (const { name } of file.symbols) if (HOOK.test(name)) file.explainSymbol(name);
  readEntities(file, root, reading.resolve);
  for (const path of paths) readStatement(reading, path);
  readWrites(reading, root, paths);
  for (const path of paths) readMention(reading, path);
}

export const seaOrm: Framework = {
  name: 'SeaORM',
  readsData:
    'Entities with their columns, relations and cascades; finds, joins, and writes through entities and active models. The sea-query statements of migrations.',
  languages: ['Rust'],
  dependencies: ['sea-orm', 'sea_orm', 'sea-orm-migration', 'sea-orm.workspace', 'sea-orm.version'],
  read,
  isInert: ({ kind, module }) => kind !== 'base' && /^sea_(orm|query)$/.test(module),
};
