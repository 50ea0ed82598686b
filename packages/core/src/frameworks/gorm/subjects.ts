// The model or the table that a chain is on.

import { DECLARED_TYPE } from '../../languages/go/declared-type.js';
import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Query } from '../../model/schema.js';
import { type Given, memberOf, type SymbolRef, type Traced, type TracedCall } from '../../model/traced.js';
import { nameOf } from '../axum/chains.js';
import { type Chain, linksNamed } from './chains.js';
import { sourceIn } from './fragments.js';
import { hasField, methodOf, tableOf } from './models.js';
import { allFieldsOf, structsOf } from './types.js';

/** What a query is on. */
export interface Subject {
  on: Query<Given>['on'];
  struct?: SymbolRef;
  table?: string;
  alias?: string;
  isPossible?: boolean;
}

export function unknownModel(file: FrameworkFile, { line }: Call, isRead = false): void {
  const reason = `${isRead ? 'reads' : 'writes'} a table through GORM, and its model could not be told`;
  if (!file.isTest) file.unknown({ code: 'unknown_model', line, reason, scope: 'tables' });
}

/** One whose `TableName` computes its result has no table that could be named. */
export function subjectOfStruct(file: FrameworkFile, struct: SymbolRef): Subject {
  const table = tableOf(file, struct);
  return { on: table ? { model: struct } : { table: '' }, struct, table };
}

/** `given` is the value that the query reads into or saves. */
export function subjectsOf(file: FrameworkFile, chain: Chain, given: Traced | undefined, isRead: boolean): Subject[] {
  const typeOf = (link: TracedCall): Traced | undefined =>
    nameOf(link) === 'G' ? file.settle(memberOf(link.keywords, DECLARED_TYPE)) : link.args[0];
  const models = linksNamed(chain, /^(Model|G)$/).map(typeOf);
  const rows = [given, ...linksNamed(chain, /^(Find|First)$/).map(({ args }) => args[0])];
  const structs = structsOf(file, models.length > 0 ? models : [rows.find(Boolean)]);
  const tables = linksNamed(chain, /^Table$/).flatMap(({ args }) => args.slice(0, 1));
  // Rows may be read into any struct, if a caller has already named the model.
  const isDoubtful = isRead && models.length === 0 && (chain.isOpen || chain.isBroken);
  if (tables.length === 0)
    return structs.map((one) => ({ ...subjectOfStruct(file, one), isPossible: isDoubtful && !looksStored(file, one) }));
  const [struct] = structs;
  return tables.map((written) => {
    const text = file.text(written);
    const source = text === undefined ? undefined : sourceIn(text);
    // A subquery in the table's place is read where it is built.
    if (text !== undefined && !source) return { on: { guess: '' } };
    const isOwn = struct && source && tableOf(file, struct) === source.table;
    return { on: isOwn ? { model: struct } : { table: source?.table ?? written }, struct, ...source };
  });
}

const looksStored = (file: FrameworkFile, struct: SymbolRef): boolean =>
  ['ID', 'Id'].some((name) => hasField(file, struct, name)) ||
  allFieldsOf(file, struct).some(({ settings }) => settings.has('primarykey')) ||
  methodOf(file, struct, 'TableName') !== undefined;
