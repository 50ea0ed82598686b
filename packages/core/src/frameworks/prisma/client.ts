// Calls on a model: `prisma.user.update(…)`.

import { noteComputedTable } from '../../languages/sql/note.js';
import type { Ts } from '../../languages/typescript/compiler.js';
import { ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { valueOfNode } from '../../languages/typescript/extract/values.js';
import type { CallSite, TypeScriptHooks } from '../../languages/typescript/hooks.js';
import type { Expr } from '../../model/expr.js';
import { TableKey } from '../../model/tables.js';
import { isNamedAsDatabase, lastName } from '../query-builders/chains.js';
import { keysOf, MODEL_WRITES, modelAccess, noteModelQuery, objectsIn } from '../query-builders/model-queries.js';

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
    const keys = keysOf(objectsIn(site, call.arguments[0]));
    const isOpen = keys.length === 0 || keys.includes('...');
    const hasPrismaKeys = keys.some((key) => /^(?:data|where|by|_\w+)$/.test(key));
    if (!hasPrismaKeys && !(isOpen && isNamedAsDatabase(client))) {
      // Nothing in this file tells, as for `store.user.create(input)`. The linker can see what `store` is.
      const receiver = { value: valueOfNode(file, client), nameHas: 'prisma' };
      const table = { key: TableKey.model(name) };
      if (isOpen)
        file.facts.tables.push({ from, line: file.lineOf(at), access: verb, table, tentative: true, receiver });
      return;
    }
  }
  const isSure = client !== undefined && /^prisma/i.test(lastName(client));
  noteModelQuery(site, { path: name, at, verb, tentative: !isSure });
}

export const hooks: TypeScriptHooks = { methods: [[METHODS, noteClientCall]] };
