// Calls on a model: `prisma.user.update(…)`.

import { noteComputedTable } from '../../languages/sql/note.js';
import type { Ts } from '../../languages/typescript/compiler.js';
import { ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { memberAccess, uncast } from '../../languages/typescript/extract/syntax.js';
import { resultOf, valueOfNode } from '../../languages/typescript/extract/values.js';
import type { CallSite, TypeScriptHooks } from '../../languages/typescript/hooks.js';
import { type Expr, UNKNOWN } from '../../model/expr.js';
import { TableKey } from '../../model/tables.js';
import { isNamedAsDatabase, lastName } from '../query-builders/chains.js';
import { contentsOf, keysIn } from '../query-builders/entries.js';
import { MODEL_WRITES } from '../query-builders/model-paths.js';
import { modelAccess, noteModelQuery } from '../query-builders/model-queries.js';
import { rowExport, SCHEMA } from './generated.js';

const METHODS = `findMany findFirst findFirstOrThrow findUnique findUniqueOrThrow count aggregate groupBy create
  createMany createManyAndReturn update updateMany updateManyAndReturn upsert delete deleteMany`;

/** Names that many other libraries give their methods too. */
const COMMON_METHOD = /^(?:count|aggregate|groupBy|create|update|upsert|delete)$/;
const MAX_DEPTH = 6;

function comesFromPrisma(file: FileContext, value: Expr | string, depth = 0): boolean {
  if (typeof value === 'string')
    return /^(?:PrismaClient|TransactionClient|\$transaction|\$extends)$|prisma/i.test(value);
  if (depth >= MAX_DEPTH) return false;
  const given = value[0] === 'symbol' ? file.symbols.get(value[1])?.value : undefined;
  if (given) return comesFromPrisma(file, given, depth + 1);
  return value[0] !== 'object' && value.slice(1).some((part) => comesFromPrisma(file, part, depth + 1));
}

/** The model in `user.update(…)` after `const { user } = prisma`. */
function destructuredModel({ file, receiver }: CallSite): { name: string; client?: Ts.Node; at: Ts.Node } | undefined {
  const named = ts.isIdentifier(receiver) ? valueOfNode(file, receiver) : undefined;
  const value = named?.[0] === 'symbol' ? file.symbols.get(named[1])?.value : named;
  const isTakenFromClient = value?.[0] === 'member' && value[1][0] !== 'module' && comesFromPrisma(file, value[1]);
  return isTakenFromClient ? { name: value[2], at: receiver } : undefined;
}

function noteClientCall(site: CallSite): void {
  const { file, from, call, method, receiver } = site;
  const verb = MODEL_WRITES.test(method) ? 'write' : 'read';
  const model = modelAccess(site) ?? destructuredModel(site);
  if (!model) {
    const isComputed = ts.isElementAccessExpression(receiver) && isNamedAsDatabase(receiver.expression);
    if (isComputed) noteComputedTable(file.facts, file.lineOf(site.at), verb);
    return;
  }
  const { name, client, at } = model;
  const isPrisma = !client || /prisma/i.test(lastName(client)) || comesFromPrisma(file, valueOfNode(file, client));
  if (COMMON_METHOD.test(method) && !isPrisma) {
    const contents = contentsOf(file, call.arguments[0]);
    const keys = keysIn(contents);
    const isOpen = keys.length === 0 || contents.isOpen;
    const hasPrismaKeys = keys.some((key) => /^(?:data|where|by|_\w+)$/.test(key));
    if (!hasPrismaKeys && !(isOpen && isNamedAsDatabase(client))) {
      // Nothing in this file tells, as for `store.user.create(input)`. The linker can see what `store` is.
      const receiver = { value: valueOfNode(file, client), nameHas: 'prisma' };
      const table = { key: TableKey.model(name) };
      const deletes = method === 'delete' || undefined;
      if (isOpen)
        file.facts.tables.push({
          from,
          line: file.lineOf(at),
          access: verb,
          table,
          deletes,
          tentative: true,
          receiver,
        });
      return;
    }
  }
  const isSure = client !== undefined && /^prisma/i.test(lastName(client));
  noteModelQuery(site, { path: name, at, tentative: !isSure });
}

const GIVES_ROWS = /^(?:find(?:Many|(?:First|Unique)(?:OrThrow)?)|create|update|upsert|delete|\w+ManyAndReturn)$/;

/** A row has the model's type, so that reading one of its fields is a use of that field. */
function rowsOfCall(file: FileContext, call: Ts.CallExpression): Expr | undefined {
  const callee = memberAccess(call.expression);
  const model = callee && GIVES_ROWS.test(callee.name) && modelAccess({ file, receiver: uncast(callee.receiver) });
  if (!model) return undefined;
  const { name, client } = model;
  const isPrisma = /prisma/i.test(lastName(client)) || comesFromPrisma(file, valueOfNode(file, client));
  if (!isPrisma && !(callee.name.startsWith('find') && isNamedAsDatabase(client))) return undefined;
  const { make } = file;
  const row = make('instance', make('member', make('module', SCHEMA), rowExport(name)));
  // A project's own wrapper of the same shape says best what it returns.
  const declared = resultOf(file, valueOfNode(file, call.expression));
  return callee.name.includes('Many')
    ? make('first', declared, make('list', make('first', row, UNKNOWN)))
    : make('first', declared, row, UNKNOWN);
}

export const hooks: TypeScriptHooks = { methods: [[METHODS, noteClientCall]], resultOfCall: rowsOfCall };
