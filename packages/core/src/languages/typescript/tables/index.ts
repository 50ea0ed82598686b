// Finds the database tables that TypeScript and JavaScript touch.
import { plainName, TableKey } from '../../../model/tables.js';
import { pushTo } from '../../../support/collections.js';
import { declareTable, noteUnreadOrm, provide } from '../../sql/note.js';
import { type Ts, ts } from '../compiler.js';
import type { FileContext } from '../extract/context.js';
import { memberAccess, nameText, uncast } from '../extract/syntax.js';
import { BUILDER_METHODS, noteKnexCall } from './builders.js';
import type { CallSite } from './chains.js';
import { definedTable, drizzleModel, noteConstant, noteRelations } from './definitions.js';
import { MODEL_METHODS, noteModelCall } from './models.js';
import { noteText } from './strings.js';

const UNREAD_ORMS: [name: string, specifier: RegExp][] = [
  ['Sequelize', /^(?:sequelize|sequelize-typescript|@sequelize\/core|@nestjs\/sequelize)(?:\/|$)/],
  ['TypeORM', /^(?:@nestjs\/)?typeorm(?:\/|$)/],
  ['MikroORM', /^@mikro-orm\//],
  ['Mongoose', /^(?:mongoose|@nestjs\/mongoose|@typegoose\/typegoose)$/],
  ['MongoDB', /^mongodb$/],
  ['Objection', /^objection$/],
  ['Bookshelf', /^bookshelf$/],
  ['Lucid', /^@(?:adonisjs\/lucid|ioc:Adonis\/Lucid)/],
  ['Waterline', /^waterline$/],
  ['Zapatos', /^zapatos(?:\/|$)/],
  ['Orchid ORM', /^orchid-orm$/],
];

const READERS = new Map<string, ((site: CallSite) => void)[]>();
for (const [methods, read] of [...BUILDER_METHODS, [MODEL_METHODS, noteModelCall] as const]) {
  for (const method of methods.split(/\s+/)) pushTo(READERS, method, read);
}

export function noteUnreadOrms(file: FileContext): void {
  for (const { specifier, line } of file.facts.imports) {
    const orm = specifier.startsWith('.') ? undefined : UNREAD_ORMS.find(([, pattern]) => pattern.test(specifier));
    if (orm) noteUnreadOrm(file.facts, line, orm[0]);
  }
}

function noteCall(file: FileContext, call: Ts.CallExpression, from: string): void {
  const access = memberAccess(call.expression);
  const readers = access && READERS.get(access.name);
  if (!readers && call.arguments.length === 0) return;
  const receiver = uncast(access?.receiver ?? call.expression);
  const site: CallSite = { file, from, call, method: access?.name ?? '', receiver, at: access?.at ?? call };
  if (readers) for (const read of readers) read(site);
  else if (call.arguments.length === 1) noteKnexCall(site);
  else if (!access && nameText(receiver) === 'relations') noteRelations(site);
}

/** Sees every call, string and template outside type positions, with its enclosing symbol. */
export function noteTables(file: FileContext, node: Ts.Node, from: string): void {
  if (ts.isCallExpression(node)) noteCall(file, node, from);
  else if (ts.isTemplateExpression(node)) noteText(file, node, from);
  else if (ts.isStringLiteralLike(node)) {
    noteConstant(file, node, from);
    noteText(file, node, from);
  }
}

/** The table that a top-level constant's initialiser defines. */
export function tableDefinedBy(file: FileContext, initializer: Ts.Expression): string | undefined {
  const table = definedTable(file, initializer);
  if (table === undefined) return undefined;
  const constant = nameText((initializer.parent as Ts.VariableDeclaration).name);
  declareTable(file.facts, table);
  if (constant) provide(file.facts, TableKey.model(drizzleModel(constant)), plainName(table));
  return plainName(table);
}
