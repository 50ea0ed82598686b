// The project that the programs are asked about. A list in an answer shows its keys only when it has an item, so there
// is a table, a route with a client, a request that nothing serves, a test, a dependent and an unknown.

const cart = (factor) => `import { db } from './db';
export function total(prices: number[]) {
  db.query('SELECT id FROM orders');
  db.query('UPDATE orders SET total = 0');
  return prices.length * ${factor};
}
export const currency = 'EUR';
`;

export const FILES = {
  'package.json': '{ "name": "shop", "private": true }\n',
  'schema.sql': 'CREATE TABLE orders (id INTEGER PRIMARY KEY, total INTEGER);\n',
  'src/db.ts': "import { Pool } from 'pg';\nexport const db = new Pool();\n",
  'src/cart.ts': cart(1),
  'src/checkout.ts': "import { total } from './cart';\nexport const pay = () => total([1]);\n",
  'src/label.ts': "import { currency } from './cart';\nexport const label = () => currency;\n",
  'src/server.ts': `import express from 'express';
import { pay } from './checkout';
const app = express();
app.post('/payments', pay);
`,
  'src/client.ts': `export const submit = () => fetch('/payments', { method: 'POST' });
export const refund = () => fetch('/refunds');
`,
  'jobs.yml': 'nightly: cart.total\n',
  'src/cart.test.ts': "import { total } from './cart';\ntotal([]);\n",
  'other-memory.jsonl': '{"type":"entity","name":"Fax","entityType":"service","observations":["Unused"]}\n',
};

/** A second repository, which imports the first, requests its route and reads its table. */
export const LINKED_FILES = {
  'package.json': '{ "name": "till", "dependencies": { "shop": "file:../shop" } }\n',
  'till.ts': `import { total } from 'shop/src/cart';
export const sum = () => total([2]);
export const charge = () => fetch('/payments', { method: 'POST' });
export const count = (db) => db.query('SELECT id FROM orders');
`,
};

export const EDITS = { 'src/cart.ts': cart(2) };
