// Declarations that stand for a table: Drizzle's definitions, and constants that hold a table's name.
import { TableKey } from '../../../model/tables.js';
import { provide } from '../../sql/note.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from '../extract/context.js';
import { literalText, memberAccess, nameText, uncast } from '../extract/syntax.js';
import { valueOfNode } from '../extract/values.js';
import { type CallSite, initializerOf, lastName } from './chains.js';

const DEFINER = /^(?:pg|mysql|sqlite|singlestore|gel|mssql|cockroach)(?:Table|View|MaterializedView)$/;
const AFTER_DEFINITION = /^(?:enableRLS|as|existing|with|withNoData|using|algorithm|sqlSecurity|withCheckOption)$/;

/** Drizzle's `db.query` has its own names for tables, apart from Prisma's. */
export const drizzleModel = (name: string): string => `drizzle:${name}`;

/** The name that a callee has where it is imported from. */
function originalName(file: FileContext, callee: Ts.Node): string {
  const value = ts.isIdentifier(callee) ? valueOfNode(file, callee) : undefined;
  return value?.[0] === 'member' && value[1][0] === 'module' ? value[2] : lastName(callee);
}

/** Applies the template in `pgTableCreator((name) => …)`. */
function createdName(creator: Ts.Node | undefined, name: string): string | undefined {
  if (!creator || !ts.isCallExpression(creator) || !/TableCreator$/.test(lastName(creator.expression)))
    return undefined;
  const [naming] = creator.arguments;
  const body = naming && ts.isArrowFunction(naming) ? naming.body : undefined;
  const [span, ...others] = body && ts.isTemplateExpression(body) ? body.templateSpans : [];
  return span && others.length === 0 ? span.parent.head.text + name + span.literal.text : name;
}

function schemaOf(file: FileContext, holder: Ts.Node): string | undefined {
  const made = initializerOf(file, holder) ?? holder;
  const isSchema = ts.isCallExpression(made) && /^(?:pg|mysql)Schema$/.test(lastName(made.expression));
  return isSchema ? literalText(made.arguments[0]) : undefined;
}

export function definedTable(file: FileContext, initializer: Ts.Node): string | undefined {
  const call = uncast(initializer);
  if (!ts.isCallExpression(call)) return undefined;
  const access = memberAccess(call.expression);
  if (access && AFTER_DEFINITION.test(access.name)) return definedTable(file, access.receiver);
  const [first, columns] = call.arguments;
  const name = first && (literalText(first) ?? (columns && literalText(initializerOf(file, first))));
  if (!name) return undefined;
  const definer = originalName(file, call.expression);
  if (DEFINER.test(definer)) return name;
  const schema = access && /^(?:table|view|materializedView)$/.test(access.name) && schemaOf(file, access.receiver);
  if (schema) return `${schema}.${name}`;
  if (!columns || !(ts.isObjectLiteralExpression(columns) || ts.isArrowFunction(columns))) return undefined;
  // A creator or a schema from another file: its prefix is not known here.
  const isWrapper = /table$/i.test(definer) && file.source.text.includes('drizzle-orm');
  return createdName(initializerOf(file, call.expression), name) ?? (isWrapper ? name : undefined);
}

/** `relations(users, ({ many }) => ({ posts: many(posts) }))` */
export function noteRelations({ file, call }: CallSite): void {
  const [table, define] = call.arguments;
  const body = define && ts.isArrowFunction(define) ? uncast(define.body) : undefined;
  if (!table || !body || !ts.isObjectLiteralExpression(body)) return;
  for (const property of body.properties) {
    const relation = ts.isPropertyAssignment(property) ? property.initializer : undefined;
    const other = relation && ts.isCallExpression(relation) ? relation.arguments[0] : undefined;
    const path = `${drizzleModel(lastName(table))}.${nameText(property.name)}`;
    if (other) provide(file.facts, TableKey.relation(path), drizzleModel(lastName(other)));
  }
}

/** Lets other files write `knex(Tables.users)`. Only constants named for tables count, or every string would. */
export function noteConstant(file: FileContext, node: Ts.StringLiteralLike, from: string): void {
  const { parent } = node;
  const holder = parent.kind === Kind.AsExpression ? parent.parent : parent;
  const isMember = holder.kind === Kind.EnumMember || holder.kind === Kind.PropertyAssignment;
  if (!isMember && holder.kind !== Kind.VariableDeclaration && holder.kind !== Kind.PropertyDeclaration) return;
  if (!/(?:^|[^a-z])table|Table|TABLE/.test(from) || !/^[\w.]{1,128}$/.test(node.text)) return;
  const { name } = holder as Ts.PropertyAssignment;
  if (name === node) return;
  if (file.declared.has(holder)) provide(file.facts, TableKey.constant(from), node.text);
  else if (isMember) provide(file.facts, TableKey.constant(`${from}.${nameText(name)}`), node.text);
}
