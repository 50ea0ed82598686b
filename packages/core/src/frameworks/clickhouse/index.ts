// ClickHouse's client. What it is given as `query` is read as any other SQL is.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { memberOf } from '../../model/traced.js';
import type { Framework } from '../framework.js';
import { isOwnCode, optionOf, rowKeysOf, textsIn } from '../model-values/values.js';

const CLIENT = /^@clickhouse\/client/;

function readInsert(file: FrameworkFile, call: Call): void {
  const [options, other] = call.args;
  if (!options || other || isOwnCode(file, call)) return;
  const [table, values, columns] = ['table', 'values', 'columns'].map((key) => optionOf(file, options, key));
  // The client often comes wrapped or untyped, and nothing else is given these two.
  if (!(table && values) && !CLIENT.test(file.origin(call.receiver)?.module ?? '')) return;
  const writes = [...rowKeysOf(file, values), ...textsIn(file, columns)];
  // The server skips a key that is no column.
  file.query(call, {
    on: { table: table ?? memberOf(options, 'table') },
    access: 'write',
    writes,
    undeclared: 'possible',
  });
}

export const clickHouse: Framework = {
  name: 'ClickHouse',
  readsData: "`insert({ table, values })`, also through the project's own wrappers. Queries are read as SQL.",
  languages: ['TypeScript'],
  imports: CLIENT,
  dependencies: ['@clickhouse/client', '@clickhouse/client-web'],
  read(file) {
    for (const call of file.calls) if (call.name === 'insert') readInsert(file, call);
  },
};
