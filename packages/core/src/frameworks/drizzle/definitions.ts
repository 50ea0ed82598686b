// The declarations that define a table or its relations.
import { provide } from '../../languages/sql/note.js';
import { type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { literalText, memberAccess, nameText, uncast } from '../../languages/typescript/extract/syntax.js';
import { valueOfNode } from '../../languages/typescript/extract/values.js';
import type { CallSite } from '../../languages/typescript/hooks.js';
import { TableKey } from '../../model/tables.js';
import { initializerOf, lastName } from '../query-builders/chains.js';
import { DRIZZLE_MODEL } from '../query-builders/model-paths.js';

const DEFINER = /^(?:pg|mysql|sqlite|singlestore|gel|mssql|cockroach)(?:Table|View|MaterializedView)$/;
const AFTER_DEFINITION = /^(?:enableRLS|as|existing|with|withNoData|using|algorithm|sqlSecurity|withCheckOption)$/;

export const modelName = (name: string): string => DRIZZLE_MODEL + name;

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

export function tableOfDefinition(file: FileContext, initializer: Ts.Node): string | undefined {
  const call = uncast(initializer);
  if (!ts.isCallExpression(call)) return undefined;
  const access = memberAccess(call.expression);
  if (access && AFTER_DEFINITION.test(access.name)) return tableOfDefinition(file, access.receiver);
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
    const path = `${modelName(lastName(table))}.${nameText(property.name)}`;
    if (other) provide(file.facts, TableKey.relation(path), modelName(lastName(other)));
  }
}
