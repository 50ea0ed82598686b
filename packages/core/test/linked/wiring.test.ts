import { expect, test } from 'vitest';
import { writeFiles } from '#test/folders.js';
import { API, brokenIn, chainOf, manifest, placesIn } from './support.js';

test('a request meets its handler whatever the languages', async () => {
  const { api, web } = await chainOf({
    api: {
      'Cargo.toml': '[package]\nname = "api"\nedition = "2021"\n[dependencies]\nactix-web = "4"\n',
      'src/lib.rs': `use actix_web::web::*;
pub async fn show() {}
pub fn config(cfg: &mut ServiceConfig) {
    cfg.service(scope("/api").route("/posts/{id}", get().to(show)));
}
`,
    },
    web: {
      'job.py': 'import requests\n\ndef sync(base, id):\n    requests.get(f"{base}/api/posts/{id}")\n',
      'page.ts': `export const near = () => fetch('/api/posts/1');
export const far = () => fetch('https://api.example.com/api/posts/1');
export const other = () => fetch('/api/posts/1', { method: 'DELETE' });
`,
      'server.ts': "import express from 'express';\nexpress().get('/health', () => {});\n",
    },
  });
  expect(placesIn(await api.callers('show'))).toEqual([
    'web/job.py:4 sync',
    'web/page.ts:1 near',
    'web/page.ts:2 far?',
  ]);
  expect((await api.routes()).routes[0]?.elsewhere).toHaveLength(3);
  const { unmatched } = await web.routes();
  expect(unmatched.map(({ line, servedBy }) => [line, servedBy?.symbol])).toEqual([
    [4, 'show'],
    [1, 'show'],
    [3, undefined],
  ]);
});

test('a repository’s own route comes first, and a gateway may pass a request on', async () => {
  const { api } = await chainOf({
    api: API,
    gateway: {
      'server.ts': `import express from 'express';
export const users = () => fetch(\`\${process.env.API}/api/users\`);
express().get('/api/users', users);
`,
      'page.ts': "export const load = () => fetch('/api/users');\n",
    },
  });
  expect(placesIn(await api.callers('listUsers'))).toEqual(['gateway/server.ts:2 users?']);
  expect(placesIn(await api.blast('listUsers'))).toContain('gateway/page.ts:1 load?');
});

test('a URL that is given to a linked package’s wrapper is a request', async () => {
  const { api } = await chainOf({
    api: API,
    web: { 'page.ts': "import { load } from 'kit';\nexport const users = () => load('/users');\n" },
    kit: {
      'package.json': manifest({ name: 'kit', main: 'index.ts' }),
      'index.ts': `export function load(path: string) { return fetch(\`/api\${path}\`); }\n`,
    },
  });
  expect(placesIn(await api.callers('listUsers'))).toEqual(['web/page.ts:2 users']);
});

test('a job meets its worker, and an event stays in its program', async () => {
  const { worker, shop } = await chainOf({
    worker: {
      'mail.ts': `import { Worker } from 'bullmq';
import { EventEmitter } from 'node:events';
export function send() {}
export function onClose() {}
new Worker('mail', send);
new EventEmitter().on('close', onClose);
`,
      'tasks.py': 'from celery import shared_task\n\n@shared_task(name="reports.build")\ndef build():\n    pass\n',
    },
    shop: {
      'signup.ts': `import { Queue } from 'bullmq';
import { EventEmitter } from 'node:events';
export const signUp = () => new Queue('mail').add('welcome', {});
export const other = () => new Queue('sms').add('welcome', {});
export const close = () => new EventEmitter().emit('close');
`,
      'night.py': 'from celery import Celery\napp = Celery()\n\ndef night():\n    app.send_task("reports.build")\n',
    },
  });
  expect(placesIn(await worker.blast('mail.ts#send'))).toEqual(['shop/signup.ts:3 signUp?']);
  expect(placesIn(await worker.blast('mail.ts#onClose'))).toEqual([]);
  const blast = await worker.blast('tasks.py#build');
  expect([placesIn(blast), blast.complete]).toEqual([['shop/night.py:5 night'], true]);
  await worker.unlink(shop.root);
  expect((await worker.blast('tasks.py#build')).complete).toBe(false);
});

test('tables meet only in a shared database', async () => {
  const { shop, reports } = await chainOf({
    shop: { 'migrations/001.sql': 'CREATE TABLE orders (id INT, total INT, note TEXT);\n', 'main.py': 'print(1)\n' },
    reports: {
      'sums.py':
        'def totals(db):\n    return db.execute("SELECT total FROM orders")\n\ndef ids(db):\n    return db.execute("SELECT id FROM orders")\n',
      'main.py': 'from sums import totals\n\ndef main():\n    totals(None)\n',
    },
  });
  expect(placesIn(await shop.blast('table:orders'))).toEqual([]);
  await shop.link(reports.root, { sharesDatabase: true });
  expect(placesIn(await shop.blast('table:orders'))).toEqual([
    'reports/sums.py:2 totals',
    'reports/sums.py:5 ids',
    'reports/main.py:4 main',
  ]);
  expect(placesIn(await shop.blast('column:orders.total'))).toEqual([
    'reports/sums.py:2 totals',
    'reports/main.py:4 main',
  ]);
  expect((await shop.tables('orders.total')).tables[0]?.elsewhere).toMatchObject([{ readers: [{ symbol: 'totals' }] }]);
  expect((await shop.unused()).unused.map(({ symbol }) => symbol)).toEqual(['orders.note']);

  writeFiles(shop.root, { 'migrations/002.sql': 'ALTER TABLE orders DROP COLUMN total;\n' });
  expect(brokenIn(await shop.diff())).toEqual(['sums.py:2 the column `orders.total` is gone']);
});
